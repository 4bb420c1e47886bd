// A choice that a player has tapped, or is typing toward, stays theirs when the form's default moves.
// If it closes, nothing takes its place: they are told, and must pick again.
import { say } from "../shared/messages.js";
import { local } from "../shared/nodes.js";

const chosen = new WeakMap(); // form → the value of each group of radios, by its name
const radios = (form) => [...form.querySelectorAll("[type=radio]")];

export const made = (form) => chosen.get(form) ?? {};

function hold(form, name, value) {
  const group = radios(form).filter((radio) => radio.name === name);
  const mine = group.find((radio) => radio.value === value && !radio.disabled);
  for (const radio of group) radio.checked = radio === mine;
  const around = group[0]?.closest("fieldset");
  const warning = around?.querySelector(":scope > .warning[data-local]");
  if (mine) warning?.remove();
  else if (around && !warning) {
    const added = local("p", { className: "warning", textContent: say("choice-closed") });
    added.setAttribute("role", "alert");
    around.append(added);
  }
}

function keep(form, values) {
  chosen.set(form, values);
  for (const [name, value] of Object.entries(values)) hold(form, name, value);
}

/** From a draft. */
export function restore(form, picked) {
  const names = new Set(radios(form).map((radio) => radio.name));
  keep(form, Object.fromEntries(Object.entries(picked).filter(([name]) => names.has(name))));
}

/** After each frame. */
export function settle() {
  for (const form of document.forms) if (chosen.has(form)) keep(form, made(form));
}

// A tap on the radio that is already picked fires no input.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-post] [type=radio]")) keep(target.form, { ...made(target.form), [target.name]: target.value });
});
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-post] :is(textarea, [type=text])") || !target.value.trim()) return;
  const shown = radios(target.form).filter((radio) => radio.checked).map((radio) => [radio.name, radio.value]);
  chosen.set(target.form, { ...Object.fromEntries(shown), ...made(target.form) });
});
document.addEventListener("reset", ({ target }) => {
  chosen.delete(target);
  for (const warning of target.querySelectorAll(".warning[data-local]")) warning.remove();
});
