// Dates as pages write them, to ISO 8601. Nothing is guessed, and the clock is never read.

import { DATES } from "../lore.js";
import { monthNamed, primary, withAsciiDigits } from "./language.js";
import { withoutPrefix } from "./words.js";

/** The only date in the text. @param {string} written @param {string} notation @param {string} language */
export function readDate(written, notation, language) {
  const compact = DATES.COMPACT.fullmatch(written);
  if (compact) return dateOf(compact[1], compact[2], compact[3]);
  const text = inCommonEra(withAsciiDigits(written), language);
  if (DATES.RANGE.match(text)) return null;
  const found = new Set([...DATES.ISO.all(text).map(isoDate), ...speltDates(text, language)]);
  for (const [, year, month, day] of DATES.YEAR_FIRST.all(text)) found.add(dateOf(year, month, day));
  for (const [, first, dot, second, year] of DATES.YEAR_LAST.all(text)) {
    if (notation === "month_first") found.add(dateOf(year, first, second));
    else if (notation === "day_first" || dot === ".") found.add(dateOf(year, second, first));
  }
  return found.size === 1 ? [...found][0] : null;
}

/** Of seconds or milliseconds. */
export function sinceEpoch(/** @type {number} */ count) {
  const seconds = count > 1e11 ? Math.floor(count / 1000) : count;
  return seconds > 1e8 && seconds < 1e10 ? new Date(seconds * 1000).toISOString().replace(".000Z", "+00:00") : null;
}

function inCommonEra(/** @type {string} */ written, /** @type {string} */ language) {
  /** @param {string} _ @param {string} era @param {string} year */
  const counted = (_, era, year) => String((DATES.ERAS.get(era) ?? 0) + Number(year.replace("元", "1")));
  const text = DATES.ERA_YEAR.replace(written, counted);
  if (primary(language) !== "th") return text;
  return DATES.BUDDHIST_YEAR.replace(text, (year) => String(Number(year) - DATES.BUDDHIST_LEAD));
}

/** @param {string} year @param {string | number} month @param {string} day */
function dateOf(year, month, day) {
  const date = new Date(Date.UTC(+year, +month - 1, +day));
  const exists = date.getUTCMonth() === +month - 1 && date.getUTCDate() === +day;
  return exists && +year >= DATES.YEARS.start && +year < DATES.YEARS.stop ? date.toISOString().slice(0, 10) : null;
}

function isoDate(/** @type {string[]} */ [, day, , time, offset = "", utc]) {
  const [year, month, dayOfMonth] = day.split("-");
  const date = dateOf(year, month, dayOfMonth);
  if (!date || !time) return date;
  const [hours, minutes] = [offset.slice(1, 3) || "00", offset.slice(3).replace(":", "") || "00"];
  const sign = offset[0] === "-" && +hours + +minutes ? "-" : "+";
  const zone = utc || offset ? `${sign}${hours}:${minutes}` : "";
  const isOnClock = /^([01]\d|2[0-3])(:[0-5]\d)+$/.test(time) && +hours < 24 && +minutes < 60;
  return isOnClock ? `${date}T${time.padEnd(8, ":00")}${zone}` : null;
}

function speltDates(/** @type {string} */ text, /** @type {string} */ language) {
  const matches = DATES.WITH_MONTH_NAME.flatMap((pattern) => pattern.all(text));
  return matches.flatMap(({ groups = {} }) => {
    const name = groups.month.toLowerCase();
    const month = monthNamed(name === "sept" ? "sep" : withoutPrefix(name, "ב"), language); // Hebrew joins "in" to it.
    return month ? [dateOf(groups.year, month, groups.day)] : [];
  });
}
