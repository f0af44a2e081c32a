// Writing values into a request.

/** @import { Pairs } from "../addresses/urls.js" */
/** @import { Json } from "../reading/json.js" */
/** @import { Request } from "./fetching.js" */

import { fill } from "../addresses/escaping.js";
import { queryOf, withQuery } from "../addresses/urls.js";
import { WIRE } from "../lore.js";
import { Figure, parseJson, stepsOf, writeJson } from "../reading/json.js";
import { partition } from "../text/words.js";

/** `values`, and those constants whose keys they leave alone. @returns {Pairs} */
export function overlaid(/** @type {Pairs} */ constants, /** @type {Pairs} */ values) {
  return [...constants.filter(([key]) => !new Map(values).has(key)), ...values];
}

/** An input that may hold several values, as its description says to write them. @returns {Pairs} */
export function spread(/** @type {string} */ key, /** @type {string} */ value, /** @type {string | null} */ delimiter) {
  if (delimiter === "" && isPlain(key)) return value.split(WIRE.SEVERAL).map((each) => [key, each]);
  return [[key, delimiter ? value.split(WIRE.SEVERAL).join(delimiter) : value]];
}

/**
 * A key names a parameter, or as `{id}` a place in the URL. `#/a/b` is a place in the JSON body, and `variables#/a`
 * one in a parameter's JSON.
 * @returns {Request}
 */
export function submission(/** @type {Request} */ blank, /** @type {Pairs} */ pairs) {
  let { url, body } = blank;
  for (const [key, value] of pairs.filter(([each]) => !isPlain(each))) {
    const [name, pointer] = partition(key, "#/");
    if (isPlace(key)) url = fill(url, key.slice(1, -1), value);
    else if (name) url = withQuery(url, [[name, withValue(new Map(queryOf(url)).get(name) ?? "{}", pointer, value)]]);
    else body = withValue(body, pointer, value);
  }
  const plain = pairs.filter(([key]) => isPlain(key));
  const isForm = blank.method === "POST" && !body;
  return isForm ? { ...blank, url, form: plain } : { ...blank, url: withQuery(url, plain), body };
}

function isPlace(/** @type {string} */ key) {
  return key.startsWith("{") && key.endsWith("}");
}

function isPlain(/** @type {string} */ key) {
  return !key.includes("#/") && !isPlace(key);
}

/** The value is a string, unless the pointer says otherwise or a whole number was in its place. */
function withValue(/** @type {string} */ text, /** @type {string} */ pointer, /** @type {string} */ value) {
  /** @param {Json | undefined} before @param {string[]} steps @returns {Json} */
  const written = (before, [step, ...rest]) => {
    if (step === undefined) {
      const isLiteral = pointer.includes(WIRE.LITERAL) || (before instanceof Figure && before.isInteger);
      const typed = (/** @type {string} */ each) =>
        isLiteral && WIRE.LITERAL_VALUE.fullmatch(each) ? parseJson(each) : each;
      const values = value.split(WIRE.SEVERAL).map((each) => typed(each) ?? each);
      return values.length > 1 || pointer.endsWith(WIRE.ARRAY) ? values : values[0];
    }
    if (Array.isArray(before)) return before.with(Number(step), written(before[Number(step)], rest));
    const holder = before instanceof Map ? before : new Map();
    return holder.set(step, written(holder.get(step), rest));
  };
  return writeJson(written(parseJson(text), stepsOf(`/${pointer.replace(WIRE.ARRAY, "").replace(WIRE.LITERAL, "")}`)));
}
