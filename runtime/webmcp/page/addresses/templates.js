// URL templates: which URLs are the same kind of page.

/** @import { UrlRule } from "../definitions.js" */

import { TEMPLATES } from "../lore.js";
import { literally } from "../text/patterns.js";
import { isDecimal, partition } from "../text/words.js";
import { fill, unescaped } from "./escaping.js";
import { originOf, pathOf, queryOf, segmentsOf, withoutQuery } from "./urls.js";

export function fits(/** @type {string} */ url, /** @type {UrlRule} */ { templates, keys }) {
  return templates.some((template) => fitsTemplate(url, template, keys));
}

function fitsTemplate(/** @type {string} */ url, /** @type {string} */ template, /** @type {string[]} */ freeKeys) {
  const { segments } = partsOf(url);
  // Servers differ on whether an escaped slash or a dot segment climbs out of a folder.
  const climbs = segments.some((segment) => segment.split(/[/\\;]/).includes(".."));
  if (originOf(url) !== originOf(template) || climbs) return false;
  if (!patternOf(pathOf(template).slice(1).replace(/\/+$/, "")).test(segments.map(sealed).join("/"))) return false;
  const pinned = new Map(pinnedIn(template));
  const given = queryOf(url).filter(([key, value]) => value || pinned.has(key));
  return (
    [...pinned.keys()].every((key) => new Map(given).has(key)) &&
    given.every(([key, value]) => {
      const wanted = pinned.get(key);
      return wanted === undefined ? freeKeys.includes(key) : patternOf(wanted).test(sealed(value));
    })
  );
}

/** A slash within a value parts nothing. */
function sealed(/** @type {string} */ value) {
  return value.replaceAll("/", "\0");
}

function pinnedIn(/** @type {string} */ template) {
  const pairs = partition(template, "?")[1].split("&").filter(Boolean);
  return pairs
    .map((pair) => partition(pair, "="))
    .map(([key, value]) => /** @type {const} */ ([unescaped(key), value]));
}

function patternOf(/** @type {string} */ template) {
  const literal = (/** @type {string} */ text) => literally(text.split("/").map(unescaped).map(sealed).join("/"));
  const pieces = template.split(/(\{n\}|\{\}|\{\.\.\.\})/);
  return new RegExp(`^${pieces.map((piece) => TEMPLATES.PATTERNS.get(piece) ?? literal(piece)).join("")}$`);
}

function partsOf(/** @type {string} */ url) {
  const segments = pathOf(url).replace(/\/+$/, "").split("/").slice(1).map(unescaped);
  const pairs = queryOf(url).filter(([, value]) => value);
  return { segments, query: new Map(pairs.sort()) };
}

/** A value's namespace ("Category:"), its stem, and its file ending. */
function affixesOf(/** @type {string} */ value) {
  const namespace = TEMPLATES.NAMESPACE.match(value)?.[0] ?? "";
  const ending = TEMPLATES.ENDING.search(value)?.[0] ?? "";
  return { namespace, stem: value.slice(namespace.length, value.length - ending.length), ending };
}

/** Equal for a URL and its siblings, whatever they are called. */
export function familyOf(/** @type {string} */ url) {
  /** @param {string} value @param {boolean} always */
  const abstracted = (value, always) => {
    const { namespace, stem, ending } = affixesOf(value);
    if (isDecimal(stem)) return `${namespace}{n}${ending}`;
    return always || /\d/.test(stem) || stem.split(/[-_ +]/).length > 2 ? `${namespace}{}${ending}` : value;
  };
  const { segments, query } = partsOf(url);
  const path = segments.map((segment, at) => abstracted(segment, !query.size && at === segments.length - 1));
  return JSON.stringify([originOf(url), path, [...query].map(([key, value]) => [key, abstracted(value, true)])]);
}

/** What stands for the last placeholder of the first template that the URL fits: the name of its one thing. */
export function keyIn(/** @type {string} */ url, /** @type {UrlRule} */ rule) {
  const template = rule.templates.find((each) => fitsTemplate(url, each, rule.keys)) ?? "";
  const { segments, query } = partsOf(url);
  const inPath = pathOf(template)
    .split("/")
    .slice(1, segments.length + 1);
  const places = [
    ...inPath.map((pattern, at) => [pattern, segments[at]]),
    ...pinnedIn(template).map(([key, pattern]) => [pattern, query.get(key) ?? ""]),
  ];
  return affixesOf(places.findLast(([pattern]) => pattern.includes("{"))?.[1] ?? "").stem;
}

/** In the template, `{}` is the name of the URL's one thing, `{2}` its second segment, and `{page}` its stem. */
export function twinOf(/** @type {string} */ url, /** @type {UrlRule} */ rule, /** @type {string} */ template) {
  const named = fill(template, "", keyIn(url, rule));
  const twin = segmentsOf(url).reduce((each, segment, at) => fill(each, String(at + 1), segment), named);
  return twin.replaceAll("{page}", () => withoutQuery(url).replace(/\/$|\.html?$/, "")) || url;
}
