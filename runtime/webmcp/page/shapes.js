// Reading data that nobody vouches for. A shape gives a copy of what fits it, with its defaults, and refuses the rest.

import { isObject } from "./schema.js";

/** @template Value @typedef {(value: unknown, place: string) => Value} Shape */

/** Its message says where the data is wrong. */
export class ShapeError extends Error {}

/** @template Value @param {string} wanted @param {(value: unknown) => boolean} fits @returns {Shape<Value>} */
export function shape(wanted, fits) {
  return (value, place) => {
    if (!fits(value)) throw new ShapeError(`${place || "it"} must be ${wanted}`);
    return /** @type {Value} */ (value);
  };
}

/** @type {Shape<string>} */
export const text = shape("a string", (value) => typeof value === "string");
/** @type {Shape<number>} */
export const number = shape("a number", Number.isFinite);
/** @type {Shape<boolean>} */
export const flag = shape("true or false", (value) => typeof value === "boolean");
/** @type {Shape<unknown[]>} */
const array = shape("an array", Array.isArray);
/** @type {Shape<Record<string, unknown>>} */
const object = shape("an object", isObject);

/** @template {string | number} const Value @param {Value[]} values @returns {Shape<Value>} */
export function oneOf(...values) {
  const wanted = values.map((value) => JSON.stringify(value)).join(" or ");
  return shape(wanted, (value) => values.some((each) => each === value));
}

/** @template Value, Fallback @param {Shape<Value>} given @param {Fallback} fallback @returns {Shape<Value | Fallback>} */
export function optional(given, fallback) {
  return (value, place) => (value === undefined || value === fallback ? fallback : given(value, place));
}

/** Empty if it is left out. @template Value @param {Shape<Value>} each @returns {Shape<Value[]>} */
export function list(each, least = 0) {
  return (value, place) => {
    const values = array(value ?? [], place);
    if (values.length < least) throw new ShapeError(`${place} must have at least ${least}`);
    return values.map((part, at) => each(part, `${place}/${at}`));
  };
}

/** @template Value @param {Shape<Value>} each @returns {Shape<Record<string, Value>>} */
export function dictionary(each) {
  return (value, place) => {
    const entries = Object.entries(object(value, place));
    return Object.fromEntries(entries.map(([key, part]) => [key, each(part, `${place}/${key}`)]));
  };
}

/**
 * A key that it does not know is refused: what a later version means by it might change every answer.
 * @template {Record<string, Shape<unknown>>} Parts
 * @param {Parts} parts
 * @returns {Shape<{[Key in keyof Parts]: ReturnType<Parts[Key]>}>}
 */
export function record(parts) {
  return (value, place) => {
    const given = object(value ?? {}, place);
    const entries = Object.entries(parts).map(([key, part]) => [key, part(given[key], `${place}/${key}`)]);
    const unknown = Object.keys(given).find((key) => !Object.hasOwn(parts, key));
    if (unknown !== undefined) throw new ShapeError(`${place}/${unknown.slice(0, 60)} is unknown to this version`);
    return Object.fromEntries(entries.filter(([, part]) => part !== undefined));
  };
}

/**
 * One of several records, told by its `type`.
 * @template {Record<string, Shape<unknown>>} Kinds
 * @param {Kinds} kinds
 * @returns {Shape<ReturnType<Kinds[keyof Kinds]>>}
 */
export function tagged(kinds) {
  return (value, place) => {
    const type = oneOf(...Object.keys(kinds))(object(value, place).type, `${place}/type`);
    return /** @type {ReturnType<Kinds[keyof Kinds]>} */ (kinds[type](value, place));
  };
}
