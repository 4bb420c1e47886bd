// Who else is here, and who is writing or speaking.
const WRITING_MS = 5000;
const writing = new Map(); // seat → { how, lapses }
let here = null;

function show() {
  if (document.querySelector("main").dataset.role === "spectator") return;
  for (const node of document.querySelectorAll("[data-seat]")) {
    if (here) node.dataset.here = here.has(node.dataset.seat) ? "yes" : "no";
    if (writing.has(node.dataset.seat)) node.dataset.writing = writing.get(node.dataset.seat).how;
    else delete node.dataset.writing;
  }
}

/** After a frame. Once words have arrived, whoever is still writing will say so again. */
export function settle(wordsArrived) {
  if (wordsArrived) writing.clear();
  show();
}

export function present(seats) {
  // Whoever holds several seats in this browser is at all of them.
  const mine = [...document.querySelectorAll(".switch a")].map((link) => link.pathname.split("/").at(-2));
  here = new Set([...seats.split(","), ...mine]);
  show();
}

/** `how` is "aloud" for someone who is recording. */
export function isWriting(seat, how = "") {
  clearTimeout(writing.get(seat)?.lapses);
  writing.set(seat, { how, lapses: setTimeout(() => (writing.delete(seat), show()), WRITING_MS) });
  show();
}

export function tellWhenWriting(connection) {
  let told = 0;
  document.addEventListener("submit", () => (told = 0));
  document.addEventListener("input", ({ target }) => {
    // Never for lines and veils, which are anonymous, nor for whispers and notes.
    const open = target.matches("textarea, [type=text]") && target.form?.matches("[data-move], [data-say=table]");
    if (open && Date.now() - told > 3000) {
      told = Date.now();
      connection.say("writing");
    }
  });
}
