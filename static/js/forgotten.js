// The server has forgotten this player, so their drafts and unsent recordings go too.
import { HOME } from "./shared/addresses.js";

for (const key of Object.keys(localStorage)) if (key.startsWith("wayside:")) localStorage.removeItem(key);
indexedDB.deleteDatabase("wayside-files");
navigator.serviceWorker?.getRegistration(HOME).then((worker) => worker?.unregister());
