// Percent-encoding that loses nothing. Bytes that are no UTF-8 are read as stand-ins, and written back as they were.

import { ESCAPING } from "../lore.js";

const STAND_IN = /[\u{10fe80}-\u{10feff}]/u;

export function unescaped(/** @type {string} */ text) {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run.replace(/%(..)/g, (_, digits) => {
        const byte = parseInt(digits, 16);
        return String.fromCodePoint(byte < 0x80 ? byte : ESCAPING.FIRST_STAND_IN + byte);
      });
    }
  });
}

export function unescapedPlus(/** @type {string} */ text) {
  return unescaped(text.replaceAll("+", " "));
}

export function escaped(/** @type {string} */ text, safe = "") {
  return text.replace(/[^\w.~-]/gu, (sign) => {
    if (safe.includes(sign)) return sign;
    const isStandIn = STAND_IN.test(sign);
    const bytes = isStandIn ? [(sign.codePointAt(0) ?? 0) - ESCAPING.FIRST_STAND_IN] : new TextEncoder().encode(sign);
    return [...bytes].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
  });
}

/** Puts a value in the place of `{name}`, escaped so that it stays one segment or one parameter. */
export function fill(/** @type {string} */ template, /** @type {string} */ name, /** @type {string} */ value) {
  return template.replaceAll(`{${name}}`, () => escaped(value, ":"));
}
