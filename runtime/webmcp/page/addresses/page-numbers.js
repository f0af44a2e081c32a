// What two URLs say of their places in a list.

import { PAGE_NUMBERS } from "../lore.js";
import { unescaped } from "./escaping.js";
import { newPairs, pathOf, queryOf, sizesPages, targetOf, turnsPages, withoutQuery } from "./urls.js";

/** The number that a URL plainly calls its page's. */
function pageNumber(/** @type {string} */ url) {
  const found = PAGE_NUMBERS.NUMBERED_PAGE.search(unescaped(targetOf(url)));
  return found && Number(found[1]);
}

export function isOnePageOn(/** @type {string} */ url, /** @type {string} */ current) {
  return pageNumber(url) === (pageNumber(current) || 1) + 1 && unpaged(url) === unpaged(current);
}

export function goesBack(/** @type {string} */ url, /** @type {string} */ current) {
  const here = pageNumber(current);
  return here !== null && unpaged(url) === unpaged(current) && (pageNumber(url) ?? 0) < here;
}

/** Whether `url` says, as `current` does not, which part of a list it wants. */
export function namesAPage(/** @type {string} */ url, /** @type {string} */ current) {
  const added = newPairs(url, current);
  if (added.some(marksPlace) || ![null, pageNumber(current)].includes(pageNumber(url))) return true;
  // Only a list has a size, so what else has changed is the place in it.
  return queryOf(url).some(([key]) => sizesPages(key)) && added.filter(([key]) => !sizesPages(key)).length === 1;
}

/** If the path of `url` is the current one with a higher number, the number that it had. A first page had -1. */
export function countsOn(/** @type {string} */ url, /** @type {string} */ current) {
  const [here, there] = [current, url].map((each) => PAGE_NUMBERS.ENDING.replace(pathOf(each), ""));
  if (PAGE_NUMBERS.NUMBER.replace(here, "\0") !== PAGE_NUMBERS.NUMBER.replace(there, "\0")) {
    return there.startsWith(here) && PAGE_NUMBERS.COUNTER.fullmatch(there.slice(here.length)) ? -1 : null;
  }
  const [ours, theirs] = [here, there].map((path) => PAGE_NUMBERS.NUMBER.all(path).map(([digits]) => digits));
  const changes = ours.flatMap((old, at) => (old === theirs[at] ? [] : [[Number(old), Number(theirs[at])]]));
  return changes.length === 1 && changes[0][0] < changes[0][1] ? changes[0][0] : null;
}

/** `page=about` picks a page of the site, and not of a list. */
function marksPlace(/** @type {string[]} */ [key, value]) {
  return value !== "" && turnsPages(key) && !(/^(p|page)$/i.test(key) && /^\p{Ll}+$/u.test(value));
}

function unpaged(/** @type {string} */ url) {
  const [numbered, ending] = [PAGE_NUMBERS.NUMBERED_PAGE, PAGE_NUMBERS.ENDING];
  const path = ending.replace(numbered.replace(unescaped(withoutQuery(url)).replace(/\/+$/, ""), ""), "");
  const rest = queryOf(url).filter((pair) => pair[1] && !numbered.search(pair.join("=")));
  return JSON.stringify([path.replace(/[/_,-]+/g, "/").replace(/\/+$/, ""), rest.sort()]);
}
