// This browser's web push subscription, and the server's copy of it.
import { HOME } from "../shared/addresses.js";

const ADDRESS = `${HOME}push/`;

export async function worker() {
  await navigator.serviceWorker.register(`${HOME}worker.js`);
  return navigator.serviceWorker.ready;
}

async function tell(token, subscription) {
  const { endpoint = "", keys = {} } = subscription?.toJSON() ?? {};
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, endpoint, ...keys });
  const { ok } = await fetch(ADDRESS, { method: "POST", body });
  document.body.dispatchEvent(new Event("subscription-changed"));
  return ok;
}

const bytes = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** Whether the server can now reach this browser with every tab closed. */
export async function subscribe() {
  try {
    const [{ pushManager }, { key, token }] = await Promise.all([worker(), fetch(ADDRESS).then((reply) => reply.json())]);
    if ((await pushManager.permissionState({ userVisibleOnly: true })) !== "granted") return false;
    const applicationServerKey = bytes(key);
    const old = await pushManager.getSubscription();
    // One made for another key is from a server that has since started afresh.
    if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${applicationServerKey}`) await old.unsubscribe();
    return await tell(token, await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  } catch {
    return false; // a private window, or a browser with no push service
  }
}

/** Either half is enough: the server drops a subscription that its push service no longer knows. */
export function unsubscribe() {
  const inBrowser = async () => (await (await worker()).pushManager.getSubscription())?.unsubscribe();
  const onServer = async () => tell((await (await fetch(ADDRESS)).json()).token, null);
  return Promise.allSettled([inBrowser(), onServer()]);
}

/** Take away the alerts about a table that its player is now looking at. */
export async function dismiss(tag) {
  const registration = await navigator.serviceWorker?.getRegistration(HOME);
  for (const shown of (await registration?.getNotifications?.({ tag })) ?? []) shown.close();
}
