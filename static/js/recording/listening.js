// Plays entries through, following them on the page: recordings as they were told, and typed words in the device's voice.
import * as deviceVoice from "./device-voice.js";
import * as player from "./player.js";

const TYPED = "h2, .line, .prose > p, .gloss";
const bar = document.getElementById("listening-bar").content.firstElementChild;
const pauseButton = bar.querySelector("[data-pause]");
let ids = []; // of the entries, which a frame may replace meanwhile
let at = 0;
let parts = []; // what is left of this entry: a recording, or a node with words
let reading = null; // the words that the device's voice has been given
let paused = false;
let opener;

const voiceOf = (node) => deviceVoice.voiceFor(node.closest("[lang]").lang);
const isRecording = (part) => part?.matches(".recording");

function partsOf(entry) {
  if (!entry || entry.matches(".withdrawn, .as-aside")) return [];
  const recording = entry.querySelector(".recording");
  const typed = voiceOf(entry) ? [...entry.querySelectorAll(recording ? "h2" : TYPED)] : [];
  return recording ? [...typed, recording] : typed;
}

export const canBeHeard = (entries) => entries.some((entry) => partsOf(entry).length);

function showPaused(state) {
  paused = state;
  pauseButton.setAttribute("aria-pressed", paused);
}

/** The view follows, unless its reader has scrolled away or is typing. */
function follow(entry, part) {
  const before = document.querySelector("[data-sounding]");
  const { top, bottom } = before?.getBoundingClientRect() ?? {};
  const away = bottom < 0 || top > innerHeight || document.activeElement.matches("textarea, [type=text]");
  before?.removeAttribute("data-sounding");
  entry?.setAttribute("data-sounding", "");
  if (!away) (isRecording(part) ? entry : part)?.scrollIntoView({ block: "nearest" });
}

function silence() {
  reading = null;
  deviceVoice.stop();
  player.stop();
}

function stop() {
  if (bar.hidden) return;
  silence();
  [ids, parts] = [[], []];
  follow(null);
  if (bar.contains(document.activeElement)) opener.focus({ preventScroll: true });
  bar.hidden = true;
}

function sound() {
  silence();
  showPaused(false);
  const [part] = parts;
  follow(document.getElementById(ids[at]), part);
  if (isRecording(part)) return player.play(part, (outcome) => outcome === "stopped" || next());
  reading = part.textContent;
  deviceVoice.read(reading, voiceOf(part), next);
}

/** To the nearest entry that has something to hear, from `from` on in the direction `by`. */
function go(from, by = 1) {
  for (let place = from; place in ids; place += by) {
    const found = partsOf(document.getElementById(ids[place]));
    if (!found.length) continue;
    [at, parts] = [place, found];
    return sound();
  }
  return by > 0 ? stop() : go(at);
}

function next() {
  parts = parts.slice(1).filter((part) => part.isConnected);
  if (parts.length) sound();
  else go(at + 1);
}

// Android can't pause its voice, so that begins its paragraph again.
function togglePause() {
  if (isRecording(parts[0])) return paused ? player.resume() : player.pause();
  if (paused) return sound();
  deviceVoice.stop();
  showPaused(true);
}

/** Call during a press on `button`. `entries` may be a promise. */
export async function start(button, entries) {
  document.dispatchEvent(new Event("hush"));
  const voice = voiceOf(document.querySelector(".book, [data-log=story] > [data-entry]"));
  player.unlock();
  deviceVoice.unlock(voice);
  ids = (await entries).map((entry) => entry.id);
  opener = button;
  bar.querySelector("[data-voiceless]").hidden = Boolean(voice);
  bar.hidden = false;
  pauseButton.focus({ preventScroll: true });
  go(0);
}

/** After a frame. Words that have been struck or corrected are not read on. */
export function settle() {
  player.settle();
  if (reading === null || (parts[0].isConnected && parts[0].textContent === reading)) return;
  if (paused) stop();
  else go(at);
}

document.querySelector("main").append(bar);
player.whenPausedOrResumed(() => isRecording(parts[0]) && showPaused(player.isPaused()));
document.addEventListener("hush", stop);
bar.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
bar.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button === pauseButton) togglePause();
  else if (button?.dataset.skip) go(at + Number(button.dataset.skip), Number(button.dataset.skip));
  else if (button) stop();
});
