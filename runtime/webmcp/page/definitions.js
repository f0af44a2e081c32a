// The file of definitions, which may come from anyone. Its programs are those of events/program.py, as far as
// coverage.py lets them through.

/** @import { Schema } from "./schema.js" */
/** @import { Shape } from "./shapes.js" */

import { ShapeError, dictionary, flag, list, number, oneOf, optional, record, shape, tagged, text } from "./shapes.js";

/** @typedef {ReturnType<typeof definitions>} Definitions */
/** @typedef {ReturnType<typeof tool>} Definition */
/** @typedef {ReturnType<typeof route>} Route */
/** @typedef {ReturnType<typeof http>} Http */
/** @typedef {ReturnType<typeof callerUrl>} CallerUrl */
/** @typedef {ReturnType<typeof urlRule>} UrlRule */
/** @typedef {ReturnType<typeof extract>} Extract */
/** @typedef {ReturnType<typeof records>} Records */
/** @typedef {ReturnType<typeof detail>} Detail */
/** @typedef {ReturnType<typeof data>} Data */
/** @typedef {ReturnType<typeof field>} Field */
/** @typedef {ReturnType<typeof nothing>} Nothing */
/** @typedef {ReturnType<typeof turning>} Turning */
/** @typedef {ReturnType<typeof total>} Total */

/** Its message says what is wrong with the file, and is for a person. */
export class DefinitionsError extends Error {}

const blank = optional(text, "");
const zero = optional(number, 0);
const off = optional(flag, false);
const texts = list(text);
/** @type {Shape<[string, string]>} */
const pair = shape(
  "two strings",
  (value) => Array.isArray(value) && value.map((part) => typeof part).join() === "string,string",
);
/** @type {Shape<string>} */
const toolName = shape("a tool's name", (value) => typeof value === "string" && /^[\w.-]{1,128}$/.test(value));
/** @type {Shape<string>} */
const webAddress = shape(
  "a URL",
  (value) => typeof value === "string" && /^https?:\/\//.test(value) && URL.canParse(value),
);

const field = record({
  name: text,
  selector: blank,
  label: blank,
  attribute: blank,
  own_text: off,
  prefix: blank,
  piece: optional(oneOf("work", "author", "version"), /** @type {const} */ ("")),
  type: optional(oneOf("number", "money", "currency", "date", "url", "boolean"), /** @type {const} */ ("text")),
  notation: optional(oneOf("decimal_comma", "day_first", "month_first"), "standard"),
  many: off,
  template: blank,
  former: off,
});
const nothing = record({
  phrases: texts,
  recommends: off,
  frame: blank,
  text_length: zero,
  links: zero,
  vacant: off,
  usual: texts,
  status: zero,
  keys: texts,
  anywhere: off,
});
const turning = record({
  by: oneOf("page", "offset", "token", "link", "header"),
  key: blank,
  pointer: blank,
  first: zero,
  size: zero,
  more: blank,
  carried: off,
  total: blank,
  pages: blank,
  overrun: zero,
});
const total = record({ header: blank, pointer: blank, element: blank, before: blank, after: blank, page_size: zero });
const records = record({
  type: oneOf("records"),
  selector: text,
  fields: list(field, 1),
  span: optional(number, 1),
  distinct: off,
  nothing,
  syntax: optional(oneOf("json"), "html"),
  turning: optional(turning, null),
  total: optional(total, null),
  keyed: off,
  header: blank,
  lead: blank,
  columns: texts,
});
const detail = record({
  type: oneOf("detail"),
  fields: list(field, 1),
  frame: text,
  content: text,
  omit: texts,
  nothing,
  expected: texts,
});
const data = record({
  type: oneOf("data"),
  fields: list(field),
  content: optional(text, null),
  is_json: optional(flag, true),
  root: optional(text, null),
  markdown: off,
});

const urlRule = record({ templates: list(text, 1), keys: texts });
const callerUrl = record({ input: text, accepts: urlRule, becomes: blank });
const constant = record({ type: oneOf("constant"), key: text, value: text });
const fromInput = record({
  type: oneOf("input"),
  key: text,
  input: text,
  companions: list(pair),
  delimiter: optional(text, null),
});
const http = record({
  type: oneOf("http"),
  name: text,
  url: (value, place) => (typeof value === "string" ? value : callerUrl(value, place)),
  method: optional(oneOf("POST"), "GET"),
  parameters: list(tagged({ constant, input: fromInput })),
  headers: list(pair),
  body: blank,
});
const extract = record({
  type: oneOf("extract"),
  name: text,
  page: text,
  extractor: tagged({ records, detail, data }),
  onto: blank,
  optional: off,
});
const binding = record({ input: text, options: list(pair), spelling: optional(oneOf("slug", "underscores"), "as_is") });
const route = record({
  steps: list(tagged({ http, extract }), 2),
  bindings: list(binding),
  when: blank,
  pages: optional(urlRule, null),
  follows_next: optional(flag, true),
  resuming: optional(oneOf("unknown"), "link"),
  things: optional(urlRule, null),
});
const translation = record({ language: text, routes: list(route, 1) });
const program = record({
  routes: list(route, 1),
  translations: list(translation),
  language_input: blank,
  identifiers: texts,
  lost: texts,
});

/** It has no `pattern`, with which a file could keep the page busy for ever. @type {Shape<Schema>} */
const schema = (value, place) =>
  record({
    type: optional((type, at) => (Array.isArray(type) ? texts(type, at) : text(type, at)), undefined),
    description: optional(text, undefined),
    examples: optional(
      list((example) => example),
      undefined,
    ),
    enum: optional(texts, undefined),
    minimum: optional(number, undefined),
    maximum: optional(number, undefined),
    minLength: optional(number, undefined),
    maxLength: optional(number, undefined),
    items: optional(schema, undefined),
    minItems: optional(number, undefined),
    maxItems: optional(number, undefined),
    uniqueItems: optional(flag, undefined),
    properties: optional(dictionary(schema), undefined),
    required: optional(texts, undefined),
    additionalProperties: optional(flag, undefined),
  })(value, place);

const tool = record({ name: toolName, description: text, inputSchema: schema, outputSchema: schema, program });
const definitions = record({
  format: oneOf("webmorph-webmcp"),
  version: oneOf(1),
  webmorph: text,
  url: webAddress,
  tools: list(tool),
  left_out: list(record({ name: text, reason: text })),
});

/**
 * @param {unknown} parsed The file, as `JSON.parse` gives it. Keep that: the result has defaults filled in.
 * @param {string} origin Of the page that is to have the tools.
 * @returns {Definitions}
 * @throws {DefinitionsError}
 */
export function readDefinitions(parsed, origin) {
  let found;
  try {
    found = definitions(parsed, "");
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const way = "Write it with `webmorph export SITE --format webmcp`, of this version of WebMorph.";
    throw new DefinitionsError(`This is no file of WebMCP definitions that can be read here: ${error.message}. ${way}`);
  }
  const own = new URL(found.url).origin;
  if (own !== origin) throw new DefinitionsError(`These tools are for ${own}, and this page is on ${origin}.`);
  return found;
}
