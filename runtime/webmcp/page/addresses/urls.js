// URLs, and when two are the same. A fragment that is a script's route to a page counts as more of the path.

import { PARAMETERS, URLS } from "../lore.js";
import { hasAny, partition, wordsOf } from "../text/words.js";
import { escaped, unescaped, unescapedPlus } from "./escaping.js";

/** @typedef {[key: string, value: string][]} Pairs */

/**
 * The web address that `href` names, without its fragment and the parameters that mark a visitor.
 * @returns {string | null}
 */
export function resolve(/** @type {string} */ href, /** @type {string | undefined} */ base = undefined) {
  const whole = URL.parse(href, base)?.href ?? "";
  const [page, fragment] = partition(whole, "#");
  const url = isRoute(`#${fragment}`) ? whole : page;
  if (!/^https?:\/\//.test(url) || url.length > URLS.MAX_URL_LENGTH) return null;
  const [address, query] = partition(url, "?");
  /** @param {string} pair */
  const marksVisitor = (pair) => URLS.VISITOR_KEY.fullmatch(pair.split("=")[0]) || URLS.VISITOR_PAIR.fullmatch(pair);
  const bare = joined(URLS.PATH_SESSION.replace(address, "\\1"), query, (pair) => !marksVisitor(pair));
  return bare === url ? url : resolve(bare);
}

/** @param {string} address @param {string} query @param {(pair: string) => boolean} stays */
function joined(address, query, stays) {
  const kept = query.split("&").filter((pair) => pair && stays(pair));
  return kept.length ? `${address}?${kept.join("&")}` : address;
}

export function leadsAway(/** @type {string} */ href) {
  return href !== "" && (!href.startsWith("#") || isRoute(href));
}

function isRoute(/** @type {string} */ href) {
  return /^#(\/|!\/?)[^/]/.test(href) || isQueryRoute(href);
}

export function isQueryRoute(/** @type {string} */ href) {
  return Boolean(URLS.PAIRS.fullmatch(href) && URLS.VIEW_PAIR.search(href));
}

/** Equal for URLs that differ only in escaping, parameter order, empty parameters or a trailing slash. */
export function identity(/** @type {string} */ url) {
  const pairs = queryOf(url).filter(([, value]) => value);
  return JSON.stringify([unescaped(withoutQuery(url)).replace(/\/+$/, ""), pairs.sort()]);
}

/** Also of a template, whose braces `URL` would escape. */
export function originOf(/** @type {string} */ url) {
  return /^[^/]*\/\/[^/?]*/.exec(url)?.[0].replace(/\/\/.*@/, "//") ?? "";
}

/** The path and query. */
export function targetOf(/** @type {string} */ url) {
  return url.replace(/^[^/]*\/\/[^/?]*/, "");
}

export function pathOf(/** @type {string} */ url) {
  return withoutQuery(targetOf(url));
}

export function segmentsOf(/** @type {string} */ url) {
  return pathOf(url).split("/").filter(Boolean).map(unescaped);
}

/** @returns {Pairs} */
export function queryOf(/** @type {string} */ url) {
  const pairs = partition(url, "?")[1].split("&").filter(Boolean);
  return pairs.map((pair) => partition(pair, "=")).map(([key, value]) => [unescapedPlus(key), unescapedPlus(value)]);
}

export function keysOf(/** @type {string} */ url) {
  return queryOf(url).map(([key]) => key);
}

/** The parameters that `url` has, and `current` does not have with the same value. */
export function newPairs(/** @type {string} */ url, /** @type {string} */ current) {
  const old = queryOf(current);
  return queryOf(url).filter(([key, value]) => !old.some((pair) => pair[0] === key && pair[1] === value));
}

export function withoutQuery(/** @type {string} */ url) {
  return url.split("?")[0];
}

export function encodePairs(/** @type {Pairs} */ pairs) {
  return pairs.map((pair) => pair.map((part) => escaped(part, ": ").replaceAll(" ", "+")).join("=")).join("&");
}

/** The other parameters keep the site's own spelling. */
export function withoutKeys(/** @type {string} */ url, /** @type {string[]} */ keys) {
  const [address, query] = partition(url, "?");
  return joined(address, query, (pair) => !keys.includes(unescapedPlus(pair.split("=")[0])));
}

/** These parameters replace any of the same name. */
export function withQuery(/** @type {string} */ url, /** @type {Pairs} */ pairs) {
  if (!pairs.length) return url;
  const rest = withoutKeys(url, [...new Map(pairs).keys()]);
  return `${rest}${rest.includes("?") ? "&" : "?"}${encodePairs(pairs)}`;
}

export function turnsPages(/** @type {string} */ key) {
  const words = wordsOf(key);
  return hasAny(PARAMETERS.PAGE_WORDS, words) && !words.some((word) => /^(date|price|year|time|day)$/.test(word));
}

export function sizesPages(/** @type {string} */ key) {
  const words = wordsOf(key);
  const fitting = new Set([...PARAMETERS.SIZE_WORDS, ...PARAMETERS.PAGE_WORDS, "results", "items"]);
  return hasAny(PARAMETERS.SIZE_WORDS, words) && words.every((word) => fitting.has(word));
}

export function sorts(/** @type {string} */ key) {
  return hasAny(PARAMETERS.SORT_WORDS, wordsOf(key));
}

/** It picks the page on a site where one script serves them all. */
export function routes(/** @type {string} */ key) {
  return PARAMETERS.ROUTE_NAMES.has(wordsOf(key).join(""));
}
