// Recognising the page that a site shows when it has nothing to show, which is what tells "no hits" from "broken".

/** @import { Nothing, Records } from "../definitions.js" */

import { NOTHING, NOTICES } from "../lore.js";
import { Tree } from "../markup/tree.js";
import { Pattern, literally } from "../text/patterns.js";
import { lengthOf } from "../text/words.js";
import { alertsIn, blocksOf, errorsIn, isOnlyANotice } from "./notices.js";
import { nextPage } from "./paging.js";

export function saysNothing(/** @type {Tree} */ tree, /** @type {Nothing} */ { phrases, anywhere }) {
  const blocks = phrases.length ? blocksOf(anywhere ? new Tree(tree.answer) : tree) : [];
  return phrases.some((phrase) => has(phrase, blocks));
}

/** Whether the page is no more than a plain "not found", in words that we were never shown. */
export function saysGone(/** @type {Tree} */ tree) {
  const blocks = blocksOf(tree);
  const sentences = blocks.flatMap((block) => block.split(/(?<=[.!]) /));
  return lengthOf(blocks) <= NOTICES.LONGEST_NOTICE && sentences.some((sentence) => NOTHING.GONE.fullmatch(sentence));
}

/** Whether a page without records is an empty list. One that reports an error never is. */
export function isEmpty(/** @type {Tree} */ tree, /** @type {Records} */ records) {
  const { nothing } = records;
  if (alertsIn(tree.body).some((alert) => isNews(alert, nothing))) return false;
  if (saysNothing(tree, nothing)) return true;
  if (nextPage(tree) || errorsIn(tree).some((error) => isNews(error, nothing))) return false;
  const isDenied = blocksOf(tree).some((block) => NOTHING.PLAIN_DENIAL.fullmatch(block)) && isOnlyANotice(tree);
  return isDenied || isBare(tree, records);
}

function has(/** @type {string} */ phrase, /** @type {string[]} */ blocks) {
  const pattern = new Pattern(`(?<![A-Za-z\\d.,])${phrase.split("{n}").map(literally).join("\\d+(?:[.,]\\d+)?")}`);
  // A notice is a short block of its own, not some words in a long text.
  return blocks.some((block) => block.length < phrase.length + 300 && pattern.search(block));
}

/** Many sites put "No results" in an alert, too. */
function isNews(/** @type {string} */ notice, /** @type {Nothing} */ { usual, phrases }) {
  if (usual.includes(notice) || NOTHING.PLAIN_DENIAL.fullmatch(notice)) return false;
  return !phrases.some((phrase) => has(phrase, [notice]));
}

/** Whether a page without records is empty, though it lacks the words that we learnt. */
function isBare(/** @type {Tree} */ tree, /** @type {Records} */ { nothing, selector }) {
  if (nothing.frame && tree.first(nothing.frame)) {
    const links = tree.body.shown().filter((part) => part.is("a"));
    const isAsShort = lengthOf(blocksOf(tree)) <= nothing.text_length + NOTHING.BARE_SLACK;
    if (isAsShort && links.length <= nothing.links) return true;
  }
  const holders = tree.select(selector.split(" > ").slice(0, -1).join(" > ") || "html");
  // A site that has words for no hits, and shows those in place of its container, has failed to fill that.
  const mayBeVacant = nothing.vacant || !nothing.phrases.length;
  return holders.length > 0 && holders.every(({ text }) => (text ? NOTHING.STOCK_DENIAL.fullmatch(text) : mayBeVacant));
}
