// Splitting, folding and joining words.

import { LETTERS, WORDS } from "../lore.js";

const SPACE = /[\p{White_Space}\p{Cc}]+/gu;

/** Lower-case words, also from `camelCase`, `snake_case` and `kebab-case`. */
export function wordsOf(/** @type {string} */ text) {
  return WORDS.WORD.all(WORDS.CAMEL_HUMP.replace(text, " ").toLowerCase()).map(([word]) => word);
}

export function visible(/** @type {string} */ text) {
  return WORDS.INVISIBLE.replace(text, "");
}

export function tidy(/** @type {string} */ text) {
  return visible(text).replace(SPACE, " ").trim();
}

/** In lower case. Letters of other scripts than Latin, Greek and Cyrillic stay as they are. */
export function transliterated(/** @type {string} */ text) {
  /** @param {string} letter */
  const spelt = (letter) => LETTERS.get(letter) ?? letter.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return text.toLowerCase().replace(/\P{ASCII}/gu, spelt);
}

/** Without case, accents and punctuation, so that a title equals its slug. */
export function plain(/** @type {string} */ text) {
  return wordsOf(transliterated(text)).join(" ");
}

/** Equal for texts that differ only in case, as "Straße" and "STRASSE" do. */
export function caseless(/** @type {string} */ text) {
  return text.toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

/** The same for most English singulars and their plurals. */
export function stem(/** @type {string} */ word) {
  return word.replace(/(ies|y|s)$/, "");
}

/** @param {string} text @param {number} length In whole characters, so that none is cut in half. */
export function shorten(text, length) {
  const characters = text.length <= length ? [] : [...text];
  if (characters.length <= length) return text;
  const kept = characters.slice(0, length - 1).join("");
  return `${kept.trimEnd()}…`;
}

/** What stands before the first mark, and what stands after it. */
export function partition(/** @type {string} */ text, /** @type {string} */ mark) {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + mark.length)];
}

export function withoutPrefix(/** @type {string} */ text, /** @type {string} */ prefix) {
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}

export function isDecimal(/** @type {string} */ text) {
  return /^\p{Nd}+$/u.test(text);
}

export function hasAny(/** @type {Set<string>} */ vocabulary, /** @type {Iterable<string>} */ words) {
  return [...words].some((word) => vocabulary.has(word));
}

export function lengthOf(/** @type {string[]} */ texts) {
  return texts.reduce((sum, text) => sum + text.length, 0);
}
