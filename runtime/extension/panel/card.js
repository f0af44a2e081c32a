// One tool in the panel: what it is, why it was proposed, and what the person can do about it.

/** @import { Schema } from "../../browser/page/types.js" */
/** @import { Decision, Tool } from "../shared/types.js" */

import { button, element, riskBadge } from "./elements.js";

/**
 * @typedef {object} Card
 * @property {string} origin
 * @property {Decision} decision
 * @property {string} remark Why it is not on offer here, if it is not.
 * @property {boolean} isKept Whether there is anything to forget.
 * @property {(verdict: Decision["verdict"] | "forgotten", tool: Tool) => Promise<boolean>} decide False if refused.
 * @property {(isPointed: boolean) => void} [point]
 */

export function card(/** @type {Card} */ { origin, decision: { verdict, tool }, remark, isKept, decide, point }) {
  const edit = () => {
    const form = editor(tool, (edited) => decide("approved", edited), actions);
    actions.replaceWith(form);
    form.querySelector("input")?.focus();
  };
  const actions = element(
    "div",
    { className: "actions" },
    // A verdict takes the place of its button, so that the second half of a double click presses nothing.
    verdict === "approved" ? stamp("Approved") : button("Approve", () => decide("approved", tool), "primary"),
    button("Edit", edit),
    verdict === "rejected" ? stamp("Rejected") : button("Reject", () => decide("rejected", tool)),
    isKept && button("Forget", () => decide("forgotten", tool), "quiet"),
  );
  const [enter, leave] = [true, false].map((isPointed) => () => point?.(isPointed));
  const made = element(
    "article",
    { className: `card ${verdict}`, ariaLabel: tool.name, tabIndex: -1, onmouseenter: enter, onmouseleave: leave },
    element("div", { className: "heading" }, element("h3", {}, tool.name), riskBadge(tool.risk)),
    element("p", { className: "description" }, tool.description),
    facts(tool, origin),
    element("details", {}, element("summary", {}, "Schema"), element("pre", {}, JSON.stringify(tool.schema, null, 2))),
    remark && element("p", { className: "remark" }, remark),
    actions,
  );
  made.addEventListener("focusin", enter);
  return made;
}

function stamp(/** @type {string} */ verdict) {
  return element("span", { className: "verdict" }, verdict);
}

function facts(/** @type {Tool} */ tool, /** @type {string} */ origin) {
  const codes = (/** @type {string[]} */ words) => words.map((word) => element("code", {}, word));
  /** @param {string} term @param {(Node | string)[]} children */
  const fact = (term, children) => [element("dt", {}, term), element("dd", {}, ...children)];
  const inputs = inputsOf(tool.schema);
  return element(
    "dl",
    { className: "facts" },
    ...fact("Inputs", inputs.length ? codes(inputs) : ["none"]),
    ...(tool.risk === "read" ? [] : fact("Asks you", ["on every call"])),
    ...(tool.kind === "exported"
      ? []
      : [
          ...(tool.sendsTo === "nowhere" ? [] : fact("Sends", [tool.sendsTo.replace(` ${origin}/`, " /")])),
          ...fact("Confidence", gauge("Confidence", Math.round(tool.confidence * 100), "%")),
        ]),
    ...fact("Evidence", codes(tool.evidence)),
  );
}

/** @param {string} ariaLabel @param {number} value Out of 100. @param {string} unit */
export function gauge(ariaLabel, value, unit) {
  return [element("meter", { max: 100, value, ariaLabel }), `${value}${unit}`];
}

function inputsOf(/** @type {Schema} */ { properties, required = [] }) {
  return Object.entries(properties).map(([name, { type }]) => `${name}${required.includes(name) ? "" : "?"}: ${type}`);
}

/**
 * A risk can be raised and never lowered: no edit makes a write go unasked.
 * @param {Tool} tool
 * @param {(edited: Tool) => Promise<boolean>} save
 * @param {Element} replaced Comes back when the person is done.
 */
function editor(tool, save, replaced) {
  const name = element("input", { value: tool.name, required: true, pattern: "[\\w.\\-]{1,128}" });
  name.title = "Letters, digits, and . _ -";
  const description = element("textarea", { value: tool.description, required: true, maxLength: 2000, rows: 3 });
  const asks = element("input", { type: "checkbox" });
  /** @type {HTMLFormElement} */
  const form = element(
    "form",
    { className: "editor" },
    element("label", {}, "Name", name),
    element("label", {}, "Description", description),
    tool.risk === "read" && element("label", { className: "option" }, asks, "It does not only read: ask me every time"),
    element(
      "div",
      { className: "actions" },
      element("button", { className: "primary" }, "Save and approve"),
      button("Cancel", () => form.replaceWith(replaced)),
    ),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const risk = asks.checked ? "write" : tool.risk;
    if (await save({ ...tool, name: name.value, description: description.value, risk })) form.replaceWith(replaced);
  };
  return form;
}
