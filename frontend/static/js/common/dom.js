/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function svgElement(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {(event: MouseEvent) => void} run @param {Record<string, string>} attributes @param {...(Node | string)} children */
export function button(run, attributes, ...children) {
  const node = element("button", attributes, ...children);
  node.addEventListener("click", run);
  return node;
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function find(selector, root = document) {
  const node = root.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return node;
}

/**
 * The nearest match at or above an event's target.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** Touches only what differs, so that a drag or the focus survives. @param {Element} parent @param {Element[]} children */
export function fill(parent, children) {
  for (const node of [...parent.childNodes]) if (!children.some((child) => child === node)) node.remove();
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at] ?? null));
}

/** Leaves equal text alone, for screen readers and selections. @param {Element | null | undefined} node @param {string} text */
export function write(node, text) {
  if (node && node.textContent !== text) node.textContent = text;
}

/** Tell the stylesheet roughly how wide a label is, so that it can shrink a long one. @param {HTMLElement} node @param {string} text */
export function noteWidth(node, text) {
  // Latin letters are the narrowest. Then come other alphabets, and the square letters of East Asia.
  const ems = Array.from(text.replace(/\p{Cf}/gu, ""), (letter) => (letter < "\u0370" ? 0.58 : letter < "\u2e80" ? 0.72 : 1.05));
  node.style.setProperty("--ems", ems.reduce((sum, each) => sum + each, 0).toFixed(2));
}

/** What Django's `json_script` put into the page. @param {string} id */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
