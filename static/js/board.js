// A board asks every few seconds for what has changed.
import { morph } from "./live/morph.js";
import { ask } from "./sending/answers.js";

const board = document.querySelector("[data-board-version]");

/** Each tile's passage gets the whole lines that there is room for. */
function fit() {
  const passages = [...board.querySelectorAll(".latest > *")];
  const lines = passages.map((words) => Math.floor(words.parentNode.clientHeight / parseFloat(getComputedStyle(words).lineHeight)));
  passages.forEach((words, index) => {
    words.style.setProperty("--lines", lines[index]);
    words.style.visibility = lines[index] ? "" : "hidden";
  });
}

async function poll() {
  const address = new URL(location.href);
  address.searchParams.set("shown", board.dataset.boardVersion);
  const answer = await ask(address);
  // Its link was revoked, or its seat is lost. The page says which.
  if ([403, 404].includes(answer?.status)) return location.reload();
  document.getElementById("connection").hidden = Boolean(answer?.ok);
  if (answer?.status === 200) {
    morph(board, new DOMParser().parseFromString(answer.text, "text/html").querySelector("main"));
    fit();
  }
  setTimeout(poll, 1000 * board.dataset.seconds);
}

addEventListener("resize", fit);
await document.fonts.ready;
fit();
poll();
