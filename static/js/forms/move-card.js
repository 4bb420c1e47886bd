// The card under the story: which one thing it shows, its questions and lessons, and the keyboard.
import * as choices from "./choices.js";
import "./dealing.js";
import { fit } from "./heights.js";
import { inUse, isTyped } from "../live/morph.js";
import { changed } from "../shared/nodes.js";
import { echo } from "./overflow.js";
import * as steps from "./steps.js";
import { load, save } from "../shared/store.js";

const card = document.getElementById("move");
const KEYBOARD_BELOW = 520; // a phone that shows fewer pixels than this has its keyboard up
const folds = () => [...card.querySelectorAll("details.offer:not([data-kept])")];
const stepped = () => card.dispatchEvent(new Event("step"));
let drawer = false; // the rare moves are on show
let picked; // the offer that the player opened in place of the leading one
let asked; // what the card last asked
let lesson;

/** A lesson shows until play has moved past it once, in this browser, but never beside a question. */
function teach() {
  const now = card.querySelector(".lesson");
  const learned = load("lessons") ?? [];
  if (lesson !== now && lesson?.dataset.at) save("lessons", [...new Set([...learned, lesson.dataset.key])]);
  lesson = now;
  if (now) steps.mark(now, { new: !learned.includes(now.dataset.key) && !card.querySelector(".first") });
}

function draw() {
  steps.draw();
  if (!picked?.isConnected || !picked.open || picked.matches(".first, .tabbed, [data-kept]")) picked = null;
  drawer &&= Boolean(card.querySelector("[data-more]"));
  const leading = folds().find((offer) => offer.open && offer.matches(".first, .tabbed"));
  const fork = !drawer && !picked && steps.atFork();
  const alone = !drawer && !fork && (picked ?? (leading && steps.isUnderWay(leading) && leading));
  for (const offer of folds()) steps.mark(offer, { alone: offer === alone, later: offer.open && steps.isUnderWay(offer) });
  steps.mark(card, { drawer, fork, away: alone });
  for (const field of card.querySelectorAll("[type=text]")) echo(field);
  for (const field of card.querySelectorAll("textarea")) fit(field);
}

function putAway() {
  if (picked) {
    picked.open = false;
    steps.forget(picked);
  }
  [picked, drawer] = [null, false];
}

/** After each frame. */
export function settle() {
  // A new question takes the card back. A form that is being typed in stays, under it.
  const now = [card.querySelector(".first")?.id, card.querySelector("[data-due]")?.dataset.due].join();
  if (now !== asked && picked && inUse(picked)) picked = null;
  if (now !== asked) putAway();
  asked = now;
  teach();
  choices.settle();
  draw();
  // The browser would drop the focus to the top of the page along with a form that has folded away.
  const focused = document.activeElement;
  const lost = focused.disabled || !focused.getClientRects().length || focused.closest("details:not([open]) > form");
  if (card.contains(focused) && lost) card.focus({ preventScroll: true });
}

/** Puts a field on show, wherever on the card it is. */
export function reveal(field) {
  if (!card.contains(field)) return;
  drawer = false;
  if (!picked?.contains(field)) putAway();
  steps.reveal(field);
  field.focus({ preventScroll: true });
}

function toggleDrawer() {
  drawer = !drawer;
  stepped();
  card.querySelector(drawer ? "#drawer h2" : "[data-more]").focus({ preventScroll: true });
}

function pick(offer) {
  const closing = offer.open && !drawer;
  picked = offer;
  if (closing) putAway();
  else [offer.open, drawer] = [true, false];
  stepped();
  if (closing) card.focus({ preventScroll: true });
}

function next(items, holder) {
  const at = (Number(holder.dataset.at ?? -1) + 1) % items.length;
  holder.dataset.at = at;
  return items[at];
}

function swapQuestion(box) {
  const questions = [...box.querySelector("p").children];
  box.dataset.at ??= 0;
  const shown = next(questions, box);
  for (const question of questions) question.toggleAttribute("data-at", question === shown);
}

function fillExample(button) {
  const field = button.parentNode.querySelector("input, textarea");
  const examples = [...button.nextElementSibling.children].map((example) => example.textContent);
  if (isTyped(field) && !examples.includes(field.value)) return field.focus(); // never over their own words
  field.value = next(examples, button);
  changed(field);
}

card.addEventListener("step", draw);
card.addEventListener("input", ({ target }) => target.matches("[type=text]") && echo(target));
card.addEventListener("keydown", ({ key }) => key === "Escape" && drawer && toggleDrawer());
addEventListener("resize", draw);

card.addEventListener("click", (event) => {
  const pressed = event.target.closest("button, summary");
  if (pressed?.matches(".offer:not([data-kept]) > summary")) {
    event.preventDefault();
    pick(pressed.parentNode);
  }
  if (pressed?.matches("[data-more], #drawer [data-back]")) toggleDrawer();
  if (pressed?.matches("[data-another]")) swapQuestion(pressed.parentNode);
  if (pressed?.matches("[data-next-example]")) fillExample(pressed);
});

// A form is reset once its move is accepted. If it is no longer the thing to do, it folds away.
card.addEventListener("reset", ({ target }) => setTimeout(() => {
  const offer = target.closest("details.offer");
  if (offer) steps.forget(offer);
  if (offer && !offer.hasAttribute("data-open") && ![...target.querySelectorAll("textarea, [type=text]")].some(isTyped)) offer.open = false;
  settle();
}));
card.addEventListener("submit", () => {
  if (!drawer) return;
  drawer = false;
  stepped();
  card.focus({ preventScroll: true });
});

// iOS does not shrink the page for its keyboard, so the page is sized to what can be seen.
// It stays so until the keyboard has gone, or a button would move from under the finger.
function fitKeyboard() {
  const seen = visualViewport.height * visualViewport.scale;
  const field = document.activeElement.closest("textarea, [type=text]");
  const talking = field?.closest(".around") && seen < tallest;
  const writing = card.contains(field) || Boolean(talking);
  const typing = seen < KEYBOARD_BELOW && (writing || (document.body.hasAttribute("data-typing") && seen < tallest));
  tallest = Math.max(tallest, seen);
  document.body.toggleAttribute("data-typing", typing);
  document.body.style.setProperty("--seen", `${seen}px`);
  if (typing) scrollTo(0, 0);
  if (typing && writing) field.scrollIntoView({ block: "nearest" });
}

let tallest = 0;
visualViewport.addEventListener("resize", fitKeyboard);
card.addEventListener("focusin", ({ target }) => target.matches("textarea, [type=text]") && fitKeyboard());
card.addEventListener("reset", () => setTimeout(fitKeyboard));
addEventListener("orientationchange", () => (tallest = 0));
fitKeyboard();
