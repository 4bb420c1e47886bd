// Shows a form one step at a time. It stays one form, and is posted once, from its last step.
// Offers on a fork begin with the same passage: one holds the words, and hands them on when another is picked.
import { inUse, isToldAloud, isTyped } from "../live/morph.js";
import { changed } from "../shared/nodes.js";
import * as origins from "../sending/origins.js";

const card = document.getElementById("move");
const places = new WeakMap(); // offer → the key of its step, once that is not the first
const excuses = new WeakMap(); // offer → the name of the button that lets a field stay empty
let holder; // the tab that holds the passage
let drawn = []; // the tabs, as they last were

const TYPED = "textarea, [type=text]";
const stepsOf = (offer) => [...offer.querySelectorAll(".step")];
const formOf = (offer) => offer.querySelector("form");
const passage = (tab) => formOf(tab).elements.text;
const tabs = () => [...card.querySelectorAll(".tabbed")];
const moved = () => card.dispatchEvent(new Event("step"));

/** The tabs that the passage can go on to. One that was excused can also just be sent so. */
function ways() {
  const excuse = excuses.get(holder);
  const takesIt = (tab) => !tab.matches(".closed") && (!holder || !isToldAloud(holder) || formOf(tab).elements.aloud);
  return tabs().filter((tab) => takesIt(tab) && (excuse ? formOf(tab).elements[excuse] : !tab.matches(".plain")));
}

function applies(step) {
  if (step.matches(".fork")) return ways().flatMap((tab) => [...tab.querySelectorAll(".fork :is(button, input):enabled")]).length > 1;
  const { elements } = step.closest("form");
  // A condition on a button is met by the press that sends the form.
  return [...new URLSearchParams(step.dataset.when)].every(([name, value]) => elements[name].value === value);
}

const route = (offer) => stepsOf(offer).filter(applies);
const current = (offer) => route(offer).find((step) => step.dataset.key === places.get(offer)) ?? stepsOf(offer)[0];
const after = (step) => route(step.closest(".offer")).find((other) => step.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

export const isUnderWay = (offer) => current(offer) !== stepsOf(offer)[0];
export const atFork = () => Boolean(holder && current(holder).matches(".fork"));

export function mark(node, states) {
  const words = Object.keys(states).filter((state) => states[state]).join(" ");
  if (!words) node.removeAttribute("data-at");
  else if (node.dataset.at !== words) node.dataset.at = words;
}

export function forget(offer) {
  places.delete(offer);
  excuses.delete(offer);
}

function findHolder() {
  const all = tabs();
  const mine = all.includes(holder) ? [holder] : [];
  const written = [...mine, ...all].find((tab) => isTyped(passage(tab)) || isToldAloud(tab));
  const busy = mine.find((tab) => isUnderWay(tab) || inUse(tab));
  return written ?? busy ?? all.find((tab) => tab.hasAttribute("data-open")) ?? all[0];
}

/** Repeats an earlier answer, while its step is on show. */
function recall(place) {
  const field = place.closest("form").querySelector(`[name="${place.dataset.recalls}"]:is([type=text], :checked)`);
  if (!field || !place.parentNode.dataset.at) return place.replaceChildren();
  const words = document.createElement("span");
  words.dataset.local = "";
  words.textContent = field.checked ? field.parentNode.querySelector("b").textContent : field.value;
  place.replaceChildren(words);
}

/** Marks what is on show, for the stylesheet. */
export function draw() {
  for (const former of drawn.filter((tab) => !tab.matches(".tabbed, [data-kept]"))) {
    former.open = former.hasAttribute("data-open") || inUse(former);
    if (!former.open || places.get(former) === "fork") forget(former);
  }
  drawn = tabs();
  holder = findHolder();
  const offered = atFork() ? ways() : [];
  for (const tab of tabs()) tab.open = offered.length ? offered.includes(tab) : tab === holder;
  for (const form of card.querySelectorAll(".stepped")) {
    const offer = form.parentNode;
    const now = offered.includes(offer) ? offer.querySelector(".fork") : current(offer);
    for (const step of stepsOf(offer)) mark(step, { now: step === now });
    const forking = offer.matches(".tabbed") && now === stepsOf(offer)[0];
    mark(form, { drawn: true, wayless: forking && isToldAloud(offer) && !ways().length, later: now !== stepsOf(offer)[0], last: !forking && !now.matches(".tapped") && !after(now) });
  }
  card.querySelectorAll("[data-recalls]").forEach(recall);
}

/** An empty box takes the focus, so that the keyboard stays up. Otherwise the question does. */
function go(offer, step) {
  places.set(offer, step.dataset.key);
  moved();
  const box = step.querySelector(TYPED);
  const heading = (step.matches(".fork") ? document.getElementById("fork") : step).querySelector("h2");
  (box && !box.value ? box : heading ?? card).focus({ preventScroll: true });
}

/** Whether the tab now holds just the words that were on show. */
function hand(tab) {
  if (tab === holder) return true;
  const [from, to] = [holder, tab].map(passage);
  if (from.form.hasAttribute("aria-busy")) return false;
  const alone = !isTyped(to);
  if (isTyped(from)) {
    [to.value, from.value] = [alone ? from.value : `${to.value}\n\n${from.value}`, ""];
    origins.carry(from, to);
    [to, from].forEach(changed);
  }
  card.dispatchEvent(new CustomEvent("hand", { detail: { from: from.form, to: to.form } }));
  excuses.set(tab, excuses.get(holder));
  forget(holder);
  holder = tab;
  places.set(tab, "fork");
  return alone;
}

function isAnswered(step) {
  const excused = excuses.get(step.closest(".offer"));
  if (excused && step.querySelector(`[data-next="${excused}"]`)) return true;
  const missing = step.querySelector(":is(input, textarea):invalid");
  if (missing && !step.dataset.at) reveal(missing);
  missing?.reportValidity();
  return !missing;
}

function send(offer) {
  const form = formOf(offer);
  const button = form.elements[excuses.get(offer)] ?? form.querySelector(".main");
  if (!button.disabled && route(offer).every(isAnswered)) form.requestSubmit(button);
}

function leave(step) {
  const [offer, next] = [step.closest(".offer"), after(step)];
  if (next) go(offer, next);
  else send(offer);
}

function take(tab) {
  const [first] = stepsOf(tab);
  if (!hand(tab)) go(holder, stepsOf(holder)[0]);
  else if (isAnswered(first)) leave(tab.querySelector(".fork"));
}

function forward(step, excuse) {
  const offer = step.closest(".offer");
  if (step.matches(".fork")) return take(offer);
  if (excuse) excuses.set(offer, excuse);
  else if (step.querySelector(`[data-next="${excuses.get(offer)}"]`)) excuses.delete(offer);
  if (offer !== holder || step !== stepsOf(offer)[0]) return isAnswered(step) && leave(step);
  // Whether the passage may be empty depends on the way that is taken.
  const fork = offer.querySelector(".fork");
  if (applies(fork)) go(offer, fork);
  else if (ways().length) take(ways()[0]);
}

function back(offer) {
  const steps = route(offer);
  go(offer, steps[steps.indexOf(current(offer)) - 1] ?? steps[0]);
}

/** Goes to the step that has this field. */
export function reveal(field) {
  const [offer, step] = [field.closest(".offer"), field.closest(".step")];
  if (offer.matches(".tabbed")) hand(offer);
  if (step) places.set(offer, step.dataset.key);
  offer.open = true;
  moved();
}

let arrowing = false; // an arrow key clicks each radio that it passes

card.addEventListener("click", (event) => {
  const { target } = event;
  const [step, button] = [target.closest(".stepped .step"), target.closest("button")];
  if (button?.matches("#fork [data-back]")) return back(holder);
  if (button?.matches(".stepped .main") && excuses.get(button.form.parentNode)) {
    event.preventDefault();
    return send(button.form.parentNode);
  }
  if (!step) return;
  if (button?.matches("[data-back]")) back(step.closest(".offer"));
  if (button?.matches("[data-next]")) forward(step, button.dataset.next);
  if (button?.matches("[data-plain]")) {
    excuses.delete(holder);
    take(card.querySelector(".tabbed.plain"));
  }
  if (target.matches(".tapped [type=radio]") && !arrowing) forward(step);
});

card.addEventListener("pointerdown", () => (arrowing = false));
card.addEventListener("keyup", () => setTimeout(() => (arrowing = false)));
card.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const step = target.closest(".stepped .step");
  arrowing = key.startsWith("Arrow");
  if (!step || event.isComposing || event.keyCode === 229) return;
  if (target.matches(".tapped [type=radio]") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    return target.click();
  }
  const goesOn = target.matches("input") || (target.matches("textarea") && (event.ctrlKey || event.metaKey));
  if (key !== "Enter" || !goesOn) return;
  event.preventDefault();
  const boxes = [...step.querySelectorAll(TYPED)].filter((box) => box.offsetParent);
  const unanswered = boxes.slice(boxes.indexOf(target) + 1).find((box) => box.required && !box.value);
  const picks = [...step.querySelectorAll(".tapped [type=radio]:enabled")];
  const next = unanswered ?? picks.find((radio) => radio.checked) ?? picks[0];
  if (next) next.focus();
  else forward(step);
});

// The browser can point only at a field that is on show.
card.addEventListener("invalid", ({ target }) => {
  const first = target.form.querySelector(":is(input, textarea):invalid");
  if (target === first && target.matches(".step:not([data-at]) *")) reveal(target);
}, true);
