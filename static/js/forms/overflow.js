// A box of one line shows only part of a long answer, so the whole of it is repeated underneath.
import { local } from "../shared/nodes.js";

export function echo(field) {
  const around = field.closest(".field");
  if (!around || !field.offsetParent) return;
  let whole = around.querySelector(".whole");
  if (field.scrollWidth <= field.clientWidth + 1) return whole?.remove();
  if (!whole) {
    whole = local("p", { className: "whole", dir: "auto" });
    whole.setAttribute("aria-hidden", "true");
    field.closest("label").after(whole);
  }
  if (whole.textContent !== field.value) whole.textContent = field.value;
}
