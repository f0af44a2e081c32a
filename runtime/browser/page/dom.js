// Reading the DOM as it is drawn: through open shadow roots and same-origin frames, and past named controls.
//
// A form's controls hide its own properties (with <input name="id">, `form.id` is that input), and named forms and
// images hide the document's. So whatever may be a form or a document is read through `read` and `call`.

import { tidy } from "./text.js";

const MAX_TEXT_NODES = 400;
const WITHOUT_TEXT = new Set(["script", "style", "noscript", "template", "select", "textarea", "iframe"]);

/** @returns {any} The property as the node's class defines it. */
export function read(/** @type {Node} */ node, /** @type {string} */ property) {
  return Reflect.get(Object.getPrototypeOf(node), property, node);
}

/** @returns {any} */
export function call(/** @type {Node} */ node, /** @type {string} */ method, /** @type {unknown[]} */ ...values) {
  return read(node, method).apply(node, values);
}

/** @returns {string} Empty for what is not an element. */
export function tagOf(/** @type {Node} */ node) {
  return read(node, "localName") ?? "";
}

/** @returns {string} */
export function attribute(/** @type {Element} */ element, /** @type {string} */ name) {
  return call(element, "getAttribute", name) ?? "";
}

/** @returns {boolean} */
export function matches(/** @type {Element} */ element, /** @type {string} */ selector) {
  return call(element, "matches", selector);
}

/** @returns {Element[]} */
export function select(/** @type {Node} */ root, /** @type {string} */ selector) {
  return [...call(root, "querySelectorAll", selector)];
}

/** The first of these attributes that an element has, as it would be written: evidence for a person to check. */
export function quote(/** @type {Element | null | undefined} */ element, /** @type {string[]} */ ...names) {
  const name = element && names.find((name) => attribute(element, name));
  return element && name ? `${name}="${tidy(attribute(element, name), 60)}"` : "";
}

/** What an element's author called it, for other programmers. */
export function identifiersOf(/** @type {Element} */ element) {
  const names = ["id", "name", "class", "data-testid"];
  return names.map((name) => attribute(element, name).slice(0, 300)).join(" ");
}

/** The shadow host or the frame that holds a root. @returns {Element | null} */
export function holderOf(/** @type {Node} */ root) {
  if (root === document) return null;
  return read(root, "host") ?? read(root, "defaultView")?.frameElement ?? null;
}

/** @returns {Element | null} */
export function parentOf(/** @type {Element} */ element) {
  return read(element, "assignedSlot") ?? read(element, "parentElement") ?? holderOf(call(element, "getRootNode"));
}

/** Nearest first. */
export function ancestorsOf(/** @type {Element} */ element, limit = 100) {
  const ancestors = [];
  for (let next = parentOf(element); next && ancestors.length < limit; next = parentOf(next)) ancestors.push(next);
  return ancestors;
}

export function closest(/** @type {Element} */ element, /** @type {string} */ selector) {
  return [element, ...ancestorsOf(element)].find((candidate) => matches(candidate, selector)) ?? null;
}

/** Whether an element holds the page itself, so that being inside it says nothing. */
export function isPageWide(/** @type {Element} */ element) {
  const main = "main, [role=main]";
  return matches(element, `html, body, ${main}`) || call(element, "querySelector", main) !== null;
}

/** The few nearest ancestors, which make up the part of the page that a control belongs to. */
export function surroundingsOf(/** @type {Element} */ element, depth = 3) {
  return ancestorsOf(element, depth).filter((ancestor) => !isPageWide(ancestor));
}

/** @returns {ArrayLike<Node>} */
export function drawnChildrenOf(/** @type {Node} */ node) {
  const assigned = tagOf(node) === "slot" ? call(node, "assignedNodes") : [];
  return assigned.length ? assigned : read(read(node, "shadowRoot") ?? node, "childNodes");
}

/**
 * The nodes under a root, in the order in which they are drawn. It keeps its own stack, since pages can nest deeply.
 * @param {Node} root
 * @param {(element: Element) => boolean} enters
 * @returns {Generator<Node>}
 */
export function* walk(root, enters) {
  const stack = [{ nodes: drawnChildrenOf(root), next: 0 }];
  while (stack.length) {
    const level = stack[stack.length - 1];
    const node = level.nodes[level.next++];
    if (!node) {
      stack.pop();
      continue;
    }
    yield node;
    if (tagOf(node) && enters(/** @type {Element} */ (node))) {
      // A frame of another origin has no `contentDocument`.
      stack.push({ nodes: drawnChildrenOf(read(node, "contentDocument") ?? node), next: 0 });
    }
  }
}

/** The text that a screen reader would speak for an element's content, with the names of its icons. */
export function textOf(/** @type {Element} */ root, limit = 120) {
  // A label that is hidden as a whole still names what refers to it.
  const isShown = call(root, "checkVisibility");
  const isSilent = (/** @type {Element} */ element) =>
    WITHOUT_TEXT.has(tagOf(element)) ||
    attribute(element, "aria-hidden") === "true" ||
    (isShown && tagOf(element) !== "title" && getComputedStyle(element).display === "none");
  const ownName = (/** @type {Element} */ element) =>
    tagOf(element) === "input" ? "" : attribute(element, "aria-label") || attribute(element, "alt");

  let text = "";
  let visited = 0;
  for (const node of walk(root, (element) => !isSilent(element) && !ownName(element))) {
    if (++visited > MAX_TEXT_NODES || text.length > limit * 20) break;
    const element = /** @type {Element} */ (node);
    if (read(node, "nodeType") === Node.TEXT_NODE) text += node.nodeValue;
    else if (!tagOf(node) || matches(element, "b, i:not([aria-label]), u, em, strong, mark")) continue;
    else text += isSilent(element) ? " " : ` ${ownName(element)} `;
  }
  return tidy(text, limit);
}

export function isRendered(/** @type {Element} */ element) {
  if (isDrawn(element)) return true;
  // A styled checkbox or radio button is hidden, and its label is drawn in its place.
  return matches(element, "input[type=checkbox], input[type=radio]") && [...read(element, "labels")].some(isDrawn);
}

function isDrawn(/** @type {Element} */ element) {
  if (!call(element, "checkVisibility", { visibilityProperty: true })) return false;
  const { width, height, right } = call(element, "getBoundingClientRect");
  // Fields that are there to trap robots sit far off to the left.
  return width > 0 && height > 0 && right > -2000;
}
