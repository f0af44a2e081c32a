// JSON as the site wrote it. `JSON.parse` alone would round a long id, and sort the keys that look like numbers.

import { partition } from "../text/words.js";

/** @typedef {null | boolean | string | Figure | JsonArray | JsonObject} Json */
/** @typedef {Json[]} JsonArray */
/** @typedef {Map<string, Json>} JsonObject */

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"|-?\d[\d.eE+-]*/g;

export class Figure {
  constructor(/** @type {string} */ written) {
    this.value = Number(written);
    this.isInteger = /^-?\d+$/.test(written);
    this.text = this.isInteger ? written : String(this.value).replace(/^-?\d+$/, "$&.0");
  }

  toString() {
    return this.text;
  }
}

/** @returns {Json | undefined} Undefined if it is no JSON. */
export function parseJson(/** @type {string} */ text) {
  try {
    JSON.parse(text);
    // Each string and number becomes a string whose first letter says which it was.
    const marked = text.replace(TOKEN, (figure, inner) => (inner === undefined ? `"n${figure}"` : `"s${inner}"`));
    return unmarked(JSON.parse(marked));
  } catch {
    return undefined;
  }
}

/** @param {unknown} value @returns {Json} */
function unmarked(value) {
  if (typeof value === "string") return value[0] === "n" ? new Figure(value.slice(1)) : value.slice(1);
  if (Array.isArray(value)) return value.map(unmarked);
  if (typeof value !== "object" || value === null) return /** @type {boolean | null} */ (value);
  return new Map(Object.entries(value).map(([key, part]) => [key.slice(1), unmarked(part)]));
}

/** @param {Json} value @param {string} [space] What follows each comma and colon. @returns {string} */
export function writeJson(value, space = "") {
  if (Array.isArray(value)) return `[${value.map((part) => writeJson(part, space)).join(`,${space}`)}]`;
  if (!(value instanceof Map)) return value instanceof Figure ? value.text : JSON.stringify(value);
  const pairs = [...value].map(([key, part]) => `${JSON.stringify(key)}:${space}${writeJson(part, space)}`);
  return `{${pairs.join(`,${space}`)}}`;
}

export function stepsOf(/** @type {string} */ pointer) {
  const steps = pointer.split("/").slice(1);
  return steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/**
 * What a JSON Pointer names, if anything.
 * In an array, the step `*` takes every element, `-1` the last, and `rel=next` the first object with that value.
 * @param {Json | undefined} value
 * @param {string} pointer
 */
export function at(value, pointer) {
  return along(value, stepsOf(pointer));
}

/** @param {Json | undefined} value @param {string[]} steps @returns {Json | undefined} */
function along(value, [step, ...rest]) {
  if (step === undefined) return value;
  if (value instanceof Map) return along(value.get(step), rest);
  if (!Array.isArray(value)) return undefined;
  if (step === "*") return value.map((each) => along(each, rest)).filter((found) => found !== undefined);
  if (/^(\d{1,9}|-1)$/.test(step)) return along(value.at(Number(step)), rest);
  const [key, wanted] = partition(step, "=");
  const chosen = value.find((each) => step.includes("=") && each instanceof Map && each.get(key) === wanted);
  return along(chosen, rest);
}

/** Whether it is there, and is more than null, false, nought or empty. */
export function isSomething(/** @type {Json | undefined} */ value) {
  if (value instanceof Figure) return value.value !== 0;
  return Boolean(value instanceof Map ? value.size : Array.isArray(value) ? value.length : value);
}
