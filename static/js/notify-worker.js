// The service worker. It shows alerts and opens their table. It caches nothing and sees no request.
// It is served beside the home page, which its relative addresses start from.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

async function show({ title, body, url }) {
  // Replacing one by its tag alone would make no sound.
  for (const old of await self.registration.getNotifications({ tag: url })) old.close();
  await self.registration.showNotification(title, { body, tag: url, data: url, icon: "static/icons/192.png" });
}

async function openTable(url) {
  const { pathname } = new URL(url, self.location.origin);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find((tab) => new URL(tab.url).pathname.replace(/(\/s\/\w+\/)\d+\/$/, "$1") === pathname);
  await (there ? there.focus() : self.clients.openWindow(url));
}

// The event may name no subscription: Chrome's doesn't, when a permission is granted again.
async function resubscribe() {
  const { pushManager } = self.registration;
  const { key, token } = await (await fetch("push/")).json();
  const allowed = (await pushManager.permissionState({ userVisibleOnly: true })) === "granted";
  // This gives the browser's new subscription, if it has made one. With no endpoint, the server drops its copy.
  const subscription = allowed ? await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }) : null;
  const { endpoint = "", keys = {} } = subscription?.toJSON() ?? {};
  await fetch("push/", { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: token, endpoint, ...keys }) });
}

// Always something to see: Safari ends a subscription whose pushes show nothing.
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});
