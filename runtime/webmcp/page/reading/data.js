// Reading fields and records out of an answer that was made for programs.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Field, Nothing, Records } from "../definitions.js" */
/** @import { Item, Value } from "./fields.js" */
/** @import { Json } from "./json.js" */

import { fill } from "../addresses/escaping.js";
import { resolve } from "../addresses/urls.js";
import { ANSWERS, FIELDS } from "../lore.js";
import { toMarkdown } from "../markup/markdown.js";
import { Tree } from "../markup/tree.js";
import { readDate, sinceEpoch } from "../text/dates.js";
import { moneyIn, numberIn } from "../text/values.js";
import { shorten, tidy, visible } from "../text/words.js";
import { lostToError, messageIn, reportsError } from "./failures.js";
import { Figure, at } from "./json.js";

/** Null if the answer lacks the list, or its elements lack the fields. @returns {Item[] | null} */
export function jsonRows(/** @type {Records} */ records, /** @type {Answer} */ answer) {
  const { json } = answer;
  const { fields, nothing } = records;
  if (isBlank(answer, nothing)) return [];
  const elements = answer.ok ? elementsOf(json, records) : null;
  if (!elements?.length) {
    const isNull = answer.ok && nothing.vacant && at(json, records.selector) === null;
    return (elements || isNull) && !reportsError(json) ? [] : null;
  }
  if (lostToError(json, fields) || elements.every((each) => at(each, fields[0].selector) === undefined)) return null;
  const isLinked = fields.some(({ name }) => name === "url");
  const rows = elements.flatMap((element) => {
    const row = jsonValues(element, fields, answer, isLinked ? FIELDS.LONGEST_TEASER : FIELDS.LONGEST_UNLINKED);
    if (!row.url) delete row.url;
    // A record may lack its title or its link. What lacks most of the fields is something else, such as an advert.
    return row.title || hasMostOf(element, fields) ? [Object.assign(row, { title: row.title || "" })] : [];
  });
  return rows.some((row) => !isLinked || "url" in row) ? rows : null;
}

export function hasMostOf(/** @type {Json | undefined} */ holder, /** @type {Field[]} */ fields) {
  return fields.filter(({ selector }) => at(holder, selector) !== undefined).length >= fields.length / 2;
}

/** @param {Json | undefined} holder @param {Field[]} fields @param {Answer} answer @returns {Item} */
export function jsonValues(holder, fields, answer, longest = FIELDS.LONGEST_VALUE) {
  return Object.fromEntries(
    fields.map((field) => [field.name, jsonValue(at(holder, field.selector), field, answer, longest)]),
  );
}

/** @param {Json | undefined} raw @param {Field} field @param {Answer} answer @param {number} longest @returns {Value} */
function jsonValue(raw, field, answer, longest) {
  const isWritten = (/** @type {unknown} */ each) => typeof each === "string" || each instanceof Figure;
  if (field.many) {
    const values = Array.isArray(raw) ? raw.slice(0, FIELDS.MOST_VALUES).filter(isWritten) : [];
    return values.map((value) => shorten(plainText(String(value), answer), 100));
  }
  if (typeof raw === "boolean")
    return field.type === "boolean" ? raw : field.type === "text" ? (raw ? "True" : "False") : null;
  if (!isWritten(raw) || raw === "") return null;
  const text = String(raw);
  switch (field.type) {
    case "boolean":
      return null;
    case "number":
    case "money":
      return typeof raw === "string" ? numberIn(raw, field.notation) : exactly(raw);
    case "currency":
      return moneyIn(text)?.currency ?? null;
    case "date":
      return raw instanceof Figure && raw.isInteger ? sinceEpoch(raw.value) : readDate(text, field.notation, "");
    case "url":
      return resolve(fill(field.template, "", plainText(text, answer)) || plainText(text, answer), answer.url);
    case "text":
      return shorten(plainText(text, answer), longest) || null;
  }
}

/** Null for a whole number that JavaScript would round to another. */
function exactly(/** @type {Figure} */ { value, isInteger }) {
  return (isInteger ? Number.isSafeInteger(value) : Number.isFinite(value)) ? value : null;
}

export function plainText(/** @type {string} */ written, /** @type {Answer} */ answer) {
  const text = wellFormed(written);
  return ANSWERS.MARKUP.search(text) ? new Tree(answer.holding(text)).body.text : tidy(text);
}

/** Text that is not HTML is taken to be Markdown already. */
export function asMarkdown(/** @type {string} */ written, /** @type {Answer} */ answer) {
  const text = wellFormed(written);
  if (!ANSWERS.MARKUP.search(text) || !text.trimStart().startsWith("<")) return visible(text).trim();
  const tree = new Tree(answer.holding(text));
  return toMarkdown([tree.body], [], tree);
}

/** JSON can hold half a surrogate pair. */
function wellFormed(/** @type {string} */ text) {
  return text.replace(/\p{Cs}/gu, "?");
}

/** @returns {Json[] | null} */
function elementsOf(/** @type {Json | undefined} */ json, /** @type {Records} */ { selector, keyed, header }) {
  const [found, names] = [at(json, selector), at(json, header)];
  if (keyed && found instanceof Map) {
    return [...found].flatMap(([key, value]) => (value instanceof Map ? [new Map([["key", key], ...value])] : []));
  }
  if (!Array.isArray(found)) return null;
  if (!header) return found;
  if (!Array.isArray(names)) return null;
  /** @param {Json[]} row */
  const named = (row) => new Map(row.slice(0, names.length).map((value, place) => [String(names[place]), value]));
  return found.map((row) => (Array.isArray(row) ? named(row) : row));
}

/** For JSON that leaves its list out. Any new key, on two levels, may be the list under another name. */
function isBlank(/** @type {Answer} */ { status, json }, /** @type {Nothing} */ nothing) {
  if (status !== nothing.status || !(json instanceof Map)) return false;
  const keys = [...json].flatMap(([key, part]) =>
    (part instanceof Map ? [...part.keys()] : [""]).map((inner) => `${key}/${inner}`),
  );
  const isAsLearnt = new Set(keys).symmetricDifference(new Set(nothing.keys)).size === 0;
  return isAsLearnt && nothing.phrases.every((phrase) => messageIn(json).includes(phrase));
}
