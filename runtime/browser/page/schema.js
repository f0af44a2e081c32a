// A widget's fields as a JSON Schema.

/** @import { Field, Schema } from "./types.js" */

import { descriptionOf } from "./aria.js";
import { attribute, matches, read } from "./dom.js";
import { claimName, looksGenerated, snakeCase, tidy } from "./text.js";

/** Each field's key in the schema. Labels come first, since `name` is often a letter or a code. */
export function keysOf(/** @type {Field[]} */ fields) {
  const taken = new Set();
  return fields.map((field) => claimName(keyOf(field), taken));
}

/** @returns {Schema} */
export function schemaOf(/** @type {Field[]} */ fields) {
  const keys = keysOf(fields);
  const properties = Object.fromEntries(fields.map((field, index) => [keys[index], propertyOf(field)]));
  const required = keys.filter((_, index) => isRequired(fields[index], fields));
  return { type: "object", properties, ...(required.length ? { required } : {}) };
}

function keyOf(/** @type {Field} */ { element, type, label }) {
  const names = [attribute(element, "name"), attribute(element, "id")].filter((name) => !looksGenerated(name));
  // WebMCP names a declared form's parameters after its controls.
  const isDeclared = attribute(element, "toolparamdescription") !== "";
  if (type === "search" && !isDeclared) return "query";
  return (isDeclared ? [...names, label] : [label, ...names]).map(snakeCase).find(Boolean) ?? type;
}

function isRequired(/** @type {Field} */ field, /** @type {Field[]} */ fields) {
  return matches(field.element, "[required], [aria-required=true]") || (field.type === "search" && fields.length === 1);
}

/** @returns {Schema} */
function propertyOf(/** @type {Field} */ field) {
  const words = new Set([field.label, descriptionOf(field.element)].filter(Boolean));
  const description = tidy(attribute(field.element, "toolparamdescription"), 300) || [...words].join(". ");
  const keywords = Object.entries({ ...valuesOf(field), description: description || undefined });
  return Object.fromEntries(keywords.filter(([, value]) => value !== undefined));
}

/** @returns {Schema} */
function valuesOf(/** @type {Field} */ { element, type, options }) {
  // To choose the option with no value is to leave the input out.
  const values = options.map(({ value }) => value).filter(Boolean);
  const oneOption = { type: "string", ...(values.length ? { enum: values } : {}) };
  switch (type) {
    case "checkbox":
      return options.length > 1 ? { type: "array", items: oneOption } : { type: "boolean" };
    case "select":
      return read(element, "multiple") ? { type: "array", items: oneOption } : oneOption;
    case "radio":
      return oneOption;
    case "number":
      return {
        type: isWhole(element) ? "integer" : "number",
        minimum: bound(element, "min"),
        maximum: bound(element, "max"),
      };
    case "date":
      return { type: "string", pattern: "^\\d{4}-\\d{2}-\\d{2}$" };
    default:
      return {
        type: "string",
        minLength: length(element, "minLength"),
        maxLength: length(element, "maxLength"),
        pattern: patternOf(element),
      };
  }
}

/** Steps count from the minimum, and are 1 unless the input says otherwise. */
function isWhole(/** @type {Element} */ input) {
  return [attribute(input, "step"), attribute(input, "min")].every((text) => Number.isInteger(Number(text)));
}

function bound(/** @type {Element} */ input, /** @type {string} */ name) {
  const number = Number.parseFloat(attribute(input, name));
  return Number.isFinite(number) ? number : undefined;
}

function length(/** @type {Element} */ input, /** @type {string} */ property) {
  return read(input, property) >= 0 ? read(input, property) : undefined;
}

/** HTML matches a pattern against the whole value, and ignores one that does not compile. */
function patternOf(/** @type {Element} */ input) {
  const pattern = attribute(input, "pattern");
  try {
    return pattern && pattern === tidy(pattern) ? new RegExp(`^(?:${pattern})$`, "v").source : undefined;
  } catch {
    return undefined;
  }
}
