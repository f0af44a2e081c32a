// From a page's records to a list's answer: the items that were asked for, and the way to the rest.

/** @import { Records } from "../definitions.js" */
/** @import { Item } from "../reading/fields.js" */
/** @import { Rows } from "../reading/records.js" */
/** @import { Cursor } from "./cursors.js" */
/** @import { Execution } from "./execution.js" */
/** @import { Request } from "./fetching.js" */

import { queryOf, segmentsOf, turnsPages } from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { WIRE } from "../lore.js";
import { totalIn } from "../reading/totals.js";
import { plain } from "../text/words.js";
import { boundedItems } from "./bounds.js";
import { START, UNREACHABLE, markOf, targetFor, writeCursor } from "./cursors.js";
import { sentInputs } from "./requests.js";

/** @param {Execution} execution @param {Records} records @param {(items: Item[]) => Item[]} trim */
export async function answerList(execution, records, trim) {
  const { cursor, route } = execution;
  const { request, answer, rows, hasLeft } = await execution.list(records);
  const { items } = rows;
  const start = resumedAt(items, cursor);
  if (start >= Math.max(1, items.length)) {
    throw new CallError("INPUT_INVALID", "The list has changed since that cursor. Start again.");
  }
  // Asked for a page after its last, many a site shows the last again, or the first.
  const hasEnded = !items.length || (!cursor.skip && cursor.marks.includes(markOf(items)));
  const shown = hasEnded ? [] : boundedItems(trim(items.slice(start)));
  const onward = hasEnded || hasLeft ? null : nextPage(execution, rows, request);
  const given = start + shown.length;
  const target = execution.carrier || request.method === "POST" ? "" : targetFor(request.url, route);
  const rest = !hasEnded && given < items.length && { ...cursor, target, skip: given, item: markOf([items[given]]) };
  const next_cursor = rest ? writeCursor(rest) : onward;
  if (!records.total) return { items: shown, next_cursor };
  const isFirst = !cursor.marks.length && !cursor.place;
  if (hasLeft || !items.length) return { items: shown, total: isFirst ? items.length : null, next_cursor };
  const extent = { size: items.length, isFirst, mayGoOn: onward !== null || !route.follows_next };
  const total = totalIn(answer, records, records.total, extent, execution.values.get("query") ?? "");
  return { items: shown, total, next_cursor };
}

/** Where the first item that was not given is now. A lively list gains and loses others between two calls. */
function resumedAt(/** @type {Item[]} */ items, /** @type {Cursor} */ { item, skip }) {
  const places = items.flatMap((each, at) => (item && markOf([each]) === item ? [at] : []));
  return places.sort((one, other) => Math.abs(one - skip) - Math.abs(other - skip)).at(0) ?? skip;
}

function nextPage(/** @type {Execution} */ execution, /** @type {Rows} */ rows, /** @type {Request} */ request) {
  const { cursor, route, values, lastRequest } = execution;
  if (!route.follows_next) return null;
  if (!rows.next) return rows.goesOnByForm ? UNREACHABLE : null;
  const marks = [...cursor.marks.slice(0, 1), markOf(rows.items)];
  if (execution.carrier) return writeCursor({ ...START, place: rows.next, marks });
  const asked = sentInputs(lastRequest, values).flatMap(({ value }) => value.split(WIRE.SEVERAL));
  if (route.resuming === "unknown" && !repeats(rows.next, asked)) return UNREACHABLE;
  return writeCursor({ ...START, target: targetFor(rows.next, route, request.url), marks });
}

/** A link that lacks the inputs leans on what the site remembers of its visitor. */
function repeats(/** @type {string} */ url, /** @type {string[]} */ values) {
  const parameters = queryOf(url).flatMap(([key, value]) => (turnsPages(key) ? [] : [value]));
  const held = new Set([...segmentsOf(url), ...parameters].map((value) => plain(value) || value));
  return values.every((value) => !value || held.has(plain(value) || value));
}
