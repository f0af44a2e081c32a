// The part of JSON Schema that tools' inputs and results are described with.

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {string} [pattern]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {boolean} [uniqueItems]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {boolean} [additionalProperties]
 * @property {string} [description]
 * @property {unknown[]} [examples]
 */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value @param {Schema} schema @returns {string | null} A pointer to the first part that breaks it. */
export function breachOf(value, schema) {
  if (!holds(value, schema)) return "";
  if (typeof value !== "object" || value === null) return null;
  const { items, properties = {} } = schema;
  for (const [key, part] of Object.entries(value)) {
    const inner = Array.isArray(value) ? items : Object.hasOwn(properties, key) ? properties[key] : undefined;
    const breach = inner ? breachOf(part, inner) : schema.additionalProperties === false ? "" : null;
    if (breach !== null) return `/${key}${breach}`;
  }
  return null;
}

function holds(/** @type {unknown} */ value, /** @type {Schema} */ schema) {
  if (schema.type && ![schema.type].flat().some((type) => isOfType(value, type))) return false;
  if (schema.enum && !schema.enum.includes(value)) return false;
  if (typeof value === "number") return isWithin(value, schema.minimum, schema.maximum);
  if (typeof value === "string") {
    const fits = !schema.pattern || new RegExp(schema.pattern, "v").test(value);
    return fits && isWithin([...value].length, schema.minLength, schema.maxLength);
  }
  if (Array.isArray(value)) {
    const repeats = schema.uniqueItems && new Set(value).size < value.length;
    return !repeats && isWithin(value.length, schema.minItems, schema.maxItems);
  }
  return !isObject(value) || (schema.required ?? []).every((name) => Object.hasOwn(value, name));
}

function isOfType(/** @type {unknown} */ value, /** @type {string} */ type) {
  if (type === "integer") return Number.isInteger(value);
  if (type === "number") return Number.isFinite(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

function isWithin(/** @type {number} */ value, least = -Infinity, most = Infinity) {
  return value >= least && value <= most;
}
