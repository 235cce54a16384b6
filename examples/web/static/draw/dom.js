// Making elements, and changing the page to match them.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const isGiven = (value) => value !== false && value !== null && value !== undefined;

/** Makes an element, as in el("b.score", {}, 7). Strings become text, never markup. */
export function el(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isGiven));
  return element;
}

export function styled(element, style) {
  element.classList.add(style);
  return element;
}

const keyOf = ({ nodeName, dataset }) =>
  [nodeName, dataset?.card, dataset?.place, dataset?.action, dataset?.key].join();

/**
 * Gives an element the children of a fresh one, keeping those that it has already. So the focus, a
 * press, a drag and a flight all outlast a redraw.
 */
export function patch(parent, fresh) {
  const spare = [...parent.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((old) => keyOf(old) === keyOf(child));
    return index < 0 ? child : update(spare.splice(index, 1)[0], child);
  });
  for (const old of spare) old.remove();
  for (const [index, child] of children.entries()) {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old instanceof Text) return Object.assign(old, { data: fresh.data });
  for (const name of old.getAttributeNames()) {
    // A drag sets the style.
    if (name !== "style" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, fresh);
  return old;
}

/** Makes these the children of the element that the selector finds. */
export const show = (selector, ...children) => patch($(selector), el("", {}, children));
