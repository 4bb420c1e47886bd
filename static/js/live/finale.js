// An ending fills the screen once in each browser, and then gives way to the card.
import { showTab } from "./attention.js";
import { isTyped } from "./morph.js";
import { tableOf } from "../shared/addresses.js";
import { load, save, watch } from "../shared/store.js";

const SHOWN_MS = 12_000; // unless the reader scrolls or uses the keyboard, and so is still reading
const RETRY_MS = 400;
const region = document.querySelector("[data-region=finale]");
const KEY = `finales:${tableOf(document.querySelector("main").dataset.url)}`;
const all = () => [...region.children];
const showing = () => all().find((finale) => finale.open);
const seen = () => load(KEY) ?? [];
// One that came before this page did is news only to a player who has yet to write its epilogue.
const past = new WeakSet(all().filter((finale) => !finale.hasAttribute("data-owed")));
let table;
let timer;

function note(ids) {
  if (String(ids) !== String(seen())) save(KEY, ids.length ? ids : null);
}

function later(act, ms) {
  clearTimeout(timer);
  timer = setTimeout(act, ms);
}

function countDown() {
  clearTimeout(timer);
  if (!document.hidden) later(() => showing()?.close(), SHOWN_MS);
}

function inTheMiddleOfSomething() {
  const focused = document.activeElement;
  return table.busy() || document.querySelector("dialog[open]") || (focused.matches("textarea, [type=text]") && isTyped(focused));
}

/** After each frame. */
export function settle() {
  if (!table || showing()) return;
  const next = all().find((finale) => !past.has(finale) && !seen().includes(finale.id));
  if (!next) return;
  if (inTheMiddleOfSomething()) return later(settle, RETRY_MS);
  past.add(next);
  next.showModal();
  next.focus({ preventScroll: true }); // not its button, which a stray key would press
  next.scrollTop = 0;
  countDown();
}

function closed({ target }) {
  clearTimeout(timer);
  note([...new Set([...seen(), target.id])]);
  showTab("story");
  table.toCard();
  settle();
}

/** `listener.busy()` says that a move is on its way, whose answer may lead to another page. */
export function start(listener) {
  table = listener;
  // An ending that is taken back is shown again if it comes again.
  new MutationObserver((changes) => {
    const gone = changes.flatMap((change) => [...change.removedNodes]).filter((node) => !node.isConnected);
    note(seen().filter((id) => !gone.some((node) => node.id === id)));
  }).observe(region, { childList: true });
  note(seen().filter((id) => document.getElementById(id)));
  region.addEventListener("close", closed, { capture: true });
  for (const type of ["wheel", "touchmove", "keydown"]) region.addEventListener(type, () => clearTimeout(timer), { passive: true });
  region.addEventListener("click", (event) => {
    if (!event.target.closest("[data-onward]")) return;
    event.preventDefault();
    showing()?.close();
  });
  document.addEventListener("visibilitychange", () => showing() && countDown());
  watch(KEY, (ids) => ids?.includes(showing()?.id) && showing().close());
  settle();
}
