// Finding the next page of a list in its markup.

/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */

import { countsOn, goesBack, isOnePageOn, namesAPage } from "../addresses/page-numbers.js";
import { identity, newPairs, originOf, pathOf } from "../addresses/urls.js";
import { PAGERS, PAGING } from "../lore.js";
import { mainHeading } from "../markup/furniture.js";
import { isDecimal } from "../text/words.js";
import { cluesIn, isDisabled, numberOn, standsAmongNumbers } from "./pagers.js";

/** The URL of the page after this one. A link to the next article is not that. */
export function nextPage(/** @type {Tree} */ tree) {
  /** @type {Map<string, Set<number>>} The clues for one URL add up, over all the links to it. */
  const offers = new Map();
  for (const link of tree.select("a[href], link[rel~=next i]")) {
    const clues = new Set(cluesIn(link));
    if (!(clues.size || PAGING.MAY_HAVE_PAGE.search(link.get("href"))) || isDisabled(link)) continue;
    const url = tree.linkOf(link);
    if (!url || hostOf(url) !== hostOf(tree.url) || identity(url) === identity(tree.url)) continue;
    // This holds in any language, and also where a theme calls older posts "previous".
    if (isOnePageOn(url, tree.url) && link.text.length < 40) clues.add(PAGERS.Clue.ADDRESS);
    if (clues.size && isPageTurn(tree, link, url, clues)) offers.set(url, clues.union(offers.get(url) ?? clues));
  }
  const weightOf = (/** @type {Set<number>} */ clues) => [...clues].reduce((sum, weight) => sum + weight);
  return [...offers].sort((one, other) => weightOf(other[1]) - weightOf(one[1])).at(0)?.[0] ?? null;
}

function hostOf(/** @type {string} */ url) {
  return originOf(url).replace(/^.*\/\/(www\.)?/, "");
}

/** @param {Tree} tree @param {Part} link @param {string} url @param {Set<number>} clues */
function isPageTurn(tree, link, url, clues) {
  const current = tree.url;
  const isOutspoken = !clues.isDisjointFrom(PAGING.OUTSPOKEN);
  // Some lists do count down, but it takes more than an arrow to say so.
  if (goesBack(url, current) && !isOutspoken) return false;
  if (namesAPage(url, current) || PAGING.PAGE_IN_PATH.search(pathOf(url))) return true;
  if (isOutspoken && standsAmongNumbers(link)) return true;
  if (pathOf(url) === pathOf(current)) {
    return newPairs(url, current).some(([key, value]) => isDecimal(value) && key !== "id");
  }
  // `/news/2` is a page and `/issues/2` a thing. Pages count upwards, and a thing goes by its number.
  let here = countsOn(url, current);
  if (clues.has(PAGERS.Clue.NUMBER)) here ??= countsOn(withoutFolders(url), withoutFolders(current));
  return here !== null && (numberOn(link) !== null || !goesBy(tree, here));
}

function withoutFolders(/** @type {string} */ url) {
  return `${originOf(url)}/${pathOf(url).replace(/\/+$/, "").split("/").at(-1)}`;
}

function goesBy(/** @type {Tree} */ tree, /** @type {number} */ number) {
  const names = [tree.title, mainHeading(tree)];
  return names.some((name) => name.match(/\d+/g)?.includes(String(number)) && !PAGING.PAGE_WORD.search(name));
}
