// Puts a draft on show when the form that it was typed in has gone.
import * as dialog from "../forms/dialog.js";
import { say } from "../shared/messages.js";
import { isTyped, textFields } from "../live/morph.js";
import { reveal } from "../forms/move-card.js";
import { changed, element } from "../shared/nodes.js";
import * as origins from "./origins.js";

/** In a kept form's own story: the open form for the same move, or else the leading one if a passage can go on there. */
function successor(kept) {
  const [move] = kept.dataset.draft.split(":");
  const leading = kept.elements.text && !dialog.correctionOf(kept.dataset.draft) && document.querySelector(".lead:not([data-kept]) > [data-move] textarea[name=text]");
  const forms = [...document.querySelectorAll(`form[data-move="${move}"]`), leading?.form];
  return forms.find((form) => form && form.dataset.thread === kept.dataset.thread);
}

export const canReuse = (kept) => Boolean(successor(kept) ?? dialog.correctionOf(kept.dataset.draft));

function discard(kept) {
  for (const field of textFields(kept)) field.value = field.defaultValue;
  changed(textFields(kept)[0]);
  kept.closest("[data-kept]").remove();
}

/** What is kept is nowhere else, so discarding it takes a second press. */
export function askedTwice(button) {
  if (button.matches(".danger")) return true;
  Object.assign(button, { className: "danger", textContent: say("discard-for-good") });
  return false;
}

function reuse(kept) {
  const form = successor(kept);
  if (!form) return dialog.open(dialog.correctionOf(kept.dataset.draft));
  for (const old of textFields(kept).filter(isTyped)) {
    const field = form.elements[old.name];
    if (!field) continue;
    field.value = isTyped(field) ? `${field.value} ${old.value}` : old.value;
    old.value = old.defaultValue;
    origins.carry(old, field);
    [field, old].forEach(changed);
    reveal(field);
  }
  if (!textFields(kept).some(isTyped)) discard(kept);
}

function mark(offer, form) {
  offer.removeAttribute("id");
  offer.dataset.local = offer.dataset.kept = "";
  const button = (words, more) => element("button", { type: "button", ...more }, words);
  const copy = button(say("copy"));
  copy.dataset.copy = "";
  const drop = button(say("discard"));
  drop.onclick = () => {
    if (askedTwice(drop)) discard(form);
  };
  form.prepend(element("p", { className: "hint" }, dialog.correctionOf(form.dataset.draft) ? say("uncorrected") : say("kept")));
  form.append(element("p", { className: "row" },
    button(say("reuse"), { className: "reuse", onclick: () => reuse(form) }), copy, drop));
  form.onsubmit = (event) => event.preventDefault();
}

/** A withdrawn offer's fields stay where they are, so that typing goes on. */
export function inPlace(offer, form) {
  const typed = textFields(form).filter(isTyped);
  if (!typed.length) return;
  for (const part of [...form.children, ...offer.querySelectorAll(".examples, .questions, .hint, summary small")]) {
    if (!typed.some((field) => part.contains(field))) part.remove();
  }
  for (const part of form.querySelectorAll(".step > *, [data-next-example]")) {
    if (!typed.some((field) => part.contains(field))) part.remove();
  }
  form.classList.remove("stepped");
  for (const name of ["id", "data-move", "data-post", "action", "aria-busy"]) form.removeAttribute(name);
  offer.classList.remove("first", "tabbed", "aside");
  offer.removeAttribute("data-at");
  offer.open = true;
  mark(offer, form);
}

/** An empty form for a draft's words. */
export function anew(name, draft) {
  const fields = Object.keys(draft.typed).filter((field) => draft.typed[field].trim()).map((field) => element("textarea", { name: field, dir: "auto" }));
  for (const field of fields) field.setAttribute("aria-label", say("unsent-words"));
  const form = element("form", { className: "stack" }, ...fields);
  form.dataset.draft = name;
  if (draft.thread) form.dataset.thread = draft.thread;
  const offer = element("div", { className: "offer" }, form);
  mark(offer, form);
  document.getElementById("offers").append(offer);
}
