import { changed } from "./shared/nodes.js";

const slider = document.querySelector(".scrubber input");

function step(by) {
  slider.stepUp(by);
  changed(slider);
}

if (slider) {
  slider.addEventListener("input", () => history.replaceState(null, "", `?step=${slider.value}`));
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.dataset.step)));
  }
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) step(by);
  });
  document.addEventListener("htmx:afterSettle", () => {
    slider.setAttribute("aria-valuetext", document.querySelector(".moment .hint").textContent);
  });
}
