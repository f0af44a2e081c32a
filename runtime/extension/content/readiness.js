// Which signals of readiness a page lacks. Their points and their words are in inspection/readiness.py alone. That reads
// pages with all of discovery's heuristics, and this is a lighter reading, which a test compares with it.

import { attribute, matches, read, select, tagOf } from "../../browser/page/dom.js";
import { contentOf } from "./shown.js";

const SHORTEST_CONTENT = 200;
const FEWEST_LINKS = 3;
const FEWEST_RECORDS = 3;
const LABELLED_VALUES = "dd, th, time, [itemprop], script[type='application/ld+json']";
const DECLARED_SEARCH = "link[rel~=search], input[type=search], [role=search] input";
const LINK = /\[([^\]]*)\]\(\S+\)/g;

/** @returns {Promise<string[]>} */
export async function lackedSignals() {
  const [lines, records] = [contentOf(document), recordsIn(document)];
  const isOwn = (/** @type {Element} */ link) => read(link, "host") === location.host;
  const signals = {
    data: records.length > 0 || lengthOf(lines) >= SHORTEST_CONTENT,
    search: select(document, DECLARED_SEARCH).length > 0,
    fields: select(document, LABELLED_VALUES).length > 0 || records.some(saysMoreThanItsLink),
    links: new Set(select(document, "a[href]").filter(isOwn).map(addressOf)).size >= FEWEST_LINKS,
    html: lines.length > 0 && (await servedLength()) * 2 >= lengthOf(lines),
  };
  return Object.entries(signals).flatMap(([name, isThere]) => (isThere ? [] : name));
}

function lengthOf(/** @type {string[]} */ lines) {
  return lines.join(" ").replace(LINK, "$1").length;
}

function addressOf(/** @type {Element} */ link) {
  return attribute(link, "href").replace(/#.*/s, "");
}

/** Siblings in the same markup that each have a link, outside the menus. */
function recordsIn(/** @type {Document} */ page) {
  const rows = select(page, "body :has(a[href]):not(:is(nav, header, footer, aside) *)");
  const siblings = [...Map.groupBy(rows, (row) => read(row, "parentNode")).values()];
  const alike = siblings.flatMap((all) => [
    ...Map.groupBy(all, (row) => tagOf(row) + attribute(row, "class")).values(),
  ]);
  return alike.find((group) => group.length >= FEWEST_RECORDS && !matches(group[0], "p")) ?? [];
}

function saysMoreThanItsLink(/** @type {Element} */ record) {
  return read(record, "textContent").trim() !== read(select(record, "a[href]")[0], "textContent").trim();
}

/** From the browser's cache only: to ask for a page again could repeat what it did. Unknown counts as whole. */
async function servedLength() {
  try {
    const response = await fetch(location.href, { cache: "only-if-cached", mode: "same-origin" });
    return lengthOf(contentOf(new DOMParser().parseFromString(await response.text(), "text/html"), location.href));
  } catch {
    return Infinity;
  }
}
