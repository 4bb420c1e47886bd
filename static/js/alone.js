// Alone with stand-ins, their move can pass the turn to another of this player's seats.
import { isToldAloud, isTyped, textFields } from "./live/morph.js";
import { tableOf } from "./shared/addresses.js";
import { save } from "./shared/store.js";

const GRACE_MS = 1200; // after the player's own move, its answer takes the page there first
const main = document.querySelector("main");
const card = document.getElementById("move");
let timer;

function goOn(after) {
  const next = document.querySelector(".switch[data-follow] .due:not([aria-current])");
  if (!next || card.querySelector("[data-due]") || isToldAloud(card) || textFields(card).some(isTyped)) return;
  save(`followed:${tableOf(main.dataset.url)}`, after); // as table.js does, to show what is new
  location.replace(next.href);
}

new MutationObserver(([{ oldValue }]) => {
  if (oldValue === main.dataset.sequence) return;
  clearTimeout(timer);
  timer = setTimeout(goOn, GRACE_MS, Number(oldValue));
}).observe(main, { attributeFilter: ["data-sequence"], attributeOldValue: true });
addEventListener("beforeunload", () => clearTimeout(timer));
