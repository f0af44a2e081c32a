// What a field holds, and making it hold something else. Every value is a list of strings, as in a form's data.

/** @import { WidgetInput } from "../../browser/page/types.js" */
/** @import { ControlTool } from "../shared/types.js" */

import { act, groupOf } from "../../browser/page/act.js";
import { findTarget } from "../../browser/page/locate.js";
import { valuesFor } from "./choices.js";
import { orRefuse } from "./refusals.js";

/** @typedef {Map<WidgetInput, string[]>} Plan */

/** @type {WeakMap<Element, {before: string[], after: string[]}>} What calls have left in fields. */
const leftovers = new WeakMap();

/**
 * The values to set. An input that is left out keeps what the page or the person put there, but not an earlier call's.
 * @param {ControlTool} tool
 * @param {Element[]} fields
 * @param {Record<string, unknown>} given
 * @returns {Plan}
 */
export function planFor({ inputs }, fields, given) {
  /** @type {Plan} */
  const plan = new Map();
  inputs.forEach((input, index) => {
    const left = leftovers.get(fields[index]);
    if (Object.hasOwn(given, input.name)) plan.set(input, valuesFor(input, given[input.name]).sort());
    else if (left && areSame(left.after, heldBy(fields[index]))) plan.set(input, left.before);
  });
  return plan;
}

/** Each field is found anew, since a framework may draw the form again after every change. */
export async function fill(/** @type {Plan} */ plan) {
  for (const [input, values] of plan) {
    const { element } = orRefuse(findTarget(input.target));
    const [held, left] = [heldBy(element), leftovers.get(element)];
    await set(/** @type {HTMLInputElement} */ (element), values);
    leftovers.set(element, { before: left && areSame(left.after, held) ? left.before : held, after: heldBy(element) });
  }
}

/** @returns {string[]} */
export function heldBy(/** @type {Element} */ element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const members = membersOf(field);
  if (!members) return [field.type === "checkbox" ? String(field.checked) : field.value];
  return members.flatMap((member) => (isChosen(member) ? member.value : [])).sort();
}

/** @param {HTMLInputElement} field @param {string[]} values */
async function set(field, values) {
  const operate = async (/** @type {"fill" | "select"} */ type, /** @type {string} */ value) =>
    orRefuse((await act({ type, target: field, value }, (element) => ({ element }))) ?? {});
  const members = membersOf(field);
  if (!members) {
    announceFocus(field);
    return void (await operate(field.matches("select, [type=checkbox]") ? "select" : "fill", values[0]));
  }
  const gone = values.find((value) => !members.some((member) => member.value === value));
  if (gone !== undefined) orRefuse({ error: "changed", detail: `it has no option ${JSON.stringify(gone)}` });
  for (const member of members.filter((each) => isChosen(each) !== values.includes(each.value))) toggle(member);
}

/** The boxes or options of a field that is several of them, or null. */
function membersOf(/** @type {HTMLInputElement} */ field) {
  if (field.type === "select-multiple") return [...field.querySelectorAll("option")];
  if (field.type !== "radio" && field.type !== "checkbox") return null;
  const group = /** @type {HTMLInputElement[]} */ (groupOf(field)).filter(({ type }) => type === field.type);
  return field.type === "radio" || group.length > 1 ? group : null;
}

function isChosen(/** @type {HTMLInputElement | HTMLOptionElement} */ member) {
  return "selected" in member ? member.selected : member.checked;
}

function toggle(/** @type {HTMLInputElement | HTMLOptionElement} */ member) {
  if ("selected" in member) {
    member.selected = !member.selected;
    for (const type of ["input", "change"]) member.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
  } else if (member.type === "radio" && member.checked) {
    member.checked = false; // No click does that.
  } else {
    member.click();
  }
}

/** The person is usually in another window, where a page is not told of focus; and suggestions wait for it. */
function announceFocus(/** @type {HTMLElement} */ field) {
  if (field.ownerDocument.hasFocus()) return;
  field.dispatchEvent(new FocusEvent("focus", { composed: true }));
  field.dispatchEvent(new FocusEvent("focusin", { bubbles: true, composed: true }));
}

function areSame(/** @type {string[]} */ one, /** @type {string[]} */ other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
