// A search with one hit, for which the site shows no list but the hit's own page.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Records, UrlRule } from "../definitions.js" */
/** @import { Item } from "./fields.js" */

import { fits } from "../addresses/templates.js";
import { keysOf, pathOf, resolve, withoutKeys } from "../addresses/urls.js";
import { FIELDS } from "../lore.js";
import { mainHeading, treeOf } from "../markup/furniture.js";
import { plain, shorten, stem, wordsOf } from "../text/words.js";
import { saysNothing } from "./nothing.js";
import { complaintIn } from "./notices.js";
import { refusalIn } from "./walls.js";

/**
 * The item for the thing that a search redirected to, with its title and URL. Null if it led to no such page.
 * @param {Answer} answer @param {Records} records @param {UrlRule} things @param {string} words
 * @returns {Item | null}
 */
export function onlyHit(answer, records, { templates, keys }, words) {
  const given = keysOf(answer.url); // A redirect may add what to highlight there.
  if (!fits(answer.url, { templates, keys: given })) return null;
  const tree = treeOf(answer);
  const title = mainHeading(tree);
  if (!title || refusalIn(tree) || complaintIn(tree) || saysNothing(tree, records.nothing)) return null;
  // Where any page of the site has such an address, only our words tell the hit from a notice.
  const isAnywhere = templates.some((template) => /^(\/\{\})*\/?$/.test(pathOf(template)));
  if (isAnywhere && !wordsOf(plain(words)).some((word) => plain(tree.body.text).includes(stem(word)))) return null;
  const pinned = [...keys, ...templates.flatMap(keysOf)];
  const added = given.filter((key) => !pinned.includes(key));
  const blanks = Object.fromEntries(records.fields.map(({ name, many }) => [name, many ? [] : null]));
  return { ...blanks, title: shorten(title, FIELDS.LONGEST_TEASER), url: resolve(withoutKeys(answer.url, added)) };
}
