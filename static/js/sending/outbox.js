// Sends forms in order, and again until Wayside answers. Any tab of the seat may do the sending.
import { ask, reason } from "./answers.js";
import * as drafts from "./drafts.js";
import * as files from "./files.js";
import { element, local } from "../shared/nodes.js";
import * as sends from "./sends.js";
import { say } from "../shared/messages.js";
import { save, watch } from "../shared/store.js";

const ANSWERED = `answered:${document.querySelector("main").dataset.url}`;
const MOST_BYTES = 256 * 1024; // the server's limit. A proxy's refusal of more would not be believed
const RETRY_MS = 3000;
const BUSY_MS = 1000;
const STORING_MS = 15_000; // another tab may take this long to store a file
const UPLOAD_MS = 30_000;
const SLOW_BYTES_A_MS = 50;
const forms = new Map(); // send id → the form that it came from, while this page lives
const tries = new Map(); // send id → how often this page has posted it
let table;
let shown;
let flushing = false;
let retry;
let elsewhere = 0; // when another tab was last in use, if this one has not been since

const posting = () => [...document.querySelectorAll("form[data-post]")];
const drafting = (name) => posting().find((form) => name && form.dataset.draft === name);
const formOf = (send) => (forms.get(send.id)?.isConnected ? forms.get(send.id) : drafting(send.draft ?? send.from));

/** Brings the page into line with the drafts and sends that are stored. */
export function show() {
  const waiting = sends.all();
  const busy = waiting.filter((send) => !send.talk).map(formOf);
  for (const form of posting()) {
    if (busy.includes(form)) form.setAttribute("aria-busy", "true");
    else form.removeAttribute("aria-busy");
  }
  const unsent = waiting.filter((send) => send.talk && send.late).map((send) =>
    element("p", { textContent: say("not-sent", { words: send.talk }), dir: "auto" }));
  document.getElementById("unsent")?.replaceChildren(...unsent);
  if (!waiting.length) document.querySelector(".refusal[data-late]")?.remove();
  drafts.reconcile(sends);
  shown?.();
}

export function whenShown(then) {
  shown = then;
}

export function tell(form, message) {
  const box = local("div", { className: "refusal" });
  box.setAttribute("role", "alert");
  const text = element("p", { textContent: message });
  text.dataset.refusal = "";
  box.append(text, element("button", { type: "button", textContent: say("ok"), onclick: () => box.remove() }));
  clearRefusals();
  // A move's form may be about to go, so its refusal stands apart from it.
  const inline = form?.isConnected && form.closest(".around, dialog");
  (inline ? form : document.getElementById("refusals")).append(box);
  return box;
}

function clearRefusals() {
  for (const box of document.querySelectorAll(".refusal:not([data-late])")) box.remove();
}

function tellLate(form, message) {
  document.querySelector(".refusal[data-late]")?.remove();
  tell(form, message).dataset.late = "";
}

/** Before it is uploaded, which could take minutes. */
export function refuseIfTooLarge(input, file = input.files[0]) {
  const most = Number(input.dataset.mostBytes);
  return file?.size > most && tell(input.form, say("file-too-large", { size: Math.floor(most / 2 ** 20) }));
}

function submit(event) {
  const form = event.target;
  if (!form.matches("[data-post]")) return;
  event.preventDefault();
  elsewhere = 0;
  clearRefusals();
  drafts.remember(form);
  if ([...form.querySelectorAll("[type=file]")].some((input) => refuseIfTooLarge(input))) return;
  const send = sends.make(form, event.submitter, table.sequence);
  if (send.body.length > MOST_BYTES) return tell(form, say("too-large", { size: MOST_BYTES / 1024 }));
  if (sends.add(send)) forms.set(send.id, form);
  if (send.talk) drafts.write(send.from, null);
  show();
  flush();
}

function revive(first, amended) {
  const move = drafts.lastMove(first);
  if (!move) return;
  drafts.revive(move, first, amended);
  table.takenBack(move, first);
}

/** What the player sees of an answer: in the tab that got it, and in the one that was typed in. */
function conclude({ send, refusal, field, sent, reworded, sequence, onward, amended }) {
  const form = formOf(send);
  forms.delete(send.id);
  if (sends.filesOf(send).length) sends.eraseSpareFiles();
  if (refusal) {
    show();
    tell(form, refusal);
    return table.refused(form?.querySelector(`[name="${field}"]`));
  }
  if (send.url.endsWith("/move/")) drafts.retire(send.draft, sent, send.after, sequence || null);
  if (form && !send.talk && !drafts.read(send.draft) && !sends.all().some((other) => formOf(other) === form)) {
    form.reset();
    form.closest("dialog")?.close();
  }
  if (amended) revive(Number(sends.valueOf(send, "prompt")), amended);
  show();
  if (reworded) tell(form, say("reworded"));
  if (onward) table.follow(onward, send);
  else table.accepted(sequence, send);
}

function accept(send, reply) {
  const amended = send.url.endsWith("/take-back/") && JSON.parse(reply.text || "{}");
  return { ...sends.accept(send), amended, sequence: Number(reply.headers.get("Wayside-Sequence")), onward: reply.headers.get("HX-Redirect") };
}

function refuse(send, refusal, field) {
  // A whisper must not join words that are meant for someone else.
  const picker = send.talk && drafting(send.from)?.elements.to;
  sends.refuse(send, picker && picker.value !== sends.valueOf(send, "to") ? `${send.from}:${send.id}` : send.draft ?? send.from);
  return { refusal, field };
}

function finish(send, outcome) {
  const answer = { send, ...outcome };
  save(ANSWERED, answer);
  save(ANSWERED, null);
  conclude(answer);
  return true;
}

/** A send with files, as a request. Each try has longer than the last. Null if a file is missing. */
async function upload(send) {
  const body = new FormData();
  for (const [name, value] of new URLSearchParams(send.body)) body.append(name, value);
  let bytes = 0;
  for (const stored of send.files) {
    const file = await files.read(stored);
    if (!file) return null;
    body.append(stored.field, file);
    bytes += file.size;
  }
  return { body, patience: Math.round(UPLOAD_MS + (tries.get(send.id) * bytes) / SLOW_BYTES_A_MS) };
}

async function deliver(first) {
  const { id, url } = first;
  const mayHaveArrived = tries.has(id) || !forms.has(id);
  tries.set(id, (tries.get(id) ?? 0) + 1);
  const request = sends.filesOf(first).length ? await upload(first) : { body: new URLSearchParams(first.body) };
  const reply = request && (await ask(url, { method: "POST", headers: { Accept: "application/json" }, ...request }));
  const send = sends.all().find((each) => each.id === id);
  if (!send) return true; // another tab was answered first
  // Tabs can't write to storage in step, so one that is being typed in is left to do it.
  if (Date.now() - elsewhere < BUSY_MS) return false;
  if (!request) return (forms.has(id) || Date.now() - send.at > STORING_MS) && finish(send, refuse(send, say("file-lost")));
  // Being turned away as too fast says nothing of whether an earlier try arrived.
  if (!reply || reply.status > 500 || (reply.status === 429 && mayHaveArrived)) {
    const message = reply && reason(reply);
    sends.markLate();
    show();
    if (!send.late && (message || !send.talk)) tellLate(formOf(send), message || say("no-answer"));
    if (!send.late) table.waiting(send);
    return false;
  }
  if (reply.ok) return finish(send, accept(send, reply));
  return finish(send, refuse(send, reason(reply) || say("refused", { status: reply.status }), reply.headers.get("Wayside-Field")));
}

function flushSoon() {
  clearTimeout(retry);
  if (sends.all().length) retry = setTimeout(flush, RETRY_MS);
}

export async function flush() {
  if (flushing) return;
  flushing = true;
  try {
    while (sends.all().length && (await deliver(sends.all()[0])));
  } finally {
    flushing = false;
    flushSoon();
  }
}

function sendOnEnter(event) {
  // Safari ends a composition before its Enter arrives, and marks that key with code 229.
  if (event.key !== "Enter" || event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
  const form = event.target.matches("textarea") && event.target.form;
  if (form && (form.matches("[data-talk]") ? !event.shiftKey : event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (event.target.value.trim()) form.querySelector("button:not([type])")?.click();
  }
}

export function start(listener) {
  table = listener;
  document.addEventListener("submit", submit);
  document.addEventListener("keydown", sendOnEnter);
  document.addEventListener("input", ({ target }) => {
    elsewhere = 0;
    sends.noteCleared(target.form?.dataset.draft);
  });
  drafts.whenChangedElsewhere(() => {
    elsewhere = Date.now();
    table.redraw();
  });
  sends.whenChangedElsewhere(() => {
    table.redraw();
    flushSoon();
  });
  watch(ANSWERED, (answer) => forms.has(answer?.send.id) && conclude(answer));
  // A page that was put to sleep has heard nothing from the other tabs.
  document.addEventListener("visibilitychange", table.redraw);
  addEventListener("pageshow", table.redraw);
  sends.eraseSpareFiles();
  flush();
}
