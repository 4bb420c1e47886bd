// Small helps for every page.
import { ignoreStrangers } from "./sending/answers.js";
import "./shared/downloads.js";
import "./forms/heights.js";
import { changed } from "./shared/nodes.js";
import "./recording/player.js";
import { say } from "./shared/messages.js";
import { notify } from "./alerts/notify.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function localTimes(within = document) {
  for (const time of within.querySelectorAll("time")) time.textContent = WHEN.format(new Date(time.dateTime));
}

function copyByCommand(text) {
  const give = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", give);
  document.execCommand("copy");
  document.removeEventListener("copy", give);
}

async function copy(button) {
  const fields = [...button.closest(".link, [data-kept]").querySelectorAll("input:not([type=hidden], [type=radio], [type=checkbox]), textarea")];
  const text = fields.map((field) => field.value).filter(Boolean).join("\n\n");
  fields[0].select();
  // The clipboard API exists only on https and localhost; a home network is neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => copyByCommand(text));
  else copyByCommand(text);
  button.textContent = say("copied");
  setTimeout(() => (button.textContent = say("copy")), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-print]")) document.fonts.ready.then(() => print()); // see booklet.js
  if (target.matches("[data-example]")) {
    const field = target.closest(".field").querySelector("input, textarea");
    field.value = target.textContent;
    field.focus();
    changed(field);
  }
});

document.addEventListener("htmx:beforeOnLoad", ignoreStrangers);

const waitingFor = () => Number(document.querySelector("[data-waiting]")?.dataset.waiting ?? 0);
let waiting = waitingFor();
document.addEventListener("htmx:afterSettle", () => {
  localTimes();
  if (waitingFor() > waiting) notify("Wayside", say("move-somewhere"), "home");
  waiting = waitingFor();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.body.dispatchEvent(new Event("wake"));
});
localTimes();
