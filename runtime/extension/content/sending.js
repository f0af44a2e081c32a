// All that a form would send, for a person to agree to.

/** @import { WidgetInput } from "../../browser/page/types.js" */
/** @import { ControlTool, Sending } from "../shared/types.js" */
/** @import { Found } from "./controls.js" */
/** @import { Plan } from "./fields.js" */

import { nameOf } from "../../browser/page/aria.js";
import { submitsForm } from "../../browser/page/buttons.js";
import { attribute, matches, read } from "../../browser/page/dom.js";
import { isSecret } from "../../browser/page/fields.js";
import { Survey, formOf } from "../../browser/page/survey.js";
import { requestOf } from "./controls.js";
import { heldBy } from "./fields.js";

/**
 * As it will be once the plan is carried out, or without a plan as it is. The page is not touched.
 * @param {ControlTool} tool
 * @param {Found} found
 * @param {Plan} [plan]
 * @returns {Sending}
 */
export function sendingOf(tool, { control, fields }, plan) {
  const request = requestOf(control);
  return {
    page: location.href,
    button: tool.button ? nameOf(control) : "",
    request: request ? `${request.method} ${request.url ?? control.ownerDocument.URL}` : "",
    receiver: request?.url?.host ? request.url.origin : location.origin,
    inputs: tool.inputs.map((input, index) => [
      input.name,
      worded(input, plan?.get(input) ?? heldBy(fields[index])),
    ]),
    others: othersSentBy(control, new Set(fields.map((field) => attribute(field, "name")))),
  };
}

/** The names of what differs. Values stay out of it, because this is told to the caller. */
export function differences(/** @type {Sending} */ was, /** @type {Sending} */ now) {
  const [before, after] = [was, now].map(({ page, button, request, inputs, others }) => {
    const parts = [["the page", page], ["the button", button], ["the address", request], ...inputs, ...others];
    return Map.groupBy(parts, ([name]) => name);
  });
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return names.filter((name) => JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name)));
}

function worded(/** @type {WidgetInput} */ { options }, /** @type {string[]} */ values) {
  const words = values.map((value) => {
    const label = options.find((option) => option.value === value)?.label;
    return value && label && label !== value ? `${label} (sent as ${value})` : value;
  });
  return words.join("\n");
}

/** Hidden and read-only fields, and the button's own value. @returns {Sending["others"]} */
function othersSentBy(/** @type {Element} */ control, /** @type {Set<string>} */ inputs) {
  const form = formOf(control);
  if (!form) return [];
  const survey = new Survey();
  /** @type {Element[]} */
  const elements = [...read(form, "elements")];
  const namesOf = (/** @type {Element[]} */ fields) => new Set(fields.map((field) => attribute(field, "name")));
  const hidden = elements.filter((field) => matches(field, "[type=hidden]"));
  const secrets = namesOf(elements.filter((field) => isSecret(field, survey)));
  // A hidden field may share its name with an input, and is sent all the same.
  const twins = hidden.filter((field) => inputs.has(attribute(field, "name")));
  const entries = [
    ...[...new FormData(form, submitsForm(control) ? /** @type {HTMLElement} */ (control) : null)].filter(
      ([name]) => !inputs.has(name),
    ),
    ...twins.map((field) => /** @type {const} */ ([attribute(field, "name"), attribute(field, "value")])),
  ];
  return entries.map(([name, value]) => [
    name,
    secrets.has(name) ? null : typeof value === "string" ? value : value.name,
  ]);
}
