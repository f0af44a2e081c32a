// Values that a page labels itself: in a table, a definition list, or after a colon.

/** @import { Part } from "./part.js" */

import { LABELS } from "../lore.js";
import { stem } from "../text/words.js";
import { exactText } from "./moments.js";
import { cellsOf, rowsOf } from "./tables.js";

/** @typedef {Map<string, string>} Labelled Each value's text, by its label. Where one comes twice, the first stands. */
/** @typedef {{label: string, text: string, holder: Part}} Pair */

export function labelledValues(/** @type {Part[]} */ roots) {
  return labelledAmong(roots.flatMap((root) => root.shown()));
}

/** @param {Part[]} parts @param {(holder: Part) => boolean} [isWanted] @returns {Labelled} */
export function labelledAmong(parts, isWanted = () => true) {
  const found = new Map();
  for (const { label, text, holder } of parts.flatMap(pairsAt)) {
    const name = label.replace(/[:： ]+$/, "");
    const isName = name.length <= LABELS.LONGEST_LABEL && /\p{L}/u.test(name);
    if (isName && !found.has(name) && isWanted(holder)) found.set(name, exactText(holder, text));
  }
  return found;
}

/** A label turns plural where it has several values. */
export function valueLabelled(/** @type {string} */ label, /** @type {Labelled} */ found) {
  return found.get(label) ?? [...found].find(([name]) => stem(name) === stem(label))?.[1];
}

/** @returns {Pair[]} */
function pairsAt(/** @type {Part} */ part) {
  if (part.is("table")) return tablePairs(rowsOf(part).map(cellsOf));
  if (part.is("dt"))
    return part.following(1).flatMap((next) => (next.is("dd") && !part.has("a") ? pair(part, next) : []));
  const mayBePair = part.is("li", "p", "div", "span") && part.text.length < 160;
  const [, label, value] = (mayBePair && LABELS.LABEL_THEN_VALUE.fullmatch(part.text)) || [];
  if (!label || label.trim().split(" ").length > 3 || !isOnePair(part, label, value)) return [];
  const entries = part.findAll("li").filter((entry) => entry !== part);
  return [{ label, text: entries.map(({ text }) => text).join(", ") || value, holder: part }];
}

function pair(/** @type {Part} */ head, /** @type {Part} */ holder) {
  return { label: head.text, text: holder.text, holder };
}

/** Whether it holds a label and its value, and nothing else. */
function isOnePair(/** @type {Part} */ part, /** @type {string} */ label, /** @type {string} */ value) {
  const inner = part.elements.filter(({ text }) => text);
  // A value may have a colon of its own, if the markup sets it apart from the label as a whole.
  if (value.includes(": ") && !(inner.length === 2 && inner[1].text === value)) return false;
  if (inner.some(({ text }) => text === part.text)) return false;
  const blocks = inner.filter((each) => each.is("div", "p", "ul", "ol", "table"));
  const isInLink = inner[0]?.is("a") && inner[0].text.startsWith(label) && inner[0].text !== label;
  return blocks.length <= 2 && !isInLink && !part.closest("a", "h1", "h2", "h3", "h4");
}

function tablePairs(/** @type {Part[][]} */ rows) {
  const [heads, values] = rows;
  if (rows.length === 2 && heads.length === values.length && heads.length > 1 && heads.every((cell) => cell.is("th"))) {
    return heads.map((head, at) => pair(head, values[at]));
  }
  return rows.flatMap((row) =>
    row.flatMap((head, at) => {
      if (at % 2 || row.length % 2 || !row[at + 1].is("td")) return [];
      const isLabel = head.is("th") || /[:：]$/.test(head.text) || row.length === 2;
      const isLayout = head.has("table", "form") || head.findAll("a").length > 1; // A menu beside the content.
      return isLabel && !isLayout ? pair(head, row[at + 1]) : [];
    }),
  );
}
