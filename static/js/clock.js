// Counts a gathering's clock down. It goes by the server's time, since phones in one room disagree.

const served = Number(document.querySelector("script[data-now]").dataset.now) * 1000;
const [loaded] = performance.getEntriesByType("navigation");
const ahead = performance.timeOrigin + (loaded?.responseStart ?? 0) - served;

const serverSeconds = () => (Date.now() - ahead) / 1000;

const twoDigits = (number) => String(number).padStart(2, "0");

function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const left = Math.floor(Number(clock.dataset.clock) - serverSeconds());
    const text = left > 0 ? `${Math.floor(left / 60)}:${twoDigits(left % 60)}` : clock.dataset.textUp;
    if (clock.textContent !== text) clock.textContent = text;
  }
}

// A frame or a poll brings back the words that a page without scripts shows.
new MutationObserver(tick).observe(document.body, { childList: true, characterData: true, subtree: true });
setInterval(tick, 250);
tick();
