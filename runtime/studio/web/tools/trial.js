// Trying a tool. Until the person does, its example is shown from the pages that the log holds.

import { button, form } from "../kit/controls.js";
import { code, muted } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { empty, load, notice } from "../kit/states.js";
import { inputsOf } from "./inputs.js";
import { outcomeOf } from "./outcome.js";
import { inputTable } from "./schemas.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Json, Tool, Trial} from "../types.js" */

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
export function trialOf(api, tool) {
  if (tool.effect !== "read") return untriable(api, tool);
  const [outcome, inputs] = [h("div"), inputsOf(tool.input_schema, tool.examples[0] ?? {})];
  if (!tool.is_callable) {
    const why =
      tool.status === "unpublished"
        ? "Publish it again to try it."
        : "Only a tool that has passed validation can be tried.";
    return h("div", "stack", muted(why), recorded(api, tool, "current", outcome, null));
  }

  /** @param {Json} values */
  function call(values) {
    const ask = () => api.post("call", { name: tool.name, arguments: values }).finally(api.refresh); // It may degrade.
    fill(outcome);
    load(outcome, "Calling the site", ask, (trial) => outcomeOf(trial, onward(trial)));
  }

  /** @param {Trial} trial */
  function onward({ result, arguments: values }) {
    return result?.next_cursor && button("Next page", () => call({ ...values, cursor: result.next_cursor }), "quiet");
  }

  recorded(
    api,
    tool,
    "current",
    outcome,
    empty(
      "Nothing has been tried yet",
      "Fill in the form, and the result appears here beside the page that it came from.",
    ),
  );
  const fields = h("div", "fields", inputs.main, h("button", "primary", "Try it"));
  return h(
    "div",
    "stack",
    form("trial", () => call(inputs.get()), fields, inputs.more),
    outcome,
  );
}

/**
 * Fills an element with the example of the tool's current or latest version.
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {"current" | "latest"} edition
 * @param {HTMLElement} element
 * @param {Child} otherwise
 */
export function recorded(api, { name }, edition, element, otherwise) {
  return load(
    element,
    "Reading its example",
    () => api.get("example", { name, edition }),
    (trial) => (trial ? outcomeOf(trial) : otherwise),
  );
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
function untriable(api, { name, input_schema }) {
  const command = [
    "webmorph call",
    api.id,
    name,
    ...input_schema.required.map((/** @type {string} */ key) => `${key}=…`),
    "--allow-actions",
  ];
  const advice = "Once it is approved, call it from a terminal, which asks you to confirm.";
  return h(
    "div",
    "stack",
    notice("info", "The studio sends no action.", advice),
    code("the command", command.join(" ")),
    inputTable(input_schema),
  );
}
