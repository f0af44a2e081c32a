// Numbers and money as pages write them. What is ambiguous is not read: a wrong value is worse than none.

import { VALUES } from "../lore.js";
import { withAsciiDigits } from "./language.js";
import { Pattern } from "./patterns.js";
import { partition } from "./words.js";

const MULTIPLIER = new Pattern(VALUES.MULTIPLIER);

export function numeralsIn(/** @type {string} */ text) {
  return VALUES.NUMBER.all(text).map(([numeral]) => numeral);
}

/** The only number in the text. One with a letter attached, such as "1.2k", is not what it seems. */
export function readNumber(/** @type {string} */ text, /** @type {string} */ notation) {
  const [found, other] = VALUES.NUMBER.all(text);
  if (!found || other || MULTIPLIER.match(text.slice(found.index + found[0].length))) return null;
  return VALUES.INEXACT.search(text) ? null : valueOf(found[0], notation);
}

export function readMoney(/** @type {string} */ text, /** @type {string} */ notation) {
  const found = moneyIn(text);
  return found && valueOf(found.numeral, notation);
}

export function currencyIn(/** @type {string} */ text, /** @type {string} */ language) {
  const currency = moneyIn(text)?.currency ?? null;
  // It is the yuan only on the mainland.
  return currency && text.includes("元") && /Hant|TW|HK|MO/.test(language) ? "元" : currency;
}

/** The only sum in the text. */
export function moneyIn(/** @type {string} */ written) {
  const text = inFigures(written);
  const [first, ...others] = VALUES.MONEY.all(text).map(({ groups = {} }) => ({
    numeral: (groups.minus ? "-" : "") + (groups.leading || groups.trailing),
    currency: groups.before || groups.after,
  }));
  const differs = others.some(({ numeral, currency }) => numeral !== first.numeral || currency !== first.currency);
  if (!first || differs || VALUES.PART_OF_MORE.search(text)) return null;
  return { numeral: first.numeral, currency: VALUES.SYMBOLS.get(first.currency) ?? first.currency };
}

/** A number that JSON holds as a string. */
export function numberIn(/** @type {string} */ text, /** @type {string} */ notation) {
  if (notation === "standard" && /^-?\d{1,15}(\.\d+)?$/.test(text)) return Number(text);
  const numeral = moneyIn(text)?.numeral;
  if (numeral) {
    const hasThreeDecimals = VALUES.THOUSANDTHS.fullmatch(numeral) && numeral.includes(decimalMark(notation));
    return hasThreeDecimals ? null : readMoney(text, notation);
  }
  return numeralsIn(text)[0] === text && /^\p{Nd}+$|[.,]\p{Nd}{1,2}$/u.test(text) ? readNumber(text, notation) : null;
}

function decimalMark(/** @type {string} */ notation) {
  return notation === "decimal_comma" ? "," : ".";
}

function valueOf(/** @type {string} */ written, /** @type {string} */ notation) {
  const numeral = withAsciiDigits(written);
  const digits = numeral.replace(/^[-−–]+/, "");
  if (!VALUES.GROUPED.get(notation)?.fullmatch(digits) || /^0\d/.test(digits)) return null;
  const [grouped, fraction] = partition(digits, decimalMark(notation));
  const whole = grouped.replace(/\D/g, "");
  if (whole.length > VALUES.MOST_DIGITS) return null;
  return Number(`${digits === numeral ? "" : "-"}${whole}.${fraction}`);
}

function inFigures(/** @type {string} */ written) {
  const text = VALUES.ODD_CENTS.reduce((each, [odd, usual]) => odd.replace(each, usual), written);
  return VALUES.MYRIADS.replace(withAsciiDigits(text), (all, ...parts) => {
    if (!parts[0] && !parts[1]) return all;
    const amounts = [1e8, 1e4, 1].map((unit, at) => Number((parts[at] ?? "0").replaceAll(",", "")) * unit);
    return String(Math.round(amounts.reduce((sum, amount) => sum + amount)));
  });
}
