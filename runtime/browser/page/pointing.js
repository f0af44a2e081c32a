// From the element that a person points at to a selector that holds for the pages of other inputs.

/** @import { Target } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { ancestorsOf, attribute, call, closest, matches, read, select, tagOf, textOf } from "./dom.js";
import { isLasting, pathTo } from "./paths.js";
import { snakeCase, wordsOf } from "./text.js";

const MENUS = "nav, aside, body > header, footer, [role=navigation], [role=tablist], [role=menu], [role=listbox]";
const PARAGRAPHS = "p, ul, ol, blockquote, pre";

/** The row that an element is in, and a selector for all such. @returns {{row: Element, selector: string} | null} */
export function rowsAround(/** @type {Element} */ element) {
  const levels = [element, ...ancestorsOf(element)]
    .filter((each) => call(each, "getRootNode") === document && !matches(each, "td, th, html, body"))
    .map((row) => ({ row, rows: likesOf(row) }))
    .filter(({ rows }) => rows.length > 1);
  // A row's own tags may outnumber the rows, but each says only one thing.
  const rich = levels.filter(({ row }) => piecesIn(row) > 1);
  const most = (rich.length ? rich : levels).toSorted((one, other) => one.rows.length - other.rows.length).at(-1);
  return most ? { row: most.row, selector: selectorFor(most.row, most.rows) } : null;
}

/** The same control in the first row, if this one is in a row of the page's own content. @returns {Target | null} */
export function firstLike(/** @type {Element} */ control, /** @type {Target} */ { fingerprint }) {
  const found = call(control, "getRootNode") === document && !closest(control, MENUS) && rowsAround(control);
  if (!found) return null;
  const within = [control, ...ancestorsOf(control)];
  const steps = within.slice(0, within.indexOf(found.row)).map((each) => stepFor([each]));
  const value = [found.selector, ...steps.reverse()].join(" > ");
  return { locators: [{ by: "first", value }], fingerprint: { ...fingerprint, name: "" } };
}

/** Whether other rows have a control of the same label, so that only its place says which thing it acts on. */
export function isOnEveryRow(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const first = firstLike(control, { locators: [], fingerprint: { tag: "", role: "", name: "" } });
  const likes = first ? select(document, first.locators[0].value) : [];
  return likes.some((other) => other !== control && survey.nameOf(other) === survey.nameOf(control));
}

/** @returns {{name: string, selector: string, label: string}} */
export function fieldAt(/** @type {Element} */ element) {
  const before = matches(element, "td, dd") ? read(element, "previousElementSibling") : null;
  const label = before && matches(before, "th, dt, td:first-child") ? textOf(before).replace(/[\s:]+$/, "") : "";
  const named = wordsOf(attribute(element, "itemprop") || classesOf(element).at(-1) || "")[0] ?? "";
  const name = matches(element, "h1, h2") ? "title" : snakeCase(label || named) || "value";
  return { name, selector: pathTo(element), label };
}

/** A paragraph stands for all of its text. */
export function textAround(/** @type {Element} */ element) {
  const paragraph = closest(element, PARAGRAPHS);
  if (!paragraph) return pathTo(element);
  const parent = read(paragraph, "parentElement");
  return select(parent, "h1, form").length ? `${pathTo(parent)} > ${tagOf(paragraph)}` : pathTo(parent);
}

/** Itself and the siblings that are built like it. */
function likesOf(/** @type {Element} */ row) {
  const shapeOf = (/** @type {Element | null} */ each) => (each ? `${tagOf(each)}.${classesOf(each)[0] ?? ""}` : "");
  const buildOf = (/** @type {Element} */ each) => `${shapeOf(each)} ${shapeOf(read(each, "firstElementChild"))}`;
  const siblings = [...read(read(row, "parentNode"), "children")];
  return siblings.filter((other) => buildOf(other) === buildOf(row) && read(other, "textContent").trim());
}

function piecesIn(/** @type {Element} */ row) {
  const hasOwnText = (/** @type {Element} */ each) =>
    [...read(each, "childNodes")].some((node) => node.nodeValue?.trim());
  return [row, ...select(row, "*").slice(0, 200)].filter(hasOwnText).length;
}

/** The shortest chain with a name in it that finds no more than the whole chain does. It counts no places. */
function selectorFor(/** @type {Element} */ row, /** @type {Element[]} */ rows) {
  const steps = [stepFor(rows), ...ancestorsOf(row).map((above) => stepFor([above]))];
  const chains = steps.map((_, last) =>
    steps
      .slice(0, last + 1)
      .reverse()
      .join(" > "),
  );
  const whole = chains[chains.length - 1];
  const count = select(document, whole).length;
  return chains.slice(1).find((chain) => /[.#]/.test(chain) && select(document, chain).length === count) ?? whole;
}

function stepFor(/** @type {Element[]} */ elements) {
  const [first] = elements;
  const [tag, id] = [CSS.escape(tagOf(first)), attribute(first, "id")];
  if (matches(first, "html, body")) return tag;
  if (elements.length === 1 && isLasting(id) && !/\d/.test(id) && matches(first, ":not(a)")) return `${tag}#${id}`;
  const shared = classesOf(first).filter((name) => elements.every((other) => classesOf(other).includes(name)));
  return [tag, ...shared.slice(0, 1)].join(".");
}

function classesOf(/** @type {Element} */ element) {
  const names = attribute(element, "class").split(/\s+/, 10);
  return names.filter((name) => isLasting(name) && !/\d|\b(?:odd|even|first|last)\b/.test(name));
}
