// One press plays what a returning player has missed.
import * as listening from "./listening.js";
import { say } from "../shared/messages.js";
import { element } from "../shared/nodes.js";

const MOST_PAGES = 200;

/** Adds the button to the `mark` where they stopped reading, after entry `read`, if anything since was recorded. */
export function offer(mark, story, read) {
  const since = () => [...story.log.querySelectorAll("[data-entry]")].filter((entry) => Number(entry.dataset.entry) > read);
  if (!since().some((entry) => entry.querySelector(".recording") && !entry.matches(".withdrawn"))) return;
  const button = element("button", { type: "button", textContent: say("play-missed") });
  button.dataset.playMissed = "";
  // The mark was placed among the latest pages, and they may have missed more.
  button.onclick = () => listening.start(button, story.reachBack(read, MOST_PAGES).then(since));
  mark.classList.add("missed");
  mark.append(element("p", {}, button));
}
