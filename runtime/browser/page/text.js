// Words and names. Nothing here touches the page.

const MAX_NAME_LENGTH = 40;
const PHRASAL_VERBS = /\b(log|sign|check|look|opt) (in|on|up|out|off)\b/g;
// "Page 2" and "Delete invoice 12" end in what they are about; "Show all 12" ends in a count.
const FINAL_IDENTIFIER = /(?<!\b(?:all|more|next|of))\s#?(\d+)$/i;

/** @param {string} words Separated by white space. */
export function vocabulary(words) {
  return new Set(wordsOf(words));
}

/** One line of bounded length. Cutting can split a surrogate pair, so they are mended last. */
export function tidy(/** @type {string} */ text, limit = 120) {
  const line = text.slice(0, limit * 20).replace(/[\s\p{Cc}\p{Co}\u200b]+/gu, " ");
  return line.trim().slice(0, limit).trimEnd().toWellFormed();
}

/** Lower-case words without accents, of a label or an identifier. "Log out" is one word. */
export function wordsOf(/** @type {string} */ text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const spaced = plain.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\p{N}]+/gu, " ");
  return spaced.toLowerCase().replace(PHRASAL_VERBS, "$1$2").split(" ").filter(Boolean);
}

/** Whether a text has any of these, as a whole word. */
export function mentions(/** @type {string} */ text, /** @type {Set<string>} */ words) {
  return wordsOf(text).some((word) => words.has(word));
}

/** Whether a label is only the picture that stands for a search. */
export function isMagnifier(/** @type {string} */ label) {
  return /^\s*[🔍🔎]\ufe0f?\s*$/u.test(label);
}

/** A label's words, less its numbers. */
export function withoutNumbers(/** @type {string} */ label) {
  return wordsOf(label)
    .filter((word) => !/^\d+[km]?$/.test(word))
    .join(" ");
}

/** What stays of a label when a count in it changes: "Show 1 more reply" and "Show 20 more replies" agree. */
export function withoutCounts(/** @type {string} */ label) {
  return withoutNumbers(label).replace(/(?:ies|e?s|e|y)\b/g, "") || label;
}

/** The number by which a label names one thing among several, if it does. */
export function identifierIn(/** @type {string} */ label) {
  return FINAL_IDENTIFIER.exec(label)?.[1] ?? "";
}

/** An ASCII identifier of whole words, or "" if the text has none. */
export function snakeCase(/** @type {string} */ text) {
  const words = wordsOf(text.replaceAll("ß", "ss")).filter((word) => /^[a-z0-9]+$/.test(word));
  const name = words.join("_").replace(/^[\d_]+/, "");
  if (name.length <= MAX_NAME_LENGTH) return name;
  return name.slice(0, MAX_NAME_LENGTH + 1).replace(/_[^_]*$|.$/, "");
}

/** Takes a name, numbered if it was taken already. */
export function claimName(/** @type {string} */ wanted, /** @type {Set<string>} */ taken) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
  taken.add(name);
  return name;
}

/** Whether an id, name or class looks made by a framework or a build, and so may differ on the next visit. */
export function looksGenerated(/** @type {string} */ token) {
  return (
    token.length > 60 ||
    /^[:«_].*[:»_]$|[:«_]r_?[0-9a-z]{1,3}[:»_]|\d{3}|^\d|[-_:]\d+(?:$|[-_:])|^[a-z]{3,}\d+$/i.test(token) ||
    token.split(/[^a-z0-9]+/i).some((part) => /\d[a-z]+\d|[a-z]\d+[a-z]{2}|^\d+[a-z]{3}/i.test(part))
  );
}
