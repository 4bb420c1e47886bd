// Unsent words, kept per seat and per prompt until the server has accepted them.
// The stored draft is the truth. Its form shows it, in every tab.
import * as choices from "../forms/choices.js";
import { fit } from "../forms/heights.js";
import * as kept from "./kept.js";
import { isTyped, textFields } from "../live/morph.js";
import * as origins from "./origins.js";
import { tableOf } from "../shared/addresses.js";
import { load, save, watch } from "../shared/store.js";

const KEY = `drafts:${document.querySelector("main").dataset.url}`;
export const all = () => load(KEY) ?? {};
const showing = new WeakMap(); // form → the draft that its fields hold, as JSON
const forms = () => [...document.querySelectorAll("form[data-draft]")];

export const read = (name) => all()[name];
export const whenChangedElsewhere = (then) => watch(KEY, then);

export function write(name, draft) {
  origins.follow(name, read(name)?.typed, draft?.typed);
  const drafts = { ...all(), [name]: draft };
  if (!Object.values(draft?.typed ?? {}).some((words) => words.trim())) delete drafts[name];
  save(KEY, Object.keys(drafts).length ? drafts : null);
}

export function remember(form) {
  const name = form?.dataset.draft;
  if (!name) return;
  const changed = textFields(form).filter((field) => field.value !== field.defaultValue);
  // A required tick is a confirmation, and must be given afresh.
  const picked = [...form.querySelectorAll("[type=radio]:checked, [type=checkbox]:checked:not([required]), select")];
  const values = (fields) => Object.fromEntries(fields.map((field) => [field.name, field.value]));
  write(name, { typed: values(changed), picked: { ...choices.made(form), ...values(picked) }, thread: form.dataset.thread });
  showing.set(form, JSON.stringify(read(name)));
}

function setWords(field, words) {
  const cut = field.value.length - words.length;
  // When only its start goes, the caret stays among the words that are being typed.
  if (cut > 0 && field.value.endsWith(words)) field.setRangeText("", 0, cut, "preserve");
  else if (field.value !== words) field.value = words;
  fit(field);
}

function pick(select, value) {
  if (select.value === value) return;
  select.value = value;
  select.dispatchEvent(new Event("change"));
}

function fill(form, draft) {
  if (draft) form.closest("details")?.setAttribute("open", "");
  for (const field of textFields(form)) setWords(field, draft?.typed[field.name] ?? field.defaultValue);
  for (const field of draft ? form.elements : []) {
    if (field.matches("select")) pick(field, draft.picked[field.name] ?? field.value);
    else if (field.matches("[type=checkbox]") && draft.picked[field.name] === field.value) field.checked = true;
  }
  if (draft) choices.restore(form, draft.picked);
  if (!draft) form.closest("[data-kept]")?.remove();
}

/** An offer has been withdrawn. If it holds words that are not on their way, they stay on show. */
export function keepIfTyped(offer, outbox) {
  const form = offer.matches?.(".offer") && offer.querySelector("form");
  if (form && read(form.dataset.draft) && !outbox.holdsAll(form.dataset.draft)) kept.inPlace(offer, form);
}

/** Put every draft into its form, or on show if that form is gone. */
export function reconcile(outbox) {
  for (const [name, draft] of Object.entries(all())) {
    const its = forms().filter((form) => form.dataset.draft === name);
    if (its.length > 1) for (const form of its) form.closest("[data-kept]")?.remove();
    if (!its.length && !outbox.holdsAll(name)) kept.anew(name, draft);
  }
  const drafts = all();
  for (const form of forms()) {
    const draft = drafts[form.dataset.draft];
    if (JSON.stringify(draft) !== showing.get(form)) fill(form, draft);
    showing.set(form, JSON.stringify(draft));
  }
  for (const button of document.querySelectorAll(".reuse")) button.hidden = !kept.canReuse(button.form) || outbox.holdsAny(button.form.dataset.draft);
}

// The words of the last move are held for as long as this tab lives, in case it is taken back.
const LAST = `wayside:last:${tableOf(document.querySelector("main").dataset.url)}`;

/** The move was logged between the sequence numbers `after` and `upto`. */
export function retire(name, draft, after, upto) {
  try {
    sessionStorage.setItem(LAST, JSON.stringify({ key: KEY, name, draft, after, upto }));
  } catch {
    // Without storage the words are still in the log, crossed out.
  }
}

/** The move logged at `first`, if this tab made it: its seat, and its draft with that draft's name. It is given once. */
export function lastMove(first) {
  try {
    const { key, name, draft, after, upto } = JSON.parse(sessionStorage.getItem(LAST));
    sessionStorage.removeItem(LAST);
    return first > after && first <= (upto ?? first) ? { seat: key.replace("drafts:", ""), name, draft } : null;
  } catch {
    return null;
  }
}

/** That move was taken back. `amended` has its fields that were corrected or struck. */
export function revive({ seat, name, draft }, first, amended) {
  const key = `drafts:${seat}`;
  const typed = Object.entries({ ...draft.typed, ...amended }).filter(([, words]) => words);
  if (!typed.length || load(key)?.[name]) return; // newer words are being typed there
  save(key, { ...load(key), [name]: { ...draft, typed: Object.fromEntries(typed) } });
  origins.note(seat, name, typed.map(([field]) => field), first);
}

document.addEventListener("input", ({ target }) => remember(target.form));
// Whatever was typed before this script came.
for (const form of forms()) if (textFields(form).some(isTyped) && !read(form.dataset.draft)) remember(form);
