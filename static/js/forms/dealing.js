// Fills a whole form from a card of the table's pack.
import { isTyped } from "../live/morph.js";
import { changed } from "../shared/nodes.js";

function deal(button) {
  const cards = [...button.parentNode.querySelectorAll("[data-dealt]")];
  const partsOf = (card) => [...card.children].map((part) => [button.form.elements[part.dataset.field], part.textContent]);
  const inTheForm = (card) => partsOf(card).some(([field, text]) => text && field.value === text);
  const fromCards = new Set(cards.flatMap((card) => partsOf(card).map(([, text]) => text)));
  for (const [field, text] of partsOf(cards[(cards.findIndex(inTheForm) + 1) % cards.length])) {
    if (isTyped(field) && !fromCards.has(field.value)) continue; // never over their own words
    field.value = text;
    if (text) field.closest("details").open = true;
    changed(field);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-deal]");
  if (button) deal(button);
});
