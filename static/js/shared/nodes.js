export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** An element that the server doesn't know of, which morph.js leaves where it is. */
export function local(tag, properties, ...children) {
  const node = element(tag, properties, ...children);
  node.dataset.local = "";
  return node;
}

/** Tells a field's listeners that a script has set its value. */
export const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
