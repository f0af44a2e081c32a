// What a tool takes and gives.

import { code, folded, muted, section, table } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { prose } from "../kit/words.js";

/** @import {Json, Tool} from "../types.js" */

const MOST_CHOICES = 12;

/** @param {Tool} tool */
export function schemasOf({ input_schema, output_schema }) {
  const fields = membersOf(output_schema, "").map(([name, schema]) => [
    h("span", "mono whole", name),
    typeOf(schema),
    prose(schema.description ?? ""),
  ]);
  return [
    section("Takes", inputTable(input_schema), folded("As JSON Schema", code("the input schema", input_schema))),
    section(
      "Gives",
      table("Fields", ["Field", "Type", "Meaning"], fields),
      folded("As JSON Schema", code("the output schema", output_schema)),
    ),
  ];
}

/** @param {Json} input */
export function inputTable(input) {
  const rows = membersOf(input, "").map(([name, schema]) => [
    h("span", "mono whole", name),
    `${typeOf(schema)}${input.required.includes(name) ? ", required" : ""}`,
    [prose(schema.description ?? ""), choicesOf(schema)],
  ]);
  return rows.length ? table("Inputs", ["Input", "Type", "Meaning"], rows) : muted("It takes no input.");
}

/**
 * @param {Json} schema
 * @param {string} prefix
 * @returns {[string, Json][]}
 */
function membersOf(schema, prefix) {
  return Object.entries(schema.properties ?? {}).flatMap(([name, member]) =>
    member.items?.properties ? membersOf(member.items, `${prefix}${name}[].`) : [[prefix + name, member]],
  );
}

/** @type {(schema: Json) => string} */
const typeOf = (schema) => (schema.items ? `list of ${typeOf(schema.items)}` : [schema.type].flat().join(" or "));

/** @param {Json} schema */
function choicesOf(schema) {
  const choices = (schema.items ?? schema).enum ?? [];
  const rest = choices.length > MOST_CHOICES ? `, and ${choices.length - MOST_CHOICES} more` : "";
  return choices.length > 0 && muted(`One of: ${choices.slice(0, MOST_CHOICES).join(", ")}${rest}`);
}
