// Reading one field's value from a page.

/** @import { Field } from "../definitions.js" */
/** @import { Labelled } from "../markup/labels.js" */
/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */

import { fill } from "../addresses/escaping.js";
import { leadsAway } from "../addresses/urls.js";
import { FIELDS, IMAGES } from "../lore.js";
import { valueLabelled } from "../markup/labels.js";
import { exactText } from "../markup/moments.js";
import { readDate } from "../text/dates.js";
import { currencyIn, readMoney, readNumber } from "../text/values.js";
import { shorten, tidy, withoutPrefix } from "../text/words.js";
import { currentPriceText, isFormerPrice } from "./prices.js";

/** @typedef {string | number | boolean | string[] | null} Value */
/** @typedef {Record<string, Value>} Item */

export function isFilled(/** @type {Value | undefined} */ value) {
  return Array.isArray(value) ? value.length > 0 : value != null;
}

/** @param {Field} field @param {Part[]} parts @param {Labelled} labelled @param {Tree} tree @returns {Value} */
export function fieldValue(field, parts, labelled, tree, longest = FIELDS.LONGEST_VALUE) {
  const texts = field.label
    ? [valueLabelled(field.label, labelled) ?? ""]
    : parts.slice(0, FIELDS.MOST_VALUES).map((part) => textAt(part, field, tree));
  const values = [...new Set(texts.flatMap((text) => valueOf(text, field, tree) ?? []))];
  if (field.many) return values.map((value) => shorten(String(value), 100));
  if (field.type !== "text" || !values.length) return values[0] ?? null;
  return shorten(field.name === "title" ? String(values[0]) : values.join(", "), longest);
}

function textAt(/** @type {Part} */ part, /** @type {Field} */ field, /** @type {Tree} */ tree) {
  if (field.attribute === "href") return tree.linkOf(part) ?? "";
  if (field.attribute === "src") return imageSource(part);
  if (field.attribute) return tidy(part.get(field.attribute));
  const text = field.own_text ? part.ownText : part.text;
  if (field.type === "money" || field.type === "currency") {
    return isFormerPrice(part) === field.former ? currentPriceText(part, text) : "";
  }
  const whole = tidy(part.get("title"));
  const isCut = /(\.\.\.|…)$/.test(text) && whole.startsWith(text.replace(/[.… ]+$/, ""));
  return isCut ? whole : exactText(part, text);
}

/** Also if a script is to load it later, and `src` holds a stand-in. */
function imageSource(/** @type {Part} */ image) {
  const sources = IMAGES.SOURCES.map((name) => {
    const value = image.get(name).trim();
    return name.includes("srcset") ? value.split(/\s/)[0].replace(/,+$/, "") : value;
  });
  return sources.find((source) => source && !source.startsWith("data:")) ?? "";
}

/** Null if the text is blank, or is not of the field's type. */
function valueOf(/** @type {string} */ text, /** @type {Field} */ field, /** @type {Tree} */ tree) {
  const { type, notation } = field;
  if (type === "text") {
    return FIELDS.READ_MORE.replace(withoutPrefix(pieceOf(text, field.piece), field.prefix), "").trim() || null;
  }
  if (type === "url") return urlIn(text, field, tree);
  if (text.length > FIELDS.LONGEST_TYPED) return null;
  if (type === "number") return readNumber(text, notation);
  if (type === "money") return readMoney(text, notation);
  if (type === "currency") return currencyIn(text, tree.language);
  return type === "date" ? readDate(text, notation, tree.language) : null;
}

/** A title without a byline is all work. */
function pieceOf(/** @type {string} */ text, /** @type {Field["piece"]} */ piece) {
  if (piece === "version") return FIELDS.VERSION.search(text.slice(-FIELDS.LONGEST_TYPED))?.[1] ?? "";
  const at = text.lastIndexOf(" by ");
  const [work, author] = [text.slice(0, at), text.slice(at + " by ".length)];
  if (piece && at > 0 && author.length <= FIELDS.LONGEST_BYLINE) return piece === "work" ? work : author;
  return piece === "author" ? "" : text;
}

function urlIn(/** @type {string} */ text, /** @type {Field} */ { prefix, template }, /** @type {Tree} */ tree) {
  if (!text.startsWith(prefix)) return null;
  // After a prefix, the value stands in a piece of script, as in `show(12)`.
  const value = prefix ? text.slice(prefix.length).split(/['"`(),;]/)[0] : text;
  const address = value && template ? fill(template, "", value) : value;
  return leadsAway(address) ? tree.resolve(address) : null;
}
