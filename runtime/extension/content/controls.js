// The scanner's widgets as tools, and whether a tool's control is still what the person approved.

/** @import { Target, Widget } from "../../browser/page/types.js" */
/** @import { ControlTool, Refusal } from "../shared/types.js" */

import { attribute, matches } from "../../browser/page/dom.js";
import { isPrivate, judge } from "../../browser/page/judging.js";
import { findTargetIn } from "../../browser/page/locate.js";
import { worstOf } from "../../browser/page/risk.js";
import { scan } from "../../browser/page/scanner.js";
import { Survey, formOf } from "../../browser/page/survey.js";
import { schemaByLabels } from "./choices.js";

/** @typedef {{control: Element, fields: Element[]}} Found The control is the button, or else the first field. */

// To open a menu is a step of a visitor's, and does nothing for an agent.
const UNFOLDS = "[aria-expanded], [aria-haspopup]:not([aria-haspopup=false])";

/**
 * What the page offers now. Tools that it declares need no approval, and are left out.
 * @param {string[]} registered The extension's own tools, which are not the page's.
 */
export async function findCandidates(registered) {
  const widgets = (await scan(registered)).filter(({ kind }) => kind !== "declared");
  const survey = new Survey();
  const judged = widgets.flatMap((widget) => {
    const found = findTargetIn(survey, controlOf(widget));
    if ("error" in found || (widget.kind === "button" && matches(found.element, UNFOLDS))) return [];
    return [{ widget, control: found.element, ...judge(found.element, survey) }];
  });
  const open = judged.filter(({ verdict }) => verdict !== "private");
  const candidates = open.map(({ widget, control, risk }) => {
    const { purpose: _, ...described } = widget;
    const where = { sendsTo: sendsTo(control), foundAt: location.pathname };
    /** @type {ControlTool} */
    const tool = { ...described, ...where, schema: schemaByLabels(widget), risk: worstOf(widget.risk, risk) ?? risk };
    tool.description ||= tool.name;
    return { tool, control };
  });
  return { candidates, withheld: judged.length - open.length };
}

/** @returns {Target} */
export function controlOf(/** @type {Pick<Widget, "button" | "inputs">} */ { button, inputs }) {
  return button ?? inputs[0].target;
}

/** @returns {Found | Refusal} */
export function findTool(/** @type {ControlTool} */ tool, survey = new Survey()) {
  const elements = [];
  for (const target of [controlOf(tool), ...tool.inputs.map((input) => input.target)]) {
    const found = findTargetIn(survey, target);
    if ("error" in found) return found;
    elements.push(found.element);
  }
  const [control, ...fields] = elements;
  const detail = changeIn(tool, { control, fields }, survey);
  return detail ? { error: "changed", detail } : { control, fields };
}

/** The method and the address with which a control submits its form. An address of null is the page's own. */
export function requestOf(/** @type {Element} */ control) {
  const form = formOf(control);
  if (!form) return null;
  const sent = (/** @type {string} */ name) => (attribute(control, `form${name}`) || attribute(form, name)).trim();
  const url = sent("action") ? URL.parse(sent("action"), control.ownerDocument.baseURI) : null;
  return { method: sent("method").toUpperCase() || "GET", url };
}

/** Without the query, which may carry a token. */
function sendsTo(/** @type {Element} */ control) {
  const request = requestOf(control);
  if (!request) return "nowhere";
  return `${request.method} ${request.url ? request.url.href.replace(/[?#].*/s, "") : "its own page"}`;
}

/** What a fingerprint does not cover, in words. @param {ControlTool} tool @param {Found} found @param {Survey} survey */
function changeIn(tool, { control, fields }, survey) {
  const { risk } = judge(control, survey);
  if ([control, ...fields].some((each) => isPrivate(each, survey))) return "it now has to do with a password";
  if (sendsTo(control) !== tool.sendsTo) return `its form went to ${tool.sendsTo} and now goes to ${sendsTo(control)}`;
  return worstOf(tool.risk, risk) === tool.risk ? "" : `its risk was ${tool.risk} and is now ${risk}`;
}
