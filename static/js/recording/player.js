// Plays the page's recordings, one at a time. Each is a `.recording`, whose own `audio` serves without scripts.
// The sound comes from one element outside the page. So no redrawing interrupts it, and iOS,
// which wants a press for each element, lets it go on from one recording to the next.
import { say } from "../shared/messages.js";
import { local } from "../shared/nodes.js";

const audio = new Audio();
const slider = local("input", { type: "range", min: 0, step: 1, ariaLabel: say("place-in-recording") });
const elapsed = local("span", { className: "elapsed" });
const failure = local("span", { className: "warning", role: "alert", textContent: say("unplayable") });
let now = null; // { box, address, then }

export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
const addressOf = (box) => box.querySelector("audio").src;

function mark(box, state) {
  const button = box.querySelector("[data-play]");
  if (state) box.dataset.at = state;
  else delete box.dataset.at;
  button.setAttribute("aria-pressed", state === "playing");
}

function draw() {
  if (!now) return;
  mark(now.box, audio.paused ? "paused" : "playing");
  if (slider.parentNode !== now.box) now.box.append(slider, elapsed);
  slider.max = Math.ceil(now.box.dataset.milliseconds / 1000);
  slider.value = audio.currentTime;
  slider.setAttribute("aria-valuetext", (elapsed.textContent = clock(audio.currentTime)));
}

function end(outcome) {
  if (!now) return;
  const { box, then } = now;
  now = null;
  if (document.activeElement === slider) box.querySelector("[data-play]").focus({ preventScroll: true });
  for (const node of [slider, elapsed]) node.remove();
  mark(box, "");
  audio.removeAttribute("src");
  audio.load();
  if (outcome === "failed") box.append(failure);
  then(outcome);
}

export const stop = () => end("stopped");
export const pause = () => audio.pause();
export const isPaused = () => audio.paused;
export const whenPausedOrResumed = (then) => ["play", "pause"].forEach((type) => audio.addEventListener(type, then));

/** A failure comes as an event. A play that the browser forbids stays paused, for a press. */
export const resume = () => audio.play().catch(draw);

/** Call during a press, if the first recording is to start later. */
export const unlock = () => now || audio.load();

/** `then` hears how it ended: "ended", "failed", "gone" from the page, or "stopped". */
export function play(box, then = () => {}) {
  stop();
  failure.remove();
  now = { box, address: addressOf(box), then };
  audio.src = now.address;
  resume();
  draw();
}

/** After the page has changed. A recording that was struck or removed falls silent. */
export function settle() {
  if (!now) return;
  const box = [...document.querySelectorAll(".recording")].find((each) => addressOf(each) === now.address);
  if (!box) return end("gone");
  now.box = box;
  draw();
}

for (const type of ["play", "pause", "timeupdate"]) audio.addEventListener(type, draw);
audio.addEventListener("ended", () => end("ended"));
audio.addEventListener("error", () => end("failed"));
slider.addEventListener("input", () => (audio.currentTime = slider.value));
document.addEventListener("htmx:afterSettle", settle);
document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-play]")?.parentNode;
  if (!box) return;
  if (box !== now?.box) {
    document.dispatchEvent(new Event("hush"));
    play(box);
  } else if (audio.paused) resume();
  else pause();
});
// Whatever else is about to sound, or to listen, asks for quiet.
document.addEventListener("hush", stop);
document.documentElement.classList.add("can-play");
