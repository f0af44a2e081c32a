// What the signals of readiness are judged by, measured in this page. The signals themselves are defined once, in
// inspection/readiness.py. That measures with all of discovery's heuristics, and a test compares these with its own.

import { attribute, matches, read, select, tagOf } from "../../browser/page/dom.js";
import { contentOf } from "./shown.js";

const FEWEST_RECORDS = 3;
const LABELLED_VALUES = "dd, th, time, [itemprop], script[type='application/ld+json']";
const DECLARED_SEARCH = "link[rel~=search], input[type=search], [role=search] input";
const LINK = /\[([^\]]*)\]\(\S+\)/g;

/** @returns {Promise<Record<string, number>>} */
export async function measurePage() {
  const [lines, records] = [contentOf(document), recordsIn(document)];
  const isOwn = (/** @type {Element} */ link) => read(link, "host") === location.host;
  return {
    records: records.length,
    content_length: lengthOf(lines),
    searches: select(document, DECLARED_SEARCH).length,
    fields: select(document, LABELLED_VALUES).length + records.filter(saysMoreThanItsLink).length,
    own_links: new Set(select(document, "a[href]").filter(isOwn).map(addressOf)).size,
    served_whole: Number(lines.length > 0 && (await servedLength()) * 2 >= lengthOf(lines)),
  };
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
