// The bytes of files that wait to be sent, in IndexedDB. If that is full or forbidden, they last as long as the page.
// A file is stored in numbered parts, since a recording grows. Elsewhere it is just { id, name, type, parts }.
const SEAT = document.querySelector("main").dataset.url;
const STORE = "parts";
const here = new Map(); // id → a promise of each part's bytes, for the files that this page stored
const writes = new Map(); // id → a promise that its latest part is written

const within = (...key) => IDBKeyRange.bound(key, [...key, []]); // an array sorts after any other key

const answer = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Opens the database each time, since iOS closes it under a page that sleeps. Null if it fails. */
async function transact(mode, act) {
  try {
    const opening = indexedDB.open("wayside-files");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await answer(opening);
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    database.close(); // once the transaction is over
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } catch {
    return null;
  }
}

/** Adds a part. As plain bytes, since Safari's private windows store no Blob. */
export function append(id, blob) {
  const parts = here.get(id) ?? [];
  const bytes = blob.arrayBuffer().catch(() => null);
  const key = [SEAT, id, parts.length];
  here.set(id, [...parts, bytes]);
  writes.set(id, Promise.all([bytes, writes.get(id)]).then(([part]) => transact("readwrite", (store) => store.put(part, key))));
  return writes.get(id);
}

/** A file that comes in one piece. */
export const keep = (id, file) => writes.get(id) ?? append(id, file);

/** The whole File, or null. */
export async function read({ id, name, type, parts }) {
  await writes.get(id);
  const stored = here.has(id) ? await Promise.all(here.get(id)) : await transact("readonly", (store) => store.getAll(within(SEAT, id)));
  const wanted = stored?.slice(0, parts).filter(Boolean) ?? [];
  return wanted.length === parts ? new File(wanted, name, { type }) : null;
}

/** Erases this seat's files, except those whose ids `needed()` gives. */
export async function keepOnly(needed) {
  await Promise.all(writes.values());
  const keys = (await transact("readonly", (store) => store.getAllKeys(within(SEAT)))) ?? [];
  const kept = needed();
  for (const id of new Set([...here.keys(), ...keys.map((key) => key[1])])) {
    if (kept.includes(id)) continue;
    here.delete(id);
    writes.delete(id);
    transact("readwrite", (store) => store.delete(within(SEAT, id)));
  }
}
