// The recording of a move that was taken back returns to the card, as its words do.
// It is copied from the crossed-out entry, and is kept only while the server has that.
import { ask } from "../sending/answers.js";
import * as files from "../sending/files.js";
import * as held from "../sending/held.js";
import * as sends from "../sending/sends.js";

const asked = new Set(); // ids, since the log was last revised

export const logRevised = () => asked.clear();

/** `move` is as drafts.lastMove gives it. On one device, its seat may be another than this page's. */
export function revive({ seat, name, draft }, first) {
  const entry = [...document.querySelectorAll("[data-log=story] .recording")].findLast((box) => Number(box.closest("[data-entry]").dataset.entry) >= first);
  if (!entry) return;
  const { src: origin } = entry.querySelector("audio");
  const seconds = entry.dataset.milliseconds / 1000;
  held.offer(seat, name, { id: sends.newKey(), field: "recording", name: "recording", type: "audio/mpeg", parts: 0, thread: draft.thread, seconds, origin });
}

/** Says whether it has been struck. */
async function check({ id, origin, parts }) {
  asked.add(id);
  const reply = await ask(origin, { method: parts ? "HEAD" : "GET", binary: true });
  if (reply?.status === 404) {
    held.release(id);
    sends.eraseSpareFiles();
    return true;
  }
  if (!reply?.ok) asked.delete(id);
  else if (!parts) await files.keep(id, reply.blob).then(() => held.update(id, { parts: 1 }));
  return false;
}

/** Fetches those that have just returned, and drops those that were struck. `then(struck)` hears of either. */
export async function settle(then) {
  const unasked = Object.values(held.all()).filter(({ id, origin }) => origin && !asked.has(id));
  if (unasked.length) then((await Promise.all(unasked.map(check))).includes(true));
}
