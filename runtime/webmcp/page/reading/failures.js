// What an answer in JSON says went wrong.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Field } from "../definitions.js" */
/** @import { Json } from "./json.js" */

import { CallError } from "../errors.js";
import { DATA, DATA_VALUES } from "../lore.js";
import { treeOf } from "../markup/furniture.js";
import { shorten, tidy, wordsOf } from "../text/words.js";
import { at, isSomething } from "./json.js";
import { changed } from "./notices.js";
import { refusalIn } from "./walls.js";

export function reportsError(/** @type {Json | undefined} */ json) {
  return (
    json instanceof Map &&
    (["ok", "success"].some((key) => json.get(key) === false) ||
      ["error", "errors"].some((key) => isSomething(json.get(key))) ||
      ["error", "fail"].some((status) => json.get("status") === status))
  );
}

/** GraphQL gives null for a field that failed, and says so only among its errors. */
export function lostToError(/** @type {Json | undefined} */ json, /** @type {Field[]} */ fields) {
  const paths = at(json, "/errors/*/path/-1");
  const failed = Array.isArray(paths) ? paths.map(String) : [];
  return fields.some(({ selector }) => selector.split("/").some((step) => failed.includes(step)));
}

export function messageIn(/** @type {Json | undefined} */ json) {
  const said = new Map(textsIn(json, "", 3).reverse());
  return shorten(tidy(DATA_VALUES.MESSAGE_KEYS.map((key) => said.get(key)).find(Boolean) ?? ""), 200);
}

/** Each with the last word of its pointer. @param {Json | undefined} json @returns {[string, string][]} */
function textsIn(json, /** @type {string} */ word, /** @type {number} */ depth) {
  if (typeof json === "string") return json ? [[word, json]] : [];
  if (Array.isArray(json) && depth)
    return json.slice(0, 5).flatMap((part) => (Array.isArray(part) ? [] : textsIn(part, word, depth)));
  const entries = json instanceof Map && depth ? [...json].slice(0, 100) : [];
  return entries.flatMap(([key, part]) => textsIn(part, wordsOf(key).at(-1) ?? word, depth - 1));
}

export function complaintOf(/** @type {Json | undefined} */ json) {
  if (DATA.MISSING.search(messageIn(json))) return notFound(json);
  return new CallError("RUNTIME_ERROR", `The site reports an error. Check the inputs, or try later.${quotation(json)}`);
}

export function notFound(/** @type {Json | undefined} */ json) {
  return new CallError("NOT_FOUND", `The site has no such thing. Check what you gave.${quotation(json)}`);
}

/** Why an answer cannot be read, in the site's own words where it has any. */
export function unreadable(/** @type {Answer} */ answer, /** @type {string} */ how) {
  const { json, status } = answer;
  if ((status === 400 || status === 422) && json !== undefined) {
    return new CallError("INPUT_INVALID", `The site refused the inputs. Check them.${quotation(json)}`);
  }
  // A query that no longer fits its schema fails as a whole, with no data.
  const isOutdated = at(json, "/data") === undefined && at(json, "/errors") !== undefined;
  if (answer.ok && reportsError(json) && !isOutdated) return complaintOf(json);
  return refusalIn(treeOf(answer)) ?? changed(treeOf(answer), how);
}

function quotation(/** @type {Json | undefined} */ json) {
  const message = messageIn(json);
  return message && ` It says: ${JSON.stringify(message)}`;
}
