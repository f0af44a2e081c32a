// Reading a list's total. A wrong one is worse than none, so it must agree with the page that states it.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Records, Total } from "../definitions.js" */
/** @import { Part } from "../markup/part.js" */

import { STATEMENTS } from "../lore.js";
import { treeOf } from "../markup/furniture.js";
import { takeWhile } from "../markup/part.js";
import { withAsciiDigits } from "../text/language.js";
import { Pattern, literally } from "../text/patterns.js";
import { at } from "./json.js";
import { recordsIn } from "./records.js";

/** @typedef {{size: number, isFirst: boolean, mayGoOn: boolean}} Extent What a page shows of its list. */

const WHOLE = new Pattern(STATEMENTS.WHOLE);

/** @param {Answer} answer @param {Records} records @param {Total} place @param {Extent} extent @param {string} asked */
export function totalIn(answer, records, place, { size, isFirst, mayGoOn }, asked) {
  const values = new Set(place.element ? amongWords(answer, records, place, size, asked) : stated(answer, place));
  const [total] = values;
  if (values.size !== 1 || total < size) return null;
  // Unless it has been seen to count more than one page's records, it may never do so.
  if (total === size) return isFirst && (place.page_size || !mayGoOn) ? total : null;
  const isCutShort = place.page_size > 0 && place.page_size <= size;
  return mayGoOn || isCutShort || !isFirst ? total : null;
}

function stated(/** @type {Answer} */ answer, /** @type {Total} */ { header, pointer }) {
  const digits = header ? STATEMENTS.IN_HEADER.fullmatch(answer.header(header))?.[1] : at(answer.json, pointer);
  return !Array.isArray(digits) && /^\d{1,12}$/.test(String(digits)) ? [Number(String(digits))] : [];
}

/** @param {Answer} answer @param {Records} records @param {Total} place @param {number} count @param {string} asked */
function amongWords(answer, records, place, count, asked) {
  const tree = treeOf(answer);
  const listed = new Set(recordsIn(records, tree).flat());
  const isRead = (/** @type {Part} */ part) => !(part.isHidden || part.isControl || listed.has(part));
  /** @param {Part} part @returns {string[]} The texts that it has outside the blocks within it. */
  const textsIn = (part) =>
    part.children.flatMap((each) =>
      typeof each === "string" ? [each] : each.isInline && isRead(each) ? textsIn(each) : [],
    );
  const echo = new Pattern(`(?<![A-Za-z\\d])(?<!\\d[.,])${literally(asked)}(?![A-Za-z]|[.,]?\\d)`, "i");
  const holders = tree.body.walk(isRead).filter(({ tag, name }) => (name ? `${tag}.${name}` : tag) === place.element);
  return holders.flatMap((holder) => {
    const texts = textsIn(holder).map((text) => (asked ? echo.replace(text, ` ${STATEMENTS.ASKED} `) : text));
    const tokens = texts.flatMap((text) => STATEMENTS.TOKEN.all(text.toLowerCase()).map(([token]) => token));
    return tokens.length <= STATEMENTS.MOST_TOKENS ? inLine(tokens, place, count) : [];
  });
}

/** The numbers that stand between the place's words, other than those of a range such as "21 to 40". */
function inLine(/** @type {string[]} */ tokens, /** @type {Total} */ place, /** @type {number} */ count) {
  const values = tokens.map((token) =>
    WHOLE.fullmatch(token) ? Number(withAsciiDigits(token).replace(/\D/g, "")) : NaN,
  );
  const line = tokens.map((token) => (/^\p{Nd}/u.test(token) ? STATEMENTS.NUMBER : token));
  const joins = (/** @type {string} */ token) => STATEMENTS.DASHES.has(token) || /^\p{L}+$/u.test(token);
  const start = values.findIndex((first, index) => values[index + 2] === first + count - 1 && joins(tokens[index + 1]));
  return values.filter(
    (value, index) =>
      !Number.isNaN(value) &&
      (start < 0 || (index !== start && index !== start + 2)) &&
      stems(upToAWord(line.slice(0, index).reverse()).reverse().join(" ")) === stems(place.before) &&
      stems(upToAWord(line.slice(index + 1)).join(" ")) === stems(place.after),
  );
}

function upToAWord(/** @type {string[]} */ tokens) {
  const marks = [STATEMENTS.NUMBER, STATEMENTS.ASKED];
  return tokens.slice(0, takeWhile(tokens, (token) => !/^\p{L}/u.test(token) && !marks.includes(token)).length + 1);
}

/** Equal for "1 result" and "2 results". */
function stems(/** @type {string} */ words) {
  return String(words.split(" ").map((word) => word.replace(/s$/, "").slice(0, STATEMENTS.STEM)));
}
