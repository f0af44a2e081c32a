// A caller chooses by label, as a visitor does: a menu's values are often numbers that mean nothing.

/** @import { Widget, WidgetInput } from "../../browser/page/types.js" */

export function schemaByLabels(/** @type {Widget} */ { schema, inputs }) {
  const labelled = structuredClone(schema);
  for (const input of inputs) {
    const property = labelled.properties[input.name];
    const choice = property.items ?? property;
    if (choice.enum) choice.enum = [...choicesOf(input).keys()];
  }
  return labelled;
}

/** What a caller gave, as the field's own values. */
export function valuesFor(/** @type {WidgetInput} */ input, /** @type {unknown} */ given) {
  const choices = typeof given === "boolean" ? null : choicesOf(input);
  return [given].flat().map((word) => choices?.get(String(word)) ?? String(word));
}

/** Each value by its label, unless the labels do not tell them apart. */
function choicesOf(/** @type {WidgetInput} */ { options }) {
  const choices = options.filter(({ value }) => value);
  const byLabel = new Map(choices.map(({ label, value }) => [label, value]));
  const areTelling = byLabel.size === choices.length && !byLabel.has("");
  return areTelling ? byLabel : new Map(choices.map(({ value }) => [value, value]));
}
