// From a thing as it was read to a detail's answer: a part of its content, or the sections that were asked for.

/** @import { Item } from "../reading/fields.js" */
/** @import { Execution } from "./execution.js" */

import { CallError } from "../errors.js";
import { DETAILS } from "../lore.js";
import { sectionsWith } from "../text/sections.js";
import { shorten } from "../text/words.js";
import { boundedContent } from "./bounds.js";
import { cursorWithin, parseCursor, writeCursor } from "./cursors.js";
import { callerUrl } from "./requests.js";

/** @param {Execution} execution @param {Item} lost Fields that stay, as null. @param {string} words To find, if any. */
export async function answerDetail(execution, lost, words) {
  const first = await pageOf(execution);
  const { content, following } = words ? await found(execution, first, words) : first;
  const { thing, given } = boundedContent({ ...lost, ...first.fields, content }, execution.cursor.skip);
  return { ...thing, next_cursor: given ? writeCursor({ ...execution.cursor, skip: given }) : following };
}

/** With the cursor of the thing's next page on the site. */
async function pageOf(/** @type {Execution} */ execution) {
  const { next_cursor: next, content = "", ...values } = await execution.thing();
  const wanted = execution.lastRequest.url;
  const url = typeof wanted === "string" ? "" : callerUrl(wanted, execution.values);
  /** @type {Item} */
  const fields = { title: "", ...(url && { url }), ...values };
  return { fields, content: String(content), following: url && next ? cursorWithin(String(next), url) : null };
}

/** @param {Execution} execution @param {{content: string, following: string | null}} first @param {string} words */
async function found(execution, first, words) {
  const contents = [first.content];
  let { following } = first;
  while (following && contents.length < DETAILS.MOST_PAGES_SEARCHED) {
    const page = await pageOf(execution.at(parseCursor(following))).catch((error) => {
      if (!(error instanceof CallError)) throw error;
    });
    if (!page) break; // What was found stands, and the cursor leads to the error.
    const isRepeated = contents.includes(page.content);
    following = isRepeated ? null : page.following;
    if (!isRepeated) contents.push(page.content);
  }
  const { text, headings } = sectionsWith(contents.join("\n\n---\n\n"), words);
  return { content: text || noMatch(headings, following !== null), following };
}

function noMatch(/** @type {string[]} */ headings, /** @type {boolean} */ goesOn) {
  // As JSON, so that the site's words cannot pass for ours.
  const shown = headings
    .slice(0, DETAILS.MOST_HEADINGS)
    .map((each) => JSON.stringify(shorten(each, DETAILS.LONGEST_HEADING)));
  const rest = headings.length > shown.length ? ` and ${headings.length - shown.length} more` : "";
  return [
    "No section has all the words of `find`.",
    shown.length ? `The headings are [${shown.join(", ")}]${rest}.` : "There are no headings.",
    goesOn ? "Later pages have not been searched: pass the cursor." : "Try other words, or leave it out.",
  ].join(" ");
}
