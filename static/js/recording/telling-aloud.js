// Telling a passage aloud on the card: recording it, attaching a voice memo, or only marking it as told.
// The form's own buttons send it, so it goes every way that typed words can.
import * as files from "../sending/files.js";
import * as held from "../sending/held.js";
import { askedTwice } from "../sending/kept.js";
import * as microphone from "./microphone.js";
import * as outbox from "../sending/outbox.js";
import * as panels from "./panel.js";
import { reveal } from "../forms/move-card.js";
import * as player from "./player.js";
import * as sends from "../sending/sends.js";

const WORTH_ASKING_SECONDS = 10; // before a longer recording is thrown away
const SPEAKING_MS = 3000;
const card = document.getElementById("move");
const marked = new Map(); // draft → why there is no recording, for a passage that is only marked as told
let live = null; // { id, microphone }, while this page has the microphone or asks for it
let table;
let spoke = 0; // when the table last heard that this seat is speaking

const forms = () => [...card.querySelectorAll("form[data-post] .telling")].map((slot) => slot.closest("form"));
const recordable = () => forms().filter((form) => form.elements.recording);
const draftOf = (node) => node.closest("[data-take-of]")?.dataset.takeOf ?? node.closest("form").dataset.draft;
const isLive = (take) => Boolean(take) && take.id === live?.id;
const isSent = (take) => sends.attached().some(({ id }) => id === take.id);
const stepped = () => card.dispatchEvent(new Event("step"));

/** A recording whose form has gone can be told in the same move again, or in the one that leads now. */
function successor(draft, { thread }) {
  const free = recordable().filter((form) => form.dataset.move && form.dataset.thread === thread && !held.all()[form.dataset.draft]);
  return free.find((form) => form.dataset.move === draft.split(":")[0]) ?? free.find((form) => form.parentNode.matches(".lead"));
}

function viewOf(draft, take) {
  if (!take) return marked.has(draft) ? { state: "marked", why: marked.get(draft) } : null;
  if (isLive(take)) return { state: live.microphone.isOn ? "recording" : "asking", take };
  // One with no part yet is another tab's, or was left before it began.
  return take.parts ? { state: "held", take, why: take.why } : null;
}

/** Brings the card into line with the recordings that are held. */
function settle() {
  const takes = held.all();
  if (live && !held.draftOf(live.id)) live.microphone.stop(); // another tab has sent it, or thrown it away
  for (const form of forms()) {
    const { draft } = form.dataset;
    panels.inForm(form, viewOf(draft, form.elements.recording && takes[draft]));
  }
  const open = recordable().map((form) => form.dataset.draft);
  const left = Object.entries(takes).filter(([draft, take]) => !open.includes(draft) && !isSent(take) && viewOf(draft, take));
  const off = !open.length && forms().length > 0;
  panels.kept(left.map(([draft, take]) => ({ ...viewOf(draft, take), draft, off, usable: Boolean(successor(draft, take)) })));
  player.settle();
}

function redraw() {
  settle();
  stepped();
}

function tick(level) {
  const { seconds } = live.microphone;
  if (card.querySelector("[data-state=asking]")) redraw();
  panels.meter(seconds, level);
  if (seconds >= panels.MOST_SECONDS) live.microphone.stop();
  if (Date.now() - spoke < SPEAKING_MS) return;
  spoke = Date.now();
  table.say("speaking");
}

function discard(draft) {
  const take = held.all()[draft];
  if (isLive(take)) live.microphone.stop();
  if (take) held.release(take.id);
  marked.delete(draft);
  sends.eraseSpareFiles();
}

function mark(draft, why = "") {
  discard(draft);
  marked.set(draft, why);
}

function begin(form, more) {
  const { draft, thread } = form.dataset;
  const id = sends.newKey();
  discard(draft);
  held.hold(draft, { id, field: "recording", thread, ...more });
  return id;
}

const whyNot = ({ name }) => (["NotAllowedError", "SecurityError"].includes(name) ? "blocked" : "missing");

function record(form) {
  if (!microphone.exists()) return mark(form.dataset.draft, isSecureContext ? "missing" : "insecure");
  document.dispatchEvent(new Event("hush"));
  live?.microphone.stop();
  // If the page goes before the recording has ended, this is what it comes back to.
  const id = begin(form, { name: "recording", parts: 0, why: "cut-short" });
  let [parts, written] = [0, null];
  const mine = new microphone.Microphone({
    tick: (level) => live?.id === id && tick(level),
    part(blob) {
      const grown = { parts: ++parts, type: blob.type, seconds: mine.seconds };
      written = files.append(id, blob).then(() => held.update(id, grown));
    },
  });
  async function finish() {
    try {
      const cutShort = await mine.over;
      await written;
      if (!parts) held.release(id);
      if (!cutShort) held.update(id, { why: mine.seconds >= panels.MOST_SECONDS ? "full" : "" });
    } catch (error) {
      if (held.draftOf(id)) mark(held.draftOf(id), whyNot(error));
    }
    if (live?.id === id) live = null;
    sends.eraseSpareFiles();
    table.redraw();
  }
  spoke = 0;
  live = { id, microphone: mine, finished: finish() };
}

function attach(input) {
  const [file] = input.files;
  input.value = "";
  if (outbox.refuseIfTooLarge(input, file)) return;
  files.keep(begin(input.form, { name: file.name, type: file.type, parts: 1, memo: true }), file);
  redraw();
}

function reuse(draft) {
  const take = held.all()[draft];
  const form = successor(draft, take);
  held.hold(form.dataset.draft, take);
  settle();
  reveal(form.querySelector(".telling"));
}

/** A long recording is nowhere else, so losing it takes a second press. */
function confirmed(button, draft) {
  const take = held.all()[draft];
  return !(take?.seconds > WORTH_ASKING_SECONDS) || askedTwice(button);
}

const ACTS = {
  record: (button, draft) => (button.form.elements.recording ? record(button.form) : mark(draft)),
  again: (button, draft) => confirmed(button, draft) && record(button.form),
  stop: () => live?.microphone.stop(),
  mark: (button, draft) => confirmed(button, draft) && mark(draft),
  attach: (button) => button.form.elements.recording.click(),
  discard: (button, draft) => confirmed(button, draft) && discard(draft),
  reuse: (_button, draft) => reuse(draft),
};

/** From the drawer, for a player who wants no microphone at all. */
function markLeading() {
  const leading = forms().filter((form) => form.parentNode.matches(".first, .tabbed"));
  const form = leading.find((each) => each.parentNode.open) ?? leading[0];
  reveal(form.querySelector(".telling"));
  if (!held.all()[form.dataset.draft]) mark(form.dataset.draft);
  redraw();
  panels.focus(form);
}

function press({ target }) {
  if (target.closest("[data-unrecorded]")) return markLeading();
  const button = target.closest("[data-aloud]");
  if (!button) return;
  const { form } = button;
  ACTS[button.dataset.aloud](button, draftOf(button));
  redraw();
  if (!button.getClientRects().length) panels.focus(form);
}

/** A form that is sent while it records first lets the recording end. */
async function sendWhenRecorded(event) {
  const { target: form, submitter } = event;
  if (!isLive(held.all()[form.dataset.draft])) return;
  event.preventDefault();
  event.stopPropagation();
  const { id, microphone: mine, finished } = live;
  if (!mine.isOn) return;
  mine.stop();
  await finished;
  if (held.draftOf(id) === form.dataset.draft && form.matches("[data-post]")) form.requestSubmit(submitter?.isConnected ? submitter : null);
}

/** On a fork, the passage goes on to another form. */
function hand({ detail: { from, to } }) {
  const [source, target] = [from, to].map((form) => form.dataset.draft);
  if (held.all()[source] && to.elements.recording) held.hold(target, held.all()[source]);
  if (marked.has(source)) marked.set(target, marked.get(source));
  marked.delete(source);
  settle();
}

/** The microphone is never on without its clock on the card. */
export function stopIfUnseen() {
  const clock = live && card.querySelector("[data-state=recording], [data-state=asking]");
  if (!live || (clock?.getClientRects().length && !clock.closest("details:not([open])"))) return;
  live.microphone.stop();
  if (live.microphone.isOn) return;
  held.release(live.id); // the browser's question may never be answered
  settle();
}

/** `listener` has `say(word)` and `redraw()`. */
export function start(listener) {
  table = listener;
  card.addEventListener("click", press);
  card.addEventListener("change", ({ target }) => target.name === "recording" && target.files.length && attach(target));
  card.addEventListener("submit", sendWhenRecorded, true);
  card.addEventListener("invalid", () => live?.microphone.stop(), true);
  card.addEventListener("formdata", ({ target, formData }) => target.dataset.told && formData.set("aloud", "on"));
  card.addEventListener("input", ({ target }) => target.hidden && settle()); // a dealt card fills the box
  card.addEventListener("hand", hand);
  card.addEventListener("step", stopIfUnseen);
  card.addEventListener("reset", ({ target }) => marked.delete(target.dataset.draft) && settle());
  outbox.whenShown(settle);
  held.whenChangedElsewhere(table.redraw);
}
