// Telling the price to pay from the sums around it: what it was before, and what it is without tax.

/** @import { Part } from "../markup/part.js" */

import { CAPTIONS, PRICES, SALES, VALUES } from "../lore.js";
import { takeWhile } from "../markup/part.js";
import { moneyIn, readMoney } from "../text/values.js";
import { hasAny, tidy } from "../text/words.js";

export function isFormerPrice(/** @type {Part} */ part) {
  const wrappers = takeWhile(part.lineage(), ({ text }) => text === part.text);
  return part.lineage().some(isStruck) || wrappers.some(({ markupWords }) => hasAny(PRICES.FORMER, markupWords));
}

/** An element's text, less the other sums inside it, and with its cents after a decimal point. */
export function currentPriceText(/** @type {Part} */ part, /** @type {string} */ written) {
  if (written !== part.text) return captioned(written); // The element's own text has no markup.
  const inner = part.walk().filter((each) => each !== part && each.text);
  const struck = inner.filter(isStruck);
  const text = struck.length || inner.some(isCents) ? textWithout(struck, part) : written;
  if (moneyIn(text)) return text;
  const others = inner.filter(
    (each) =>
      hasAny(PRICES.FORMER, each.markupWords) ||
      hasAny(PRICES.BY_THE_WAY, each.markupWords) ||
      (PRICES.NET.search(each.text) && moneyIn(each.text)),
  );
  const rest = others.length ? textWithout([...struck, ...others], part) : text;
  return moneyIn(rest) ? rest : captioned(text);
}

/** Whether a sum that could be its sale price stands right beside a price, in markup that the tool does not know. */
export function mayBeOnSale(/** @type {Part} */ part, /** @type {number} */ amount, /** @type {string} */ notation) {
  const box = takeWhile(part.lineage(), ({ text }) => text.length <= SALES.LONGEST_BOX).at(-1);
  return sumsIn(box?.text ?? "").some(({ sum, before, after }) => {
    const other = readMoney(sum, notation) ?? amount;
    const isQualified =
      CAPTIONS.RATE.match(after) || CAPTIONS.NET_BEFORE.search(before) || CAPTIONS.NET_AFTER.match(after);
    return other >= amount / 4 && other < amount && !isQualified;
  });
}

/** Without savings, charges and instalments. */
function sumsIn(/** @type {string} */ text) {
  return VALUES.MONEY.all(text)
    .map(({ 0: sum, index }) => ({ sum, before: text.slice(0, index), after: text.slice(index + sum.length) }))
    .filter(({ before, after }) => !CAPTIONS.CAPTION_BEFORE.search(before) && !CAPTIONS.CAPTION_AFTER.match(after));
}

/** Where only words tell a few sums apart, the one to pay. */
function captioned(/** @type {string} */ text) {
  if (text.length > PRICES.LONGEST_BOX || VALUES.MONEY.all(text).length < 2) return text;
  const left = sumsIn(text).filter(({ before }) => !CAPTIONS.FORMER_BEFORE.search(before));
  return left.length === 1 && moneyIn(left[0].sum) ? left[0].sum : text;
}

function isStruck(/** @type {Part} */ part) {
  return part.is("del", "s", "strike") || `${part.get("style")} ${part.get("class")}`.includes("line-through");
}

/** Whether only a style sheet sets two digits apart from the amount before them. */
function isCents(/** @type {Part} */ part) {
  if (!part.parent || !PRICES.TWO_DIGITS.fullmatch(part.text)) return false;
  const lead = textBefore(part) || textBefore(part.parent);
  if (part.is("sup", "small") || hasAny(PRICES.CENTS, part.markupWords)) return /\d[^\p{L}\d]{0,3}$/u.test(lead);
  const isGlued = part.isInline && /\d$/.test(lead) && /^\d/.test(part.text);
  return isGlued || /\d ?[.,] ?\d\d[^\p{L}\d]*$/u.test(lead.trimEnd().slice(-3) + part.text);
}

function textBefore(/** @type {Part} */ part) {
  const siblings = part.parent?.children ?? [];
  const earlier = siblings.slice(0, siblings.indexOf(part)).slice(-4);
  const text = earlier.map((each) => (typeof each === "string" ? each : each.text)).join("");
  return text.trim() && text.replace(/\s+/g, " ");
}

function textWithout(/** @type {Part[]} */ left, /** @type {Part} */ part) {
  /** @param {Part | string} holder @returns {string} */
  const rest = (holder) => {
    if (typeof holder === "string") return holder;
    if (left.includes(holder) || holder.isHidden || holder.isControl) return " ";
    if (isCents(holder)) return PRICES.CENTS_MARK + holder.text;
    const text = holder.children.map(rest).join("");
    return holder.isInline ? text : ` ${text} `;
  };
  const spaced = part.children.map(rest).join("").replace(/\s+/g, " ");
  const rejoined = PRICES.SPLIT_SUM.replace(
    spaced,
    (_, whole, sign, euro, cents) => `${whole.replace(/\P{Nd}/gu, "")}.${cents}${sign || euro || ""}`,
  );
  return tidy(rejoined.replaceAll(PRICES.CENTS_MARK, ""));
}
