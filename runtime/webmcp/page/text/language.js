// Which language a page is in, and what that calls the months. The browser has the Unicode CLDR's names itself.

import { CONVENTIONS, DETECTION, SCRIPTS } from "../lore.js";
import { Pattern } from "./patterns.js";

const WORD = new Pattern("\\w{2,}");
/** @type {Map<string, Map<string, number>>} */
const monthTables = new Map();

export function primary(/** @type {string} */ tag) {
  return tag.split("-")[0];
}

/** A tag such as `pt-BR`. Many pages declare none, and many the English of the template that they were made from. */
export function languageOf(/** @type {string} */ declared, /** @type {string} */ text) {
  const [, language = "", script = "", region = ""] = DETECTION.TAG.match(declared.trim()) ?? [];
  const titled = script.slice(0, 1).toUpperCase() + script.slice(1).toLowerCase();
  const tag = [language.toLowerCase(), titled, region.toUpperCase()].filter(Boolean).join("-");
  if (tag && primary(tag) !== "en") return tag;
  const guess = guessed(text.slice(0, DETECTION.SAMPLE).toLowerCase());
  return guess && guess !== "en" ? guess : tag || guess;
}

function guessed(/** @type {string} */ text) {
  const words = [...new Set(WORD.all(text).map(([word]) => word))];
  const counts = new Map(
    [...DETECTION.PARTICLES_OF].map(([name, particles]) => [name, words.filter((word) => particles.has(word)).length]),
  );
  const [[language, count]] = [...counts].sort((one, other) => other[1] - one[1]);
  const beatsEnglish = language === "en" || count > 2 * (counts.get("en") ?? 0) + 1;
  if (count >= DETECTION.LEAST_PARTICLES && beatsEnglish) return language;
  const lettersIn = (/** @type {string} */ range) => text.match(new RegExp(`[${range}]`, "g"))?.length ?? 0;
  return [...DETECTION.BY_SCRIPT].find(([, range]) => lettersIn(range) > lettersIn("a-z") / 2)?.[0] ?? "";
}

/** In English, in the page's language, or else in full in a major one, since pages misstate theirs. */
export function monthNamed(/** @type {string} */ name, /** @type {string} */ language) {
  const own = [language, ...(CONVENTIONS.MONTHS_ALSO_OF.get(primary(language)) ?? [])];
  const major = CONVENTIONS.DEFAULT_TAGS.includes(language) ? CONVENTIONS.MAJOR : [];
  return monthsOf(["en"]).get(name) || monthsOf(own).get(name) || monthsOf(major, ["long"]).get(name) || null;
}

/**
 * By lower-case name. A name that would stand for two months stands for 0.
 * @param {string[]} languages
 * @param {("long" | "short")[]} widths
 */
function monthsOf(languages, widths = ["long", "short"]) {
  const key = `${languages} ${widths}`;
  const known = monthTables.get(key);
  if (known) return known;
  /** @type {Map<string, number>} */
  const numbers = new Map();
  for (const locale of Intl.DateTimeFormat.supportedLocalesOf(languages.filter(Boolean))) {
    for (const [name, number] of widths.flatMap((width) => namesIn(locale, width))) {
      numbers.set(name, (numbers.get(name) ?? number) === number ? number : 0);
    }
  }
  monthTables.set(key, numbers);
  return numbers;
}

/** As each stands alone, and as it is written after a day. @param {string} locale @param {"long" | "short"} month */
function namesIn(locale, month) {
  return /** @type {const} */ ([undefined, "numeric"]).flatMap((day) => {
    const format = new Intl.DateTimeFormat(locale, { month, day, calendar: "gregory", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, index) => {
      const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month")?.value ?? "";
      return /** @type {const} */ ([name.toLowerCase().replace(/^de |^d’|\.+$/g, ""), index + 1]);
    });
  });
}

/** Native and full-width digits, and the signs that go with them. */
export function withAsciiDigits(/** @type {string} */ text) {
  return text.replace(/\P{ASCII}/gu, (sign) => {
    const code = sign.codePointAt(0) ?? 0;
    let run = 0; // Unicode has each script's digits in a row, from nought.
    while (/\p{Nd}/u.test(String.fromCodePoint(code - run))) run++;
    return run ? String((run - 1) % 10) : String.fromCodePoint(SCRIPTS.SIGNS.get(code) ?? code);
  });
}
