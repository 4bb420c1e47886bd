// Brings part of the page into line with new HTML, without touching what a player is in the
// middle of: typed text, focus, selection and open folds all stay as they are.

// Attributes that scripts or the player own. Nodes that scripts add carry data-local.
const OURS = new Set(["open", "style", "aria-busy", "data-here", "data-writing", "data-at", "data-sought", "data-told"]);

export const textFields = (node) => [...node.querySelectorAll("textarea, input[type=text]")];
export const isTyped = (field) => field.value !== field.defaultValue && field.value.trim() !== "";
export const isToldAloud = (node) => Boolean(node.querySelector(".take"));
const hasFocus = (node) => node.contains(document.activeElement);
const isLocal = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-local");

function keyed(nodes) {
  const seen = new Map();
  return nodes.map((node) => {
    const name = node.id || node.dataset?.key || `${node.getAttribute?.("name")} ${node.classList?.[0]}`;
    const key = `${node.nodeName} ${name}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return [`${key} ${seen.get(key)}`, node];
  });
}

function morphAttributes(node, next) {
  const opens = next.hasAttribute("data-open");
  if (opens !== node.hasAttribute("data-open") && (opens || !inUse(node))) node.open = opens;
  for (const { name } of [...node.attributes]) {
    if (!OURS.has(name) && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (!OURS.has(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

export function inUse(node) {
  return isToldAloud(node) || textFields(node).some((field) => isTyped(field) || hasFocus(field));
}

export function morph(node, next, keep) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
  } else if (node.matches("select")) {
    // Only its writer changes whom talk is for, or a choice that goes with typed words.
    const meant = node.form.matches("[data-talk]") || textFields(node.form).some(isTyped) ? node.value : next.value;
    morphChildren(node, next, keep);
    node.value = meant;
  } else if (!node.matches("input[name=key]")) {
    morphAttributes(node, next);
    morphChildren(node, next, keep);
  }
}

/** `keep(node)` may claim a node that is no longer wanted, by marking it data-local. */
export function morphChildren(parent, next, keep = () => {}) {
  const old = new Map(keyed([...parent.childNodes].filter((node) => !isLocal(node))));
  const wanted = keyed([...next.childNodes]).map(([key, node]) => {
    const match = old.get(key);
    old.delete(key);
    if (match) morph(match, node, keep);
    return match ?? node;
  });
  for (const node of old.values()) {
    keep(node);
    if (!isLocal(node)) node.remove();
  }
  wanted.push(...[...parent.childNodes].filter(isLocal));
  // Moving a node drops its focus, so the others move around the one that has it.
  let after = null;
  for (const node of wanted.reverse()) {
    const placed = node.parentNode === parent && (node.nextSibling === after || hasFocus(node));
    if (!placed) parent.insertBefore(node, after);
    after = node;
  }
}
