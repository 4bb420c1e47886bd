// A file that belongs to a draft, such as a recording. Like its words, it stays until it is accepted.
// Each is a file of files.js, with the `field` that it is sent as.
import { load, save, watch } from "../shared/store.js";

const KEY = `held:${document.querySelector("main").dataset.url}`;

/** By the name of their draft. */
export const all = () => load(KEY) ?? {};
export const whenChangedElsewhere = (then) => watch(KEY, then);
export const draftOf = (id) => Object.keys(all()).find((draft) => all()[draft].id === id);

function put(entries) {
  save(KEY, entries.length ? Object.fromEntries(entries) : null);
}

const without = (id) => Object.entries(all()).filter(([, file]) => file.id !== id);

/** A file that another draft holds moves to this one. */
export const hold = (draft, file) => put([...without(file.id), [draft, file]]);
export const release = (id) => put(without(id));

/** For a draft of any of this browser's seats, unless that holds a file already. */
export const offer = (seat, draft, file) => save(`held:${seat}`, { [draft]: file, ...load(`held:${seat}`) });

export function update(id, changes) {
  const draft = draftOf(id);
  if (draft) hold(draft, { ...all()[draft], ...changes });
}
