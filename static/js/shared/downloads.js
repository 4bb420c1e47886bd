// In an app on an iPhone's home screen, a download opens a preview with no way back, or does nothing.
// So its file goes to the share sheet, which has "Save to Files".
import { say } from "./messages.js";

const labels = new WeakMap();
const waiting = new WeakMap(); // each link's file, while it needs another press

function relabel(link, text) {
  if (!labels.has(link)) labels.set(link, link.textContent);
  link.textContent = text ?? labels.get(link);
}

function nameOf(reply) {
  const header = reply.headers.get("Content-Disposition");
  const [, encoded, plain] = header.match(/filename(?:\*=utf-8''(.+)|="(.+)")/);
  return encoded ? decodeURIComponent(encoded) : plain.replace(/\\(.)/g, "$1");
}

async function fetched(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(reply.status);
  const content = await reply.blob();
  return new File([content], nameOf(reply), { type: content.type.split(";")[0] });
}

async function hand(link) {
  let file = waiting.get(link);
  waiting.delete(link);
  link.ariaBusy = "true";
  relabel(link, say("fetching"));
  try {
    file ??= await fetched(link.href);
    await navigator.share({ files: [file] });
    relabel(link);
  } catch (error) {
    // The sheet opens only within a few seconds of a press, which a long book outlasts.
    if (error.name === "NotAllowedError") waiting.set(link, file);
    const dismissed = error.name === "AbortError" && file;
    const outcome = waiting.has(link) ? say("fetched") : say("not-fetched");
    relabel(link, dismissed ? null : outcome);
  }
  link.ariaBusy = null;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download], a[data-export], a[data-my-data]");
  // A Mac's app is standalone too, but it has no touch screen, and downloads as Safari does.
  if (!link || !navigator.standalone || !navigator.maxTouchPoints || !navigator.canShare) return;
  event.preventDefault();
  if (!link.ariaBusy) hand(link);
});
