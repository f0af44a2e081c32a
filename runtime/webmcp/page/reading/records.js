// Reading a list. An answer is given only if the page is what the extractor was made for.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Field, Records } from "../definitions.js" */
/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */
/** @import { Item } from "./fields.js" */

import { familyOf } from "../addresses/templates.js";
import { ADVERTS, DOM, FIELDS, TAKING } from "../lore.js";
import { treeOf } from "../markup/furniture.js";
import { labelledValues } from "../markup/labels.js";
import { takeWhile } from "../markup/part.js";
import { headersOf } from "../markup/tables.js";
import { hasAny, plain } from "../text/words.js";
import { jsonRows } from "./data.js";
import { unreadable } from "./failures.js";
import { fieldValue, isFilled } from "./fields.js";
import { isEmpty, saysNothing } from "./nothing.js";
import { changed } from "./notices.js";
import { hasOnwardButton } from "./postbacks.js";
import { following, isPastTheEnd } from "./turning.js";
import { refusalIn, wallOf } from "./walls.js";

/** @typedef {{items: Item[], next: string | null, goesOnByForm?: boolean}} Rows */

/** @param {Answer} answer @param {Records} records @param {string} place As a cursor carried it. @returns {Rows} */
export function extractRecords(answer, records, place) {
  if (records.syntax === "json") {
    const items = isPastTheEnd(answer, records, place) ? [] : jsonRows(records, answer);
    if (!items) throw unreadable(answer, "lacks the list that this tool reads");
    return { items, next: items.length ? following(answer, records, items.length, place) : null };
  }
  const tree = treeOf(answer);
  const { nothing } = records;
  if (answer.status === 404 && saysNothing(tree, nothing)) return { items: [], next: null };
  const items = answer.ok ? readRows(records, tree) : [];
  if (items.length && !(nothing.recommends && saysNothing(tree, nothing))) {
    if (haveColumnsMoved(records, tree)) throw changed(tree, "has its table's columns in another order", nothing.usual);
    const next = following(answer, records, items.length, place);
    return {
      items,
      next,
      goesOnByForm: !next && !records.turning && hasOnwardButton(tree, recordsIn(records, tree).flat()),
    };
  }
  // A sign-in box may stand on every page. The site's own words for no hits show that it was not in the way.
  const isPlain = answer.ok && wallOf(tree) === "login" && saysNothing(tree, nothing);
  const refusal = !isPlain && refusalIn(tree);
  if (refusal) throw refusal;
  const isSpent = records.turning && !answer.text.trim(); // A fragment past the end of its list.
  if (isSpent || isEmpty(tree, records)) return { items: [], next: null };
  throw changed(tree, "has neither the list that this tool reads nor the site's words for an empty one", nothing.usual);
}

/** Each head with the siblings that belong to it. */
export function recordsIn(/** @type {Records} */ { selector, span }, /** @type {Tree} */ tree) {
  const heads = new Set(tree.select(selector));
  return [...heads].map((head) => [head, ...takeWhile(head.following(span - 1), (part) => !heads.has(part))]);
}

function readRows(/** @type {Records} */ records, /** @type {Tree} */ tree) {
  const found = recordsIn(records, tree);
  const owners = new Map(found.flatMap((record) => record.map((part) => [part, record])));
  const isLinked = records.fields.some(({ name }) => name === "url");
  const longest = isLinked ? FIELDS.LONGEST_TEASER : FIELDS.LONGEST_UNLINKED;
  const ownerOf = (/** @type {Part} */ part) => owners.get(part.lineage().find((above) => owners.has(above)) ?? part);
  const columns = records.fields.map((field) => ({
    field,
    matches: Map.groupBy(tree.select(`${records.selector} ${field.selector}`), ownerOf),
  }));
  const rows = found.map((record) => {
    const values = columns.map(({ field, matches }) => {
      const parts = matches.get(record) ?? [];
      const labelled = labelledValues(!field.label ? [] : field.selector ? parts : record);
      return [field.name, fieldValue(field, parts, labelled, tree, longest)];
    });
    return { record, item: /** @type {Item} */ (Object.fromEntries(values)) };
  });
  const distinct = new Map();
  for (const item of withoutAdverts(rows.filter((row) => isRecord(row.item, row.record[0], isLinked)))) {
    const key = records.distinct && item.url ? item.url : isLinked ? JSON.stringify(item) : item;
    if (!distinct.has(key)) distinct.set(key, item);
  }
  // Without the list beside it, a lead might hide that the list's markup has changed.
  const lead = rows.length && records.lead ? leadOf(records, tree) : null;
  const isApart = lead?.title && lead.url && !rows.some(({ item }) => item.url === lead.url);
  return /** @type {Item[]} */ ([...(isApart ? [lead] : []), ...distinct.values()]);
}

/** Headers, adverts and "no results" rows can share the records' markup, but not their fields. */
function isRecord(/** @type {Item} */ item, /** @type {Part} */ head, /** @type {boolean} */ isLinked) {
  if (!item.title || TAKING.WAY_UP.fullmatch(String(item.title)) || (head.is("tr") && !head.has("td"))) return false;
  const values = Object.values(item);
  return isLinked ? Boolean(item.url) : values.filter(isFilled).length >= Math.min(2, values.length);
}

/** One of the site's own things stays though it is promoted, and on a site of small ads all of them do. */
function withoutAdverts(/** @type {{record: Part[], item: Item}[]} */ rows) {
  /** @param {Part} part */
  const isMark = (part) =>
    part.get("rel").includes("sponsored") || (ADVERTS.MARKS.has(part.ownText.toLowerCase()) && !part.closest("a"));
  const unmarked = rows.filter(
    ({ record }) => !hasAny(ADVERTS.MARKS, record[0].markupWords) && !record.some((part) => part.walk().some(isMark)),
  );
  const family = (/** @type {Item} */ { url }) => (url ? familyOf(String(url)) : "");
  const usual = new Set(unmarked.map(({ item }) => family(item)));
  return rows.map(({ item }) => item).filter((item) => !usual.size || usual.has(family(item)));
}

/** The lead has the records' parts in other boxes, so only a part with a class of its own can be found again. */
function leadOf(/** @type {Records} */ records, /** @type {Tree} */ tree) {
  const lead = tree.first(records.lead);
  if (!lead) return null;
  const partsFor = (/** @type {Field} */ { name, selector }) => {
    const [heading] = lead.findAll(...DOM.HEADINGS);
    if (name === "title" || name === "url") return heading?.findAll("a").slice(0, 1) ?? [];
    const last = selector.split(" ").at(-1) ?? "";
    return /^\w*(\.[\w-]+)+$/.test(last) ? tree.select(last).filter((part) => part.lineage().includes(lead)) : [];
  };
  const labelled = labelledValues([lead]);
  const valueOf = (/** @type {Field} */ field) =>
    fieldValue(field, partsFor(field), labelled, tree, FIELDS.LONGEST_TEASER);
  return Object.fromEntries(records.fields.map((field) => [field.name, valueOf(field)]));
}

/** A heading that is only reworded, or a column that is added at the end, moves no value. */
function haveColumnsMoved(/** @type {Records} */ { selector, columns }, /** @type {Tree} */ tree) {
  const row = columns.length ? tree.select(selector).find((part) => part.is("tr") && part.has("td")) : undefined;
  const today = row ? headersOf(row).map(plain) : [];
  return columns.some((header, place) => header && today.includes(header) && today[place] !== header);
}
