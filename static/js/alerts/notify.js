// Browser notifications, for those who ask: from an open page at once, and by web push otherwise.
import { say } from "../shared/messages.js";
import * as push from "./push.js";
import { load, save } from "../shared/store.js";

const CHECK_MS = 3_600_000;
const possible = "Notification" in window;
const wanted = () => possible && load("notify") && Notification.permission === "granted";
// A table's alerts share a tag, whichever seat they are for and whichever way they come.
const tagOf = (url) => url.replace(/\d+\/$/, "");
let shown;

export async function notify(title, body, url) {
  if (!wanted() || (document.hasFocus() && !document.hidden)) return;
  const tag = tagOf(url);
  try {
    shown = new Notification(title, { body, tag });
    shown.onclick = () => focus();
  } catch {
    // Android shows notifications only through a service worker.
    const worker = await push.worker();
    await worker.showNotification(title, { body, tag, data: tagOf(location.pathname) });
    [shown] = await worker.getNotifications({ tag });
  }
}

export function withdraw() {
  shown?.close();
  shown = undefined;
}

/** Stylesheets show the offer on the card, or the way to install, by the root's `data-alerts`. */
function show(blocked = false) {
  const state = wanted() ? "on" : Notification.permission === "denied" || load("notify") === false ? "declined" : "off";
  document.documentElement.dataset.alerts = state;
  for (const button of document.querySelectorAll("[data-notify]")) {
    button.hidden = false;
    button.setAttribute("aria-pressed", state === "on");
    const [offer, promise] = button.dataset.notify === "host" ? [say("notify-host"), say("notifying-host")] : [say("notify"), say("notifying")];
    const on = load("pushed") === false ? say("notifying-while-open") : promise;
    button.textContent = state === "on" ? on : blocked ? say("notify-blocked") : offer;
  }
}

async function subscribe() {
  save("pushed", (await push.subscribe()) && Date.now());
  show();
}

async function toggle() {
  const want = !wanted();
  save("notify", want && (await Notification.requestPermission()) === "granted");
  save("pushed", null);
  show(want);
  await (wanted() ? subscribe() : want || push.unsubscribe());
}

export function offerNotifications() {
  if (!document.querySelector("[data-notify]")) return;
  if (!possible) {
    // Only Safari on iOS has `standalone`, and it has notifications only once that is true.
    if (navigator.standalone === false && isSecureContext) document.documentElement.dataset.alerts = "installing";
    return;
  }
  document.addEventListener("click", ({ target }) => target.closest("[data-notify], [data-notify-now]") && toggle());
  show();
  // A subscription can lapse at either end, so it is renewed now and then.
  if (wanted() && Date.now() - load("pushed") > CHECK_MS) subscribe();
  const table = document.querySelector("main").dataset.url;
  const seen = () => table && !document.hidden && wanted() && push.dismiss(tagOf(table));
  document.addEventListener("visibilitychange", seen);
  seen();
}
