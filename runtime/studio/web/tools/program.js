// A program in plain words, and the difference between two.

import { badge, code, folded, scroller, section, table } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { counted } from "../kit/words.js";

/** @import {Change, Difference, Sentence, Tool} from "../types.js" */

/** @param {Tool} tool */
export function programOf(tool) {
  return h(
    "div",
    "stack",
    h("div", "card", sentences(tool.sentences)),
    folded("As it is stored", code("the program", tool.program)),
    tool.earlier && section("Since the version before", differenceOf(tool.earlier)),
  );
}

/** @type {(program: Sentence[]) => HTMLElement} */
export const sentences = (program) =>
  h(
    "div",
    "program",
    program.map((each) => sentence(each)),
  );

/**
 * @param {Sentence} said
 * @param {Sentence | null} [other] Values that this one lacks stand out.
 */
function sentence({ depth, words, values }, other) {
  /** @type {(value: string) => HTMLElement} */
  const shown = (value) => h("code", other && !other.values.includes(value) ? "differs" : {}, value);
  return h(
    "p",
    `sentence depth-${depth}`,
    words.split("{}").map((part, index) => [part, index < values.length && shown(values[index])]),
  );
}

/** @param {Difference} difference */
export function differenceOf({ before, after, sides, changes }) {
  const rows = sides.map(([was, now]) => {
    const isSame = JSON.stringify(was) === JSON.stringify(now);
    /** @type {(own: Sentence | null, other: Sentence | null, tag: "del" | "ins") => HTMLElement} */
    const cell = (own, other, tag) =>
      h("td", isSame || !own ? {} : tag, own && (isSame ? sentence(own) : h(tag, {}, sentence(own, other))));
    return h("tr", {}, cell(was, now, "del"), cell(now, was, "ins"));
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, `Before, from ${before}`),
    h("th", { scope: "col" }, `After, from ${after}`),
  );
  return h(
    "div",
    "stack",
    scroller("Both programs, side by side", h("table", "sides", h("thead", {}, head), h("tbody", {}, rows))),
    folded(`Exactly: ${counted(changes.length, "change")}`, changeTable("Exact changes", changes)),
  );
}

/**
 * @param {string} label
 * @param {Change[]} changes
 */
export function changeTable(label, changes) {
  /** @type {(value: unknown) => HTMLElement | null} */
  const side = (value) =>
    value === null ? null : h("span", "mono value", typeof value === "string" ? value : JSON.stringify(value, null, 1));
  const rows = changes.map(({ kind, part, place, before, after, breaks }) => [
    h("span", "row", badge(kind), breaks && badge("breaks callers")),
    [h("span", "muted", `${part} `), h("span", "mono", place)],
    side(before),
    side(after),
  ]);
  return h("div", "changes", table(label, ["Change", "Where", "Before", "After"], rows));
}
