// One pass over the page, which everything else works from.

import { nameOf } from "./aria.js";
import { attribute, isRendered, matches, read, tagOf, walk } from "./dom.js";
import { isMagnifier } from "./text.js";

const MAX_NODES = 300_000;
// Search boxes come before a long list and pagers after it, so a huge page loses its middle.
const CONTROLS_AT_EACH_END = 1500;
const CONTROL =
  "input:not([type=hidden]), select, textarea, button, a, [role=button], [onclick]:is(div, span, li, img)";
const LEADS_NOWHERE = /^\s*(?:#[!0]?|javascript:.*)?\s*$/is;
const NAMES_A_PART = /^#[^/!]/;

export class Survey {
  /** @type {Map<Element, string>} */
  #names = new Map();

  constructor() {
    const found = findControls();
    found.splice(CONTROLS_AT_EACH_END, Math.max(0, found.length - 2 * CONTROLS_AT_EACH_END));
    /** The rendered controls, in document order. */
    this.controls = found.filter(isRendered);
  }

  /** A control's accessible name, computed once. */
  nameOf(/** @type {Element} */ control) {
    const name = this.#names.get(control) ?? nameOf(control);
    this.#names.set(control, name);
    return name;
  }
}

/** @returns {HTMLFormElement | null} */
export function formOf(/** @type {Element} */ control) {
  return matches(control, "input, select, textarea, button") ? read(control, "form") : null;
}

/**
 * Maps what can be mapped: one bad control must not cost the page its others.
 * @template Item, Result
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Result | null} reader
 * @returns {Result[]}
 */
export function readEach(items, reader) {
  return [...items].flatMap((item) => {
    try {
      return reader(item) ?? [];
    } catch {
      return [];
    }
  });
}

function findControls() {
  const controls = [];
  let visited = 0;
  for (const node of walk(document, mayHoldControls)) {
    if (++visited > MAX_NODES) break;
    const element = /** @type {Element} */ (node);
    if (tagOf(node) && isControl(element)) controls.push(element);
  }
  return controls;
}

function mayHoldControls(/** @type {Element} */ element) {
  const tag = tagOf(element);
  if (tag === "iframe" || tag === "frame") return isRendered(element);
  return !matches(element, "head, select, svg");
}

function isControl(/** @type {Element} */ element) {
  if (tagOf(element) !== "a") return matches(element, CONTROL);
  // A link with an address is the crawler's, whatever it is dressed as.
  const href = attribute(element, "href");
  return LEADS_NOWHERE.test(href) || (NAMES_A_PART.test(href) && isMagnifier(read(element, "textContent")));
}
