// Cursors: a page's path and query, or `=` and the value that asks for it; then `#` and how much of it has been given.
// After `-` stands the mark of the first item that was not given, which finds it again if the list has moved.
// After `~` stand the marks of the list's first page and of the one before, by which a list that comes round is ended.

/** @import { Route, UrlRule } from "../definitions.js" */
/** @import { Item } from "../reading/fields.js" */
/** @import { Request } from "./fetching.js" */

import { escaped, unescaped } from "../addresses/escaping.js";
import { fits } from "../addresses/templates.js";
import {
  identity,
  keysOf,
  originOf,
  pathOf,
  queryOf,
  resolve,
  routes,
  segmentsOf,
  sizesPages,
  targetOf,
  turnsPages,
  withQuery,
  withoutKeys,
  withoutQuery,
} from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { PAGING } from "../lore.js";
import { caseless, isDecimal, partition } from "../text/words.js";

/** @typedef {{target: string, place: string, skip: number, item: string, marks: string[]}} Cursor */

/** @type {Cursor} */
export const START = { target: "", place: "", skip: 0, item: "", marks: [] };
/** For a list that goes on where a page cannot follow. To give no cursor would be to say that it ends. */
export const UNREACHABLE = "@";
const CURSOR = /^(?:(\/\S*?)|=([\w%.~-]+))?(?:#(\d{1,9})(?:-(\w+))?(?:~(\w+(?:\.\w+)?))?)?$/;

/** @returns {Cursor} */
export function parseCursor(/** @type {string} */ text) {
  if (text === UNREACHABLE) {
    const cause = "This list goes on, but its later pages need a form or a session, which these tools do not have.";
    throw new CallError("RUNTIME_ERROR", `${cause} Narrow it with a filter or a search, or read on in the browser.`);
  }
  const match = CURSOR.exec(text);
  if (!match)
    throw new CallError("INPUT_INVALID", "That is no cursor of this tool. Pass `next_cursor` unchanged, or none.");
  const [, target = "", place = "", skip = "0", item = "", marks] = match;
  return { target, place: unescaped(place), skip: Number(skip), item, marks: marks?.split(".") ?? [] };
}

export function writeCursor(/** @type {Cursor} */ { target, place, skip, item, marks }) {
  const rest = (item && `-${item}`) + (marks.length ? `~${marks.join(".")}` : "");
  return (place ? `=${escaped(place)}` : target) + (skip || rest ? `#${skip}${rest}` : "");
}

/** Equal for pages with the same things, whatever counts and relative times they show. It is their FNV-1a hash. */
export function markOf(/** @type {Item[]} */ items) {
  const bytes = new TextEncoder().encode(JSON.stringify(items.map((item) => item.url || item)));
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
}

/** Where a cursor leads, if that is a page of the route's list. */
export function urlIn(/** @type {Route} */ { pages }, /** @type {Cursor} */ { target }) {
  const url = pages && target && resolve(originOf(pages.templates[0]) + target);
  return url && fits(url, widened(pages, url)) ? url : null;
}

/**
 * @param {Cursor} cursor
 * @param {Route} route
 * @param {Request} first What the inputs alone ask for.
 * @param {{keys: string[], placed: string[]}} inputs The parameters that they set, and what they put in its path.
 * @returns {Request}
 */
export function requestAt(cursor, route, first, { keys, placed }) {
  const url = route.pages ? urlIn(route, cursor) : resolve(originOf(first.url) + cursor.target);
  if (!url || !(route.pages || cursorWithin(url, first.url) === cursor.target)) {
    const way = "Pass `next_cursor` unchanged, with the same inputs.";
    throw new CallError("OUT_OF_SCOPE", `That cursor leads outside this tool's own pages. ${way}`);
  }
  const [own, segments] = [new Map(queryOf(url)), segmentsOf(url)];
  const asked = [...new Map([...queryOf(first.url), ...first.form])].filter(([key]) => keys.includes(key));
  const isElsewhere = segmentsOf(first.url).some(
    (ours, at) => placed.includes(ours) && !namesTheSame(ours, segments[at] ?? ours),
  );
  if (isElsewhere || asked.some(([key, value]) => caseless(own.get(key) ?? value) !== caseless(value))) {
    throw new CallError("INPUT_INVALID", "That cursor is from a call with other inputs. Leave it out.");
  }
  return { url, method: "GET", headers: first.method === "GET" ? first.headers : [], body: "", form: [] };
}

/** A site's own links may add a slug to a number. */
function namesTheSame(/** @type {string} */ ours, /** @type {string} */ theirs) {
  return caseless(theirs) === caseless(ours) || (isDecimal(ours) && theirs.startsWith(`${ours}-`));
}

/** What a cursor has for a list's page. @param {string} url @param {Route} route @param {string} after Links to it. */
export function targetFor(url, { pages }, after = "") {
  if (!pages) return "";
  const known = [...widened(pages, url).keys, ...pages.templates.flatMap(keysOf)];
  const strange = queryOf(url).flatMap(([key, value]) => (value && !known.includes(key) ? [key] : []));
  // They may be the site's other way of writing the caller's inputs, so those are put back.
  const usual = strange.length ? withMissing(withoutKeys(url, strange), queryOf(after)) : url;
  // A site that keeps its language in a cookie leaves it out of its links.
  const pinned = queryOf(pages.templates[0]).filter(([key, value]) => !routes(key) && !value.includes("{"));
  return targetOf(withMissing(usual, pinned));
}

function withMissing(/** @type {string} */ url, /** @type {[string, string][]} */ pairs) {
  const missing = pairs.filter(([key]) => !keysOf(url).includes(key));
  return withQuery(url, missing);
}

/** The cursor for a later page of one thing: its own URL with what turns the page, and nothing else. */
export function cursorWithin(/** @type {string} */ following, /** @type {string} */ first) {
  const theirs = new Map(queryOf(following));
  const [path, own] = [following, first].map((url) => PAGING.PAGE_IN_PATH.replace(pathOf(url), "").replace(/\/+$/, ""));
  if (path !== own || queryOf(first).some(([key, value]) => (theirs.get(key) ?? value) !== value)) return null;
  const turns = [...theirs].filter(([key, value]) => turnsPages(key) && isDecimal(value));
  const [, query] = partition(first, "?");
  const url = withQuery(withoutQuery(following) + (query && `?${query}`), turns);
  return identity(url) === identity(first) ? null : targetOf(url);
}

/** A list that fitted on one page when it was studied may page in any customary way later. @returns {UrlRule} */
function widened(/** @type {UrlRule} */ { templates, keys }, /** @type {string} */ url) {
  const customary = queryOf(url).filter(
    ([key, value]) => (turnsPages(key) || sizesPages(key)) && (isDecimal(value) || !routes(key)),
  );
  const [address, query] = partition(templates[0], "?");
  const numbered = `${address.replace(/\/+$/, "")}/page/{n}${query && `?${query}`}`;
  return { templates: [...templates, numbered], keys: [...keys, ...customary.map(([key]) => key)] };
}
