// Draws a passage that is being told aloud: in its form, or kept apart once that form has gone.
import * as files from "../sending/files.js";
import { clock } from "./player.js";
import { say } from "../shared/messages.js";

const card = document.getElementById("move");
const template = document.getElementById("take");
const LAST_SECONDS = 30; // from here on the clock shows the limit too
const shown = new WeakMap(); // panel → what it shows
const originals = new WeakMap(); // a passage's field → what the server gave it
const addresses = new Map(); // a recording's id → { parts, address }

export const MOST_SECONDS = Number(template.dataset.mostSeconds);

async function addressOf(take) {
  const known = addresses.get(take.id);
  if (known?.parts === take.parts) return known.address;
  const file = await files.read(take);
  const address = file ? URL.createObjectURL(file) : "";
  addresses.set(take.id, { parts: take.parts, address });
  return address;
}

async function load(panel, take) {
  const [box, audio, length, save] = [".recording", "audio", ".length", "[download]"].map((css) => panel.querySelector(css));
  const measure = (seconds) => {
    box.dataset.milliseconds = 1000 * seconds;
    length.textContent = clock(Math.round(seconds));
  };
  if (take.memo) Object.assign(audio, { preload: "metadata", ondurationchange: () => isFinite(audio.duration) && measure(audio.duration) });
  else measure(take.seconds);
  panel.querySelector(".memo").textContent = take.memo ? take.name : "";
  audio.src = await addressOf(take);
  box.querySelector("button").disabled = false;
  const extension = take.type.match(/^\w+\/(\w+)/)?.[1] ?? "webm";
  if (save) Object.assign(save, { href: audio.src, download: take.memo ? take.name : `${take.name}.${extension}` });
}

/** A part of the template stays if all the words of its `data-if` hold. */
function draw(place, { state, take, why }, more) {
  const facts = [state, why, ...Object.keys(more).filter((fact) => more[fact])];
  const signature = [facts, take?.id, state === "held" && take.parts].join();
  const before = place.querySelector(".take");
  if (shown.get(before) === signature) return;
  const panel = template.content.firstElementChild.cloneNode(true);
  for (const part of panel.querySelectorAll("[data-if]")) {
    if (!part.dataset.if.split(",").some((words) => words.trim().split(" ").every((word) => facts.includes(word)))) part.remove();
  }
  panel.dataset.state = state;
  shown.set(panel, signature);
  if (state === "held") load(panel, take);
  const focused = before?.contains(document.activeElement);
  before?.remove();
  place.append(panel);
  if (focused) (panel.querySelector("button") ?? card).focus({ preventScroll: true });
}

/** Told aloud, a passage needs no words. Each frame undoes this, so it is done again after each. */
function excuse(field, state) {
  if (!originals.has(field)) originals.set(field, { required: field.required, placeholder: field.placeholder, hidden: false });
  const told = state === "marked" ? { placeholder: say("one-line"), hidden: false } : { hidden: !field.value && field !== document.activeElement };
  Object.assign(field, originals.get(field), state && { required: false, ...told });
  if (!state) originals.delete(field);
}

/** `view` is { state, take, why }, or null for a passage that is not told aloud. */
export function inForm(form, view) {
  const slot = form.querySelector(".telling");
  if (!view && !form.dataset.told) return;
  excuse(form.elements[slot.dataset.field], view?.state);
  if (!view) {
    delete form.dataset.told;
    return slot.querySelector(".take")?.remove();
  }
  if (!form.dataset.told && view.take) form.parentNode.open = true;
  form.dataset.told = view.state;
  const sending = form.hasAttribute("aria-busy");
  draw(slot, view, { sending, open: !sending, files: Boolean(form.elements.recording) });
}

/** Each of `views` also has its `draft`, whether it is `usable` in an open form, and whether recordings are `off`. */
export function kept(views) {
  const boxes = new Map([...card.querySelectorAll("[data-take-of]")].map((box) => [box.dataset.takeOf, box]));
  for (const view of views) {
    const box = boxes.get(view.draft) ?? document.getElementById("offers").appendChild(document.createElement("div"));
    boxes.delete(view.draft);
    box.className = "offer";
    Object.assign(box.dataset, { local: "", kept: "", takeOf: view.draft });
    draw(box, view, { kept: true, usable: view.usable, off: view.off, passed: !view.off });
  }
  for (const box of boxes.values()) box.remove();
}

export function meter(seconds, level) {
  const panel = card.querySelector("[data-state=recording]");
  if (!panel) return;
  const time = [seconds, ...(seconds > MOST_SECONDS - LAST_SECONDS ? [MOST_SECONDS] : [])].map(clock).join(" / ");
  const timer = panel.querySelector("[role=timer]");
  if (timer.textContent !== time) timer.textContent = time;
  panel.querySelector(".level").style.setProperty("--level", level.toFixed(2));
}

/** The pressed button has gone. The next press on the keyboard then sends. */
export function focus(form) {
  const onward = form?.dataset.told ? form.querySelectorAll(".next, .main") : form?.querySelectorAll("[data-aloud]");
  ([...(onward ?? [])].find((button) => button.getClientRects().length && !button.disabled) ?? card).focus({ preventScroll: true });
}
