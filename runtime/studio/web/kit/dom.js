// Building elements. A string is always text, so nothing that a site wrote can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An attribute whose value is a function is a listener, as in `{click: () => …}`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is its class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes | string} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  const present = children.flat(2).filter((child) => child != null && child !== false && child !== "");
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replaces an element's children. If the focus was among them, it goes to their like.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && element !== document.activeElement;
  const was = focused ? /** @type {HTMLElement} */ (document.activeElement) : null;
  element.replaceChildren(...nodesOf(children));
  if (!was) return;
  /** @type {(control: HTMLElement) => unknown} */
  const identity = (control) => control.getAttribute("href") ?? control.textContent;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(was.localName)]);
  (controls.find((each) => identity(each) === identity(was)) ?? controls[0])?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let serial = 0;

export function uniqueId() {
  return `id-${++serial}`;
}
