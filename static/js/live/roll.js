// The roll, as a moment that everyone watches. Frames wait behind it, so nothing spoils it.
import { element } from "../shared/nodes.js";

const FALL_MS = 1100; // for all the ordinary dice together
const EDGE_MS = 550;
const OUTCOME_MS = 1050;
const stage = document.getElementById("roll");
const waiting = [];
let showing = null;
let skip = () => {};

export const wanted = () => !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
export const over = () => showing;
const node = (tag, className, ...children) => element(tag, { className }, ...children);

function side(cause) {
  const dice = [...cause.querySelectorAll(".die")].map((die) => {
    const blank = node("span", "die");
    blank.classList.toggle("special", die.matches(".special"));
    Object.assign(blank.dataset, { to: die.textContent, as: die.className });
    return blank;
  });
  const name = node("b", "", cause.querySelector("b").textContent);
  const row = node("span", "dice", ...dice);
  row.classList.toggle("many", dice.length > 14);
  return node("span", cause.className, name, row);
}

function land(die) {
  die.className = die.dataset.as;
  die.dataset.face = die.dataset.to;
}

function show(entry) {
  const title = node("span", "challenge", entry.querySelector(".caption").textContent);
  const outcome = node("span", `outcome ${entry.dataset.tone ?? ""}`);
  const parts = [title, ...[...entry.querySelectorAll(".cause")].map(side).reverse(), outcome];
  stage.append(...parts);
  stage.hidden = false;
  const [plain, edge] = [".die:not(.special)", ".die.special"].map((kind) => [...stage.querySelectorAll(kind)]);
  const landed = FALL_MS + (edge.length ? EDGE_MS : 0);
  const tell = () => outcome.append(node("b", "", entry.querySelector(".line").textContent), node("small", "", entry.querySelector(".detail")?.textContent ?? ""));
  return new Promise((done) => {
    const timers = [
      ...plain.map((die, i) => setTimeout(land, 300 + ((FALL_MS - 400) * (i + 1)) / plain.length, die)),
      ...edge.map((die, i) => setTimeout(land, FALL_MS + ((EDGE_MS - 100) * (i + 1)) / edge.length, die)),
      setTimeout(tell, landed),
      setTimeout(() => skip(), FALL_MS + EDGE_MS + OUTCOME_MS),
    ];
    skip = () => {
      timers.forEach(clearTimeout);
      for (const part of parts) part.remove();
      stage.hidden = true;
      done();
    };
  });
}

/** Calls `take` in order of arrival, after showing the roll that `rollOf` finds, if any. */
export function inTurn(rollOf, take) {
  if (showing) return void waiting.push([rollOf, take]);
  const entry = wanted() && rollOf();
  if (!entry) return take();
  showing = show(entry).then(() => {
    showing = null;
    take();
    for (const next of waiting.splice(0)) inTurn(...next);
  });
}

stage.addEventListener("click", () => skip());
document.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
document.addEventListener("visibilitychange", () => skip());
