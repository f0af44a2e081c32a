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
 * Inputs that an item has handed to a tool, by the tool's address. They are not in that address, or a link from
 * elsewhere could make a call.
 * @type {Map<string, Json>}
 */
const handed = new Map();

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
export function trialOf(api, tool) {
  if (tool.effect !== "read") return untriable(api, tool);
  const given = handed.get(api.link("tools", tool.name));
  handed.clear();
  const [outcome, inputs] = [h("div"), inputsOf(tool.input_schema, given ?? tool.examples[0] ?? {})];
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
    load(outcome, "Calling the site", ask, (trial) => outcomeOf(trial, handOffs(api, tool), onward(trial)));
  }

  /** @param {Trial} trial */
  function onward({ result, arguments: values }) {
    return result?.next_cursor && button("Next page", () => call({ ...values, cursor: result.next_cursor }), "quiet");
  }

  const advice = "Fill in the form, and the result appears here beside the page that it came from.";
  if (given) call(given);
  else recorded(api, tool, "current", outcome, empty("Nothing has been tried yet", advice));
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
export function recorded(api, tool, edition, element, otherwise) {
  return load(
    element,
    "Reading its example",
    () => api.get("example", { name: tool.name, edition }),
    (trial) => (trial ? outcomeOf(trial, edition === "current" ? handOffs(api, tool) : undefined) : otherwise),
  );
}

/**
 * Makes the buttons that try other tools on an item, as an agent would next.
 * @param {SiteApi} api
 * @param {Tool} tool
 * @returns {(item: Json) => HTMLElement[]}
 */
function handOffs(api, { leads }) {
  /** @type {(taker: string, values: Json) => void} */
  function hand(taker, values) {
    handed.set(api.link("tools", taker), values);
    location.hash = api.link("tools", taker);
  }
  return (item) =>
    leads
      .filter(({ field }) => item[field] != null)
      .map(({ field, taker, input }) => button(`Pass to ${taker}`, () => hand(taker, { [input]: item[field] })));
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
