// The sends that wait for an answer, shared by a seat's tabs, and what each answer does to the words.
//
// A send never changes once it may have arrived, so the server can tell a repeat by its key.
// Talk leaves its field at once. Other words stay there, and are taken out when they are accepted.
import * as drafts from "./drafts.js";
import * as files from "./files.js";
import * as held from "./held.js";
import { isTyped, textFields } from "../live/morph.js";
import { load, save, watch } from "../shared/store.js";
import { besides, isReworded, stillHolds } from "./typed-since.js";

const KEY = `outbox:${document.querySelector("main").dataset.url}`;
const STAMPS = ["key", "csrfmiddlewaretoken"];
const ids = new WeakMap(); // a chosen File → its id, so that two presses send one file

export const all = () => load(KEY) ?? [];
export const whenChangedElsewhere = (then) => watch(KEY, then);
export const filesOf = (send) => send.files ?? [];
export const attached = () => all().flatMap(filesOf);
export const valueOf = (send, name) => (new URLSearchParams(send.body).get(name) ?? "").replaceAll("\r\n", "\n");
const put = (sends) => save(KEY, sends.length ? sends : null);
const from = (draft) => all().filter((send) => draft && send.draft === draft && !send.cleared);
const fieldsOf = (send) => send.fields ?? (send.talk ? ["text"] : Object.keys(drafts.read(send.draft)?.typed ?? {}));
const meaning = (send) => JSON.stringify([send.url, filesOf(send).map(({ id }) => id), ...[...new URLSearchParams(send.body)].filter(([name]) => !STAMPS.includes(name)).map(([name, value]) => [name, value.trim()])]);

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID is missing on plain http
export const holdsAny = (draft) => from(draft).length > 0;
export const holdsAll = (draft) => from(draft).some((send) =>
  Object.entries(drafts.read(draft)?.typed ?? {}).every(([name, words]) => words.trim() === valueOf(send, name).trim()));

export const eraseSpareFiles = () => files.keepOnly(() => [...attached(), ...Object.values(held.all())].map(({ id }) => id));

/** The files that are chosen in a form, and the one that its draft holds. */
function filesIn(form) {
  const chosen = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files].map((file) => {
    if (!ids.has(file)) ids.set(file, newKey());
    files.keep(ids.get(file), file);
    return { id: ids.get(file), field: input.name, name: file.name, type: file.type, parts: 1 };
  }));
  const own = held.all()[form.dataset.draft];
  return own?.parts && form.elements[own.field] ? [...chosen, own] : chosen;
}

export function make(form, button, after) {
  const id = newKey();
  const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => !(value instanceof File)));
  if (button?.name) body.append(button.name, button.value);
  body.set("key", id);
  const typed = textFields(form).filter(isTyped);
  const names = (fields) => fields.map((field) => field.name);
  const send = { id, url: form.getAttribute("action"), body: body.toString(), after, fields: names(typed), files: filesIn(form), at: Date.now() };
  const { draft } = form.dataset;
  if (form.matches("[data-talk]")) return { ...send, talk: form.elements.text.value, from: draft };
  // A field that came filled holds one text, which each send replaces. Any other is added to.
  return { ...send, draft, replacing: names(typed.filter((field) => field.defaultValue)), repeats: from(draft).map((earlier) => earlier.id) };
}

/** Unless the very same is already waiting. */
export function add(send) {
  const last = all().findLast((other) => other.url === send.url && other.draft === send.draft);
  const isNew = send.talk || !last || meaning(last) !== meaning(send);
  if (isNew) put([...all(), send]);
  return isNew;
}

export function markLate() {
  if (all().some((send) => !send.late)) put(all().map((send) => ({ ...send, late: true })));
}

/** A player who has cleared the sent words away is typing new ones, however alike. */
export function noteCleared(draft) {
  const words = drafts.read(draft)?.typed ?? {};
  const isCleared = (send) => send.fields?.length && !send.fields.some((name) => stillHolds(words[name] ?? "", valueOf(send, name)));
  const cleared = from(draft).filter(isCleared).map((send) => send.id);
  if (cleared.length) put(all().map((send) => (cleared.includes(send.id) ? { ...send, cleared: true } : send)));
}

const addedTo = (send) => fieldsOf(send).filter((name) => !send.replacing?.includes(name));
const rewords = (send, words) => addedTo(send).some((name) => isReworded(words(name), valueOf(send, name)));

/** A later send from the same form, less what has now arrived. One that rewords that is not sent. */
function following(send, later) {
  if (!later.repeats?.includes(send.id)) return [later];
  if (rewords(send, (name) => valueOf(later, name))) return [];
  const body = new URLSearchParams(later.body);
  for (const name of addedTo(send)) body.set(name, besides(valueOf(later, name), valueOf(send, name)));
  const unsent = filesOf(later).filter(({ id }) => !filesOf(send).some((file) => file.id === id));
  return [{ ...later, body: body.toString(), fields: later.fields.filter((name) => body.get(name).trim()), files: unsent }];
}

/** Returns the draft that was sent, and whether its field now holds those words reworded. */
export function accept(send) {
  const draft = drafts.read(send.draft);
  const sent = { typed: Object.fromEntries(fieldsOf(send).map((name) => [name, valueOf(send, name)])), picked: draft?.picked ?? {}, thread: draft?.thread };
  put(all().filter((other) => other.id !== send.id).flatMap((later) => following(send, later)));
  for (const { id } of filesOf(send)) held.release(id);
  if (!draft || send.cleared) return { sent };
  const reworded = rewords(send, (name) => draft.typed[name] ?? "");
  const left = Object.entries(draft.typed)
    .filter(([name, words]) => words.trim() !== valueOf(send, name).trim())
    .map(([name, words]) => [name, addedTo(send).includes(name) ? besides(words, valueOf(send, name)) : words]);
  drafts.write(send.draft, { ...draft, typed: Object.fromEntries(left) });
  return { sent, reworded };
}

/** Its words go back into a draft, unless they are still there. */
export function refuse(send, name) {
  const draft = drafts.read(name) ?? { typed: {}, picked: send.talk && valueOf(send, "to") ? { to: valueOf(send, "to") } : {} };
  const gone = fieldsOf(send).filter((field) => send.talk || send.cleared || !stillHolds(draft.typed[field] ?? "", valueOf(send, field)));
  put(all().filter((other) => other.id !== send.id));
  for (const field of gone) draft.typed[field] = [valueOf(send, field), draft.typed[field]].filter(Boolean).join("\n");
  if (name && gone.length) drafts.write(name, draft);
}
