// A control that is repeated on every row belongs to the rows, and is no capability of the page.

/** @import { Candidate } from "./types.js" */

import { ancestorsOf, attribute, closest, parentOf, tagOf } from "./dom.js";
import { formOf } from "./survey.js";
import { withoutCounts } from "./text.js";

const ROW = "li, tr, article, [role=row], [role=listitem], [role=article]";
// Twice is a pager above and below its list.
const MIN_ROWS = 3;
const MIN_UNMARKED_ROWS = 6;

/** @returns {Candidate[]} */
export function withoutRepeats(/** @type {Candidate[]} */ candidates) {
  const noise = new Set([...Map.groupBy(candidates, placeInRow).values()].filter(areOnRows).flat());
  const copies = [...Map.groupBy(candidates, sameness).values()];
  return copies
    .filter((group) => !areRowCopies(group))
    .map(([first]) => first)
    .filter((first) => !noise.has(first));
}

function sameness(/** @type {Candidate} */ { kind, purpose, risk, element, label, fields }) {
  const inputs = fields.map(({ type, label, options }) => [
    type,
    withoutCounts(label),
    options.map(({ value }) => value),
  ]);
  // Two forms that are both called "Search" may search different things.
  const form = purpose === "search" ? formOf(element) : null;
  const wording = purpose === "next" ? "" : withoutCounts(label);
  return JSON.stringify([kind, purpose, risk, wording, inputs, form && attribute(form, "action")]);
}

function areRowCopies(/** @type {Candidate[]} */ copies) {
  if (copies.length < 2 || ["search", "consent"].includes(copies[0].purpose)) return false;
  const isPager = copies[0].purpose === "next";
  return copies.length >= MIN_ROWS || (!isPager && copies.every(({ element }) => closest(element, ROW)));
}

/** "Remove Ann" and "Remove Bob" differ, but have one verb and the same markup around them. */
function placeInRow(/** @type {Candidate} */ { kind, purpose, element, label }) {
  const markup = [element, ...ancestorsOf(element, 3)].map((part) => [
    tagOf(part),
    attribute(part, "class").split(" ")[0],
  ]);
  return JSON.stringify([kind, purpose, kind === "menu" ? "" : withoutCounts(label).split(" ")[0], markup]);
}

function areOnRows(/** @type {Candidate[]} */ alike) {
  // A list of filters is made of rows too.
  if (!["other", "more"].includes(alike[0].purpose)) return false;
  const rows = new Set(alike.map(({ element }) => closest(element, ROW)).filter(Boolean));
  const parents = new Set(alike.map(({ element }) => parentOf(element)));
  return rows.size >= MIN_ROWS || (alike[0].kind === "button" && parents.size >= MIN_UNMARKED_ROWS);
}
