// Paging where no link says what comes next: by a page number, an offset, or a token or URL in the answer.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Records, Turning } from "../definitions.js" */

import { identity, queryOf, resolve, withQuery } from "../addresses/urls.js";
import { LINK_HEADER } from "../lore.js";
import { treeOf } from "../markup/furniture.js";
import { Figure, at, isSomething } from "./json.js";
import { nextPage } from "./paging.js";

/**
 * What asks for the page after one that had so many records: a URL, or the value that a cursor is to carry.
 * @param {Answer} answer @param {Records} records @param {number} count @param {string} place That value, for this page.
 */
export function following(answer, { turning, syntax }, count, place) {
  if (!turning) return syntax === "html" ? nextPage(treeOf(answer)) : null;
  if (count < turning.size || (turning.more && at(answer.json, turning.more) === false)) return null;
  const value = onwardValue(answer, turning, count, place);
  if (value === null || turning.carried) return value === place ? null : value;
  const later = turning.key ? withQuery(answer.url, [[turning.key, value]]) : resolve(value, answer.url);
  return later && identity(later) !== identity(answer.url) ? later : null;
}

export function isPastTheEnd(/** @type {Answer} */ answer, /** @type {Records} */ { turning }, place = "") {
  return answer.status === turning?.overrun && placeOf(answer, turning, place) !== String(turning.first);
}

function placeOf(/** @type {Answer} */ answer, /** @type {Turning} */ turning, /** @type {string} */ carried) {
  return carried || (new Map(queryOf(answer.url)).get(turning.key) ?? String(turning.first));
}

/** @param {Answer} answer @param {Turning} turning @param {number} count @param {string} place */
function onwardValue(answer, turning, count, place) {
  if (turning.by === "header") return nextInHeader(answer);
  if (turning.by === "token" || turning.by === "link") {
    const found = at(answer.json, turning.pointer);
    const isValue = typeof found === "string" ? found.isWellFormed() : found instanceof Figure && found.isInteger;
    return isValue && isSomething(found) ? String(found) : null;
  }
  const current = placeOf(answer, turning, place);
  if (!/^\d{1,12}$/.test(current)) return null;
  const before = Number(current) - turning.first;
  const seen = before * (turning.by === "page" ? count : 1) + count;
  /** @param {string} pointer @param {number} done */
  const isDone = (pointer, done) => {
    const whole = pointer && at(answer.json, pointer);
    return whole instanceof Figure && whole.isInteger && done >= whole.value;
  };
  if (isDone(turning.total, seen) || isDone(turning.pages, before + 1)) return null;
  return String(Number(current) + (turning.by === "page" ? 1 : count));
}

function nextInHeader(/** @type {Answer} */ answer) {
  const link = LINK_HEADER.LINK.all(answer.header("link")).find(([, , parameters]) => {
    const [, , quoted, bare] = LINK_HEADER.PARAMETER.all(parameters).find(([, name]) => /^rel$/i.test(name)) ?? [];
    return (quoted || bare || "").toLowerCase().split(/\s+/).includes("next");
  });
  return link ? resolve(link[1], answer.url) : null;
}
