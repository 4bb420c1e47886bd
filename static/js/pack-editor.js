// The pack editor. What is typed stays in this browser until the server has saved it.
import { fit } from "./forms/heights.js";
import { changed } from "./shared/nodes.js";
import { load, save } from "./shared/store.js";

const pack = document.querySelector("[data-editing]").dataset.editing;
const keyOf = (name) => `pack-draft:${pack}:${name}`;

// Words that were typed after the form was sent, as in another tab, have not been saved.
const saved = new URLSearchParams(location.search).get("saved");
if (saved && load(keyOf(saved))?.sent) save(keyOf(saved), null);

function keepDraft(form) {
  const key = keyOf(form.dataset.packDraft);
  const fields = [...form.querySelectorAll("textarea, [type=text]")];
  const edited = () => fields.filter((field) => field.value !== field.defaultValue);
  // A refused form comes back with its words as the defaults, though they are not saved.
  const refused = document.querySelector("[data-refusal]");

  function remember(sent) {
    const typed = (refused ? fields : edited()).map((field) => [field.name, field.value]);
    save(key, typed.length ? { typed: Object.fromEntries(typed), sent } : null);
  }

  function restore({ typed }) {
    for (const field of fields) field.value = typed[field.name] ?? field.value;
    for (const field of edited()) field.closest("details")?.setAttribute("open", "");
    fields.forEach(fit);
    const notice = document.querySelector("[data-restored]");
    notice.hidden = !edited().length;
    notice.querySelector("button").addEventListener("click", () => {
      form.reset();
      save(key, null);
      notice.hidden = true;
    });
  }

  if (load(key) && !edited().length) restore(load(key));
  remember(false);
  form.addEventListener("input", () => remember(false));
  form.addEventListener("submit", () => remember(true));
}

function offerBlanks(form) {
  let box = form.querySelector("textarea");
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea")) box = target;
  });
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-blank]")) return;
    box.setRangeText(target.textContent, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    changed(box);
  });
}

for (const form of document.querySelectorAll("[data-pack-draft]")) {
  keepDraft(form);
  offerBlanks(form);
}
