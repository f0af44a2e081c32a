// Short CSS paths, the locator of last resort. CSS cannot enter a shadow root or a frame, so " >>> " does.

import { attribute, call, holderOf, matches, read, select, tagOf } from "./dom.js";
import { looksGenerated, mentions, vocabulary } from "./text.js";

const CROSSING = " >>> ";
// A shorter path may be unique today, and would not be once the page shows results.
const MIN_STEPS = 3;
const STATES = vocabulary("active checked current disabled empty focus focused hover loading open selected css sc");

/** @returns {string} */
export function pathTo(/** @type {Element} */ element) {
  const root = call(element, "getRootNode");
  const holder = holderOf(root);
  return (holder ? pathTo(holder) + CROSSING : "") + pathWithin(root, element);
}

/** @returns {Element[]} */
export function followPath(/** @type {string} */ path) {
  const [first, ...rest] = path.split(CROSSING);
  try {
    let found = select(document, first);
    for (const selector of rest) {
      const roots = found.map((holder) => read(holder, "shadowRoot") ?? read(holder, "contentDocument"));
      found = roots.filter(Boolean).flatMap((root) => select(root, selector));
    }
    return found;
  } catch {
    return []; // It is not CSS, so it finds nothing.
  }
}

function pathWithin(/** @type {Node} */ root, /** @type {Element} */ element) {
  const steps = [];
  for (let current = element; current; current = read(current, "parentElement")) {
    const id = attribute(current, "id");
    const isAnchor = current !== element && isStable(id) && select(root, `#${id}`).length === 1;
    steps.unshift(isAnchor ? `#${id}` : stepTo(current));
    const path = steps.join(" > ");
    if (isAnchor || (steps.length >= MIN_STEPS && select(root, path).length === 1)) return path;
  }
  return (read(root, "host") ? [":host", ...steps] : steps).join(" > ");
}

/** Tells an element from its siblings, by a class if one does: positions shift when a "Previous" button appears. */
function stepTo(/** @type {Element} */ element) {
  const tag = CSS.escape(tagOf(element));
  const siblings = [...read(read(element, "parentNode"), "children")].filter((other) => matches(other, tag));
  const classes = attribute(element, "class").split(/\s+/, 10);
  const byClass = classes.filter(isLasting).map((name) => `${tag}.${name}`);
  const isTelling = (/** @type {string} */ step) =>
    siblings.every((other) => other === element || !matches(other, step));
  return [...byClass, tag].find(isTelling) ?? `${tag}:nth-of-type(${siblings.indexOf(element) + 1})`;
}

/** Whether a class or an id says what an element is, and neither what state it is in nor which build made it. */
export function isLasting(/** @type {string} */ name) {
  return isStable(name) && !mentions(name, STATES);
}

function isStable(/** @type {string} */ token) {
  return /^[a-z][\w-]*$/i.test(token) && !looksGenerated(token);
}
