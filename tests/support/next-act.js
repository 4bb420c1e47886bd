/* global document, window, Node */
// What a player would press or type next to make a move. It is null once there is nothing left to do.
//
// form: its selector. values: by field, the words, "on", or how a choice's value starts.
// words: for any other field that must be filled. button: a selector for the one that sends it.
// until: a field's name, or "" for the form itself. The walk then stops when that is on show.
export default ({ form: css, starting, values = {}, words = "Words", button = "", until = null }) => {
  if (starting) {
    window.walking = true;
    document.addEventListener("submit", () => (window.walking = false), { once: true });
  }
  if (!window.walking) return null;

  const card = document.getElementById("move");
  const form = document.querySelector(css);
  const offer = form.parentNode;
  const shown = (node) => node?.getClientRects().length && !node.closest("details:not([open]) > :not(summary)");
  const seen = (within, selector) => [...within.querySelectorAll(selector)].filter(shown);
  const path = (node) => (node.id ? `[id="${node.id}"]` : `${path(node.parentNode)} > :nth-child(${[...node.parentNode.children].indexOf(node) + 1})`);
  const press = (node) => ({ css: path(node) });
  const back = () => press(seen(card, "[data-back], [data-at~=alone] > summary")[0]);

  // On a fork, the passage is typed in whichever form is open.
  const tabbed = offer.matches(".tabbed");
  const open = tabbed && !shown(form) ? seen(card, ".tabbed > form")[0] : form;
  if (!shown(open)) {
    const way = seen(offer, ":scope > summary")[0] ?? (form.matches(".aside > form, #take-back") && seen(card, "[data-more]")[0]);
    return way ? press(way) : back();
  }
  const step = seen(open, ".step")[0];
  const opening = step?.matches(".opening-step");
  if (until === "") return null;
  if (open !== form && !opening) return back();
  if (until && seen(open, `[name="${until}"]`).length && (open === form || until === "text")) return null;

  const isWanted = (radio) => radio.value.startsWith(values[radio.name]);
  const lacks = (field) => {
    if (!(field.name in values)) return false;
    if (field.type === "radio") return isWanted(field) && !field.checked;
    return field.type === "checkbox" ? !field.checked : field.value !== values[field.name];
  };
  const fields = [...open.querySelectorAll("input:not([type=hidden]):enabled, textarea:not([hidden])")];
  const passed = (field) => step && !step.contains(field) && step.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_PRECEDING;
  const atFork = card.dataset.at === "fork";
  const overdue = (field) => (lacks(field) && !(atFork && field.name === "text")) || field.name === until;
  if (fields.some((field) => passed(field) && overdue(field))) return back();

  // Marked as told, a passage goes on by the same buttons as a typed one.
  if (button === "[name=aloud]") {
    const [marks] = seen(open, "[data-aloud=record], [data-aloud=mark]");
    if (marks) return press(marks);
    button = "";
  }
  const excuse = step?.querySelector(`[data-next="${button.match(/^\[name=(\w+)\]$/)?.[1]}"]`);
  for (const field of fields.filter(shown)) {
    const needed = field.name === "text" && tabbed ? form.elements.text.required && !field.value && !open.dataset.told : !field.validity.valid;
    const asked = field.name in values ? lacks(field) : needed && !excuse;
    if (!asked || field.matches(".tapped [type=radio]")) continue;
    return field.matches("[type=radio], [type=checkbox]") ? press(field) : { ...press(field), words: values[field.name] ?? words };
  }
  const folded = fields.find((field) => lacks(field) && field.closest("form details:not([open])"));
  if (folded) return press(folded.closest("details").firstElementChild);

  if (step?.matches(".tapped")) {
    const radios = seen(step, "[type=radio]:enabled");
    return press(radios.find(isWanted) ?? radios.find((radio) => radio.checked) ?? radios[0] ?? step.querySelector("[data-next]"));
  }
  if (shown(excuse)) return press(excuse);
  const onward = step && seen(step, offer.matches(".plain") ? "[data-plain]" : ".next")[0];
  return press(onward ?? seen(form, `button:not([type]):enabled${button}`)[0] ?? seen(form, ".main")[0]);
};
