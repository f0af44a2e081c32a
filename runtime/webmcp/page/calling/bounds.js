// Keeping a result under 20 KB.

/** @import { Item, Value } from "../reading/fields.js" */

import { CallError } from "../errors.js";
import { BOUNDS } from "../lore.js";
import { shorten } from "../text/words.js";

/** As many of the first as fit, and at least one. */
export function boundedItems(/** @type {Item[]} */ items) {
  const shown = [];
  let room = BOUNDS.BUDGET;
  for (const item of items.map(squeezed)) {
    room -= sizeOf(item) + 1;
    if (room < 0 && shown.length) break;
    shown.push(item);
  }
  return shown;
}

/** The fields, and as much of the content from `skip` on as fits, ending with a paragraph if it can. */
export function boundedContent(/** @type {Item} */ { content, ...others }, /** @type {number} */ skip) {
  const characters = [...String(content)];
  if (skip && skip >= characters.length) {
    throw new CallError("INPUT_INVALID", "The page has changed since that cursor. Start again without it.");
  }
  const fields = squeezed(others);
  const room = Math.max(BOUNDS.BUDGET - sizeOf(fields), 0);
  let part = characters.slice(skip, skip + room);
  while (part.length && sizeOf(part.join("")) > room) part = part.slice(0, Math.floor((part.length * 9) / 10));
  const isAll = skip + part.length === characters.length;
  if (!isAll && !part.length)
    throw new CallError("OUTPUT_INVALID", "The thing's fields leave no room for its content.");
  const paragraph = part.findLastIndex((sign, at) => sign === "\n" && part[at + 1] === "\n");
  if (!isAll && paragraph > part.length / 2) part = part.slice(0, paragraph + 2);
  return { thing: { ...fields, content: part.join("") }, given: isAll ? null : skip + part.length };
}

function sizeOf(/** @type {unknown} */ value) {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** Cuts the longest texts of a record that is too large by itself. */
function squeezed(/** @type {Item} */ whole) {
  let record = whole;
  for (let length = 1024; length > 16 && sizeOf(record) > BOUNDS.RECORD_BUDGET; length /= 2) {
    const entries = Object.entries(record);
    record = Object.fromEntries(entries.map(([name, value]) => [name, name === "url" ? value : cut(value, length)]));
  }
  return record;
}

function cut(/** @type {Value} */ value, /** @type {number} */ length) {
  if (Array.isArray(value)) return value.slice(0, Math.floor(length / 50) + 1);
  return typeof value === "string" ? shorten(value, length) : value;
}
