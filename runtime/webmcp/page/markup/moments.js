// The exact time behind "3 days ago".

/** @import { Part } from "./part.js" */

import { MOMENTS, PHRASES } from "../lore.js";
import { readDate, sinceEpoch } from "../text/dates.js";
import { monthNamed } from "../text/language.js";

/** `text` is the part's. If it is a relative time or a short date, an attribute with the whole stands for it. */
export function exactText(/** @type {Part} */ part, /** @type {string} */ text) {
  if (!isInexact(text)) return text;
  const wrappers = part.lineage().slice(1, 3);
  const inner = part.walk().slice(0, MOMENTS.MOST_PARTS);
  for (const holder of [...inner, ...wrappers.filter((above) => above.text === part.text)]) {
    const names = [...holder.attributes.keys()].filter((name) => MOMENTS.HOLDS_TIME.fullmatch(name));
    for (const value of ["datetime", ...names].map((name) => holder.get(name))) {
      if (/^1\d{9}(\d{3})?$/.test(value)) return sinceEpoch(Number(value)) ?? text;
      if (readDate(value, "day_first", "") || readDate(value, "month_first", "")) return value;
    }
  }
  return text;
}

function isInexact(/** @type {string} */ text) {
  if (text.length <= PHRASES.LONGEST_RELATIVE && PHRASES.RELATIVE.search(text)) return true;
  const short = MOMENTS.WITHOUT_CENTURY.fullmatch(text);
  return Boolean(MOMENTS.AGE.fullmatch(text) || (short && monthNamed((short[1] || short[2]).toLowerCase(), "")));
}
