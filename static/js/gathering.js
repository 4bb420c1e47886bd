// Keeps a gathering's pages up to date, and takes each phone to its table.
import { morphChildren } from "./live/morph.js";
import { ask } from "./sending/answers.js";
import { load, save } from "./shared/store.js";

const POLL_MS = 2500;
const LINGER_MS = 1500; // long enough to read the table's number
const CALLED = "called";

/** Once for each table, so that a guest can come back to an earlier page and stay there. */
function answerCall() {
  const link = document.querySelector("a[data-go]");
  const lapsed = link?.dataset.until < Date.now() / 1000;
  if (!link || lapsed || document.hidden || load(CALLED) === link.dataset.go) return;
  save(CALLED, link.dataset.go);
  setTimeout(() => location.assign(link.href), LINGER_MS);
}

async function poll(region) {
  const answer = document.hidden ? null : await ask(region.dataset.poll);
  if (answer?.status === 204) return;
  if ([403, 404].includes(answer?.status)) {
    // The page says why. A story's page is not the gathering's, and stays.
    if (region.dataset.poll === location.pathname) location.replace(location.pathname);
    return;
  }
  if (answer?.ok) {
    const next = document.createElement("template");
    next.innerHTML = answer.text;
    morphChildren(region, next.content);
  }
  const seconds = region.querySelector("[data-seconds]")?.dataset.seconds;
  setTimeout(poll, seconds ? 1000 * seconds : POLL_MS, region);
}

const atTable = document.querySelector(".bulletin")?.dataset.session;
if (atTable && !document.querySelector("a[data-go]")) save(CALLED, atTable);
for (const region of document.querySelectorAll("[data-poll]")) setTimeout(poll, POLL_MS, region);
new MutationObserver(answerCall).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-go"] });
document.addEventListener("visibilitychange", answerCall);
answerCall();
