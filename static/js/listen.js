// The book's Listen button, which shows once there is something to hear.
import { whenVoicesCome } from "./recording/device-voice.js";
import * as listening from "./recording/listening.js";

const button = document.querySelector("[data-listen]");
const entries = [...document.querySelectorAll(".book [data-entry]")];
const offer = () => (button.hidden = !listening.canBeHeard(entries));

// A link to a passage starts there.
button.addEventListener("click", () => listening.start(button, entries.slice(Math.max(0, entries.indexOf(document.querySelector(":target"))))));
whenVoicesCome(offer);
offer();
