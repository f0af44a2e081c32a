// What a page says in place of an answer: an error, a refusal, or a request to come back later.

/** @import { ErrorCode } from "../errors.js" */
/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */

import { actingPart, isCommand } from "../addresses/acting.js";
import { newPairs, pathOf, queryOf, sorts } from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { DOM, NOTICES } from "../lore.js";
import { literally } from "../text/patterns.js";
import { hasAny, lengthOf, shorten } from "../text/words.js";

/** The page's own text, a paragraph or heading at a time. */
export function blocksOf(/** @type {Tree} */ tree) {
  const holders = tree.body.shown().filter(({ ownText }) => ownText);
  const blocks = new Set(holders.map((part) => part.lineage().find(({ isInline }) => !isInline) ?? part));
  return [...blocks].map((block) => (block.elements.every(({ isInline }) => isInline) ? block.text : block.ownText));
}

/** What the markup calls an alert or an error. These often stand above the main content. @returns {string[]} */
export function alertsIn(/** @type {Part} */ part) {
  return part.elements.flatMap((child) => {
    if (child.isHidden || !child.text || child.isControl || child.is("a", "label", "nav")) return [];
    const isMarked = child.get("role") === "alert" || hasAny(NOTICES.ERROR_CLASSES, child.markupWords);
    return isMarked && child.text.length <= NOTICES.LONGEST_NOTICE ? [child.text] : alertsIn(child);
  });
}

/** The short blocks whose words tell of an error, whatever their markup. */
export function errorsIn(/** @type {Tree} */ tree) {
  const short = blocksOf(tree).filter((block) => block.length <= NOTICES.LONGEST_NOTICE);
  return short.filter((block) => isAlarming(withoutEcho(block, tree)));
}

/** Less what the visitor gave: someone who searches for "server error" gets these words back. */
export function withoutEcho(/** @type {string} */ text, /** @type {Tree} */ tree) {
  const boxes = tree.select("input:not([type]), input[type=search], input[type=text]");
  const given = [...queryOf(tree.url).map(([, value]) => value), ...boxes.map((box) => box.get("value"))];
  return given
    .map((words) => words.trim())
    .filter((words) => words.includes(" ") || isAlarming(words))
    .reduce((rest, words) => rest.replace(new RegExp(literally(words), "giu"), " "), text);
}

function isAlarming(/** @type {string} */ text) {
  return NOTICES.ERROR_WORDS.search(text) !== null || NOTICES.REFUSALS.some(([pattern]) => pattern.search(text));
}

/** Whether the page says little, and shows nothing that could be a record in markup that we do not know. */
export function isOnlyANotice(/** @type {Tree} */ tree) {
  const shown = tree.body.shown();
  if (lengthOf(shown.map(({ ownText }) => ownText)) > NOTICES.LONGEST_NOTICE_PAGE) return false;
  if (shown.some((part) => part.is("a") && mayLeadToItem(part, tree))) return false;
  const holders = [...new Set(shown.flatMap((part) => (part.ownText ? part.lineage() : [])))];
  const blocks = holders.filter((part) => !part.isInline && !part.is("label", "th") && !part.has(...DOM.CONTROLS));
  return blocks.every(({ parent, tag, name }) => {
    const alike = blocks.filter((other) => other.parent === parent && other.tag === tag && other.name === name);
    // Two bare paragraphs or boxes are layout. Two of anything else are a run.
    return alike.length < (!name && (tag === "p" || tag === "div") ? 3 : 2);
  });
}

function mayLeadToItem(/** @type {Part} */ link, /** @type {Tree} */ tree) {
  const url = tree.linkOf(link);
  if (!url || !link.text || actingPart(url) || isCommand(link.text)) return false;
  if (NOTICES.COMMAND.match(link.text) && link.text.split(" ").length < 4) return false;
  const added = newPairs(url, tree.url);
  return pathOf(url) !== pathOf(tree.url) || (added.length > 0 && !added.some(([key]) => sorts(key)));
}

/** The error that a page's notice amounts to, where its words leave no doubt. */
export function complaintIn(/** @type {Tree} */ tree, /** @type {string[]} */ usual = []) {
  const notices = [...alertsIn(tree.body), ...(isOnlyANotice(tree) ? errorsIn(tree) : [])];
  for (const [pattern, code, advice] of NOTICES.REFUSALS) {
    const notice = notices.find((each) => !usual.includes(each) && pattern.search(withoutEcho(each, tree)));
    if (notice)
      return new CallError(/** @type {ErrorCode} */ (code), `The site at ${tree.url} ${advice} ${quoted(notice)}`);
  }
  return null;
}

/** The site has changed, unless the page gives another reason. */
export function changed(/** @type {Tree} */ tree, /** @type {string} */ how, /** @type {string[]} */ usual = []) {
  const alerts = alertsIn(tree.body).filter((alert) => !usual.includes(alert));
  const captions = new Set(tree.select("label, legend").map(({ text }) => text));
  const blocks = isOnlyANotice(tree) ? blocksOf(tree).filter((block) => !captions.has(block)) : [];
  const [notice] = (alerts.length ? alerts : blocks).sort((one, other) => other.length - one.length);
  const message = `The page at ${tree.url} ${how}. If the input is right, the site has changed.`;
  return complaintIn(tree, usual) ?? new CallError("SITE_CHANGED", notice ? `${message} ${quoted(notice)}` : message);
}

/** As JSON, so that the site's words cannot pass for ours. */
function quoted(/** @type {string} */ notice) {
  return `The page says: ${JSON.stringify(shorten(notice, 200))}`;
}
