// Holding a call's input to its tool's schema, which no WebMCP host does. Nothing here touches the page.

/** @import { Schema } from "./schema.js" */

import { CallError } from "./errors.js";
import { breachOf, isObject } from "./schema.js";

/** @typedef {string | number | boolean} Scalar */
/** @typedef {Record<string, Scalar | Scalar[]>} Input */

const MOST_VALUES_NAMED = 40;
const LONGEST_NAMING = 1500;

/**
 * Models send null or "" for an input that they mean to leave out, and are careless of case and quotes.
 * @param {Schema} schema Of a flat object.
 * @param {unknown} input
 * @returns {Input} What was given, as the schema spells it.
 * @throws {CallError} `INPUT_INVALID`, with what would be valid.
 */
export function checkedInput({ properties = {}, required = [] }, input) {
  if (!isObject(input)) throw invalid("The input must be an object.");
  const unknown = Object.keys(input).find((name) => !Object.hasOwn(properties, name));
  if (unknown !== undefined) {
    throw invalid(`There is no input ${quoted(unknown)}. The inputs are: ${Object.keys(properties).join(", ")}.`);
  }
  const values = Object.entries(input).map(([name, value]) => [name, checkedValue(name, value, properties[name])]);
  const given = Object.fromEntries(values.filter(([, value]) => value !== null));
  const missing = required.find((name) => !Object.hasOwn(given, name));
  if (missing !== undefined) throw invalid(`\`${missing}\` is required. ${advice(properties[missing] ?? {})}`);
  return given;
}

/** Null for one that is left out. @param {string} name @param {unknown} given @param {Schema} schema */
function checkedValue(name, given, schema) {
  const value = coerced(given, schema) ?? "";
  if (value === "") return null;
  const isBroken = [value].flat().some((part) => typeof part === "string" && /[\p{Cs}\0]/u.test(part));
  if (!isBroken && breachOf(value, schema) === null) return value;
  throw invalid(`\`${name}\` cannot be ${quoted(value)}. ${advice(schema, value)}`);
}

/** @param {unknown} value @param {Schema} schema @returns {unknown} */
function coerced(value, schema) {
  if (schema.type === "array" && value != null && value !== "") {
    const { items = {} } = schema;
    const values = several(value, items).map((each) => coerced(each, items));
    return values.length ? values : null;
  }
  if (typeof value !== "string" && !(schema.type === "string" && typeof value === "number")) return value;
  const text = String(value).trim();
  if (schema.type !== "string" && /^(true|false|-?(0|[1-9]\d{0,14})(\.\d{1,15})?)$/.test(text)) return JSON.parse(text);
  return optionLike(text, schema) ?? text;
}

/** One value will do for an array, and so will choices with commas between them. @returns {unknown[]} */
function several(/** @type {unknown} */ value, /** @type {Schema} */ schema) {
  if (Array.isArray(value)) return value;
  const isJoined = typeof value === "string" && schema.enum && optionLike(value.trim(), schema) === undefined;
  return isJoined ? value.split(",") : [value];
}

function optionLike(/** @type {string} */ text, /** @type {Schema} */ { enum: options = [] }) {
  if (options.includes(text)) return text;
  return options.find((option) => String(option).toUpperCase() === text.toUpperCase());
}

/** @param {Schema} schema @param {unknown} [given] @returns {string} */
function advice(schema, given = "") {
  const { type, items = {}, minimum, maximum, minLength = 0, maxLength, maxItems, pattern, examples = [] } = schema;
  if (type === "array") {
    const wrong = [given].flat().find((each) => !items.enum?.includes(each));
    const size = maxItems === undefined ? "" : ` of at most ${maxItems} values`;
    return `Give an array${size}. For each of its values: ${advice(items, wrong)}`;
  }
  if (schema.enum) return choices(schema.enum.map(String), String(given).toLowerCase());
  if (type === "boolean") return "Give true or false.";
  const terms = [
    `Give a ${type === "integer" ? "whole number" : (type ?? "value")}`,
    minimum !== undefined && `${minimum} or more`,
    maximum !== undefined && `${maximum} or less`,
    minLength > 1 && `of at least ${minLength} characters`,
    maxLength !== undefined && `of at most ${maxLength} characters`,
    pattern && `matching ${pattern}`,
    examples.length && `such as ${JSON.stringify(examples[0])}`,
  ];
  return `${terms.filter(Boolean).join(", ")}.`;
}

/** All of them, or where they are many, those that share most pairs of letters with what was given. */
function choices(/** @type {string[]} */ options, /** @type {string} */ given) {
  const isBrief = (/** @type {string[]} */ some) => some.join("").length <= LONGEST_NAMING;
  if (options.length <= MOST_VALUES_NAMED && isBrief(options)) return `Give one of ${JSON.stringify(options)}.`;
  const pairs = [...given.slice(0, 100)].map((_, at) => given.slice(at, at + 2));
  const likeness = (/** @type {string} */ option) => pairs.filter((pair) => option.toLowerCase().includes(pair)).length;
  const nearest = options.toSorted((one, other) => likeness(other) - likeness(one)).slice(0, MOST_VALUES_NAMED / 2);
  while (nearest.length > 1 && !isBrief(nearest)) nearest.pop();
  const which = given ? "The nearest are" : "The first are";
  return `Give one of the ${options.length} values in its schema. ${which} ${JSON.stringify(nearest)}.`;
}

function quoted(/** @type {unknown} */ value) {
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 79).toWellFormed()}…` : text;
}

function invalid(/** @type {string} */ message) {
  return new CallError("INPUT_INVALID", message);
}
