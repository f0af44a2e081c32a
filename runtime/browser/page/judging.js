// What the scanner makes of the one control that a person operates.

/** @import { Candidate, Field, Risk } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { isField } from "./aria.js";
import { SENDS_A_WRITE, readButton, submitsForm } from "./buttons.js";
import { consentTest } from "./consent.js";
import { ancestorsOf, attribute, closest, matches, read, select, surroundingsOf } from "./dom.js";
import { areGrouped, fieldsAmong, isSecret } from "./fields.js";
import { readForm } from "./forms.js";
import { readMenu } from "./menus.js";
import { actingRiskOf, actingRiskOfCaption, isClearing, isNeutral, worstOf } from "./risk.js";
import { readSearchBox } from "./searches.js";
import { formOf } from "./survey.js";
import { mentions, vocabulary, wordsOf } from "./text.js";

/**
 * `reads` and `unfolds` go ahead, the second with the page unable to POST. `asks` waits for the person's word.
 * @typedef {object} Judgement
 * @property {"reads" | "unfolds" | "asks" | "consent" | "private"} verdict
 * @property {Risk} risk
 * @property {boolean} [mayRead] Nothing says that it writes. It is only not known to read.
 */

const OPERABLE = "a[href], button, input, select, textarea, label, summary, [role=button], [onclick]";
const UNFOLDS = "summary, [aria-expanded], [aria-haspopup], [role=tab], [role=option], [role=link], a[href^='#']";
const SESSION = vocabulary("login logon logoff logout signin signon signoff signout anmelden abmelden");
const LONGEST_ORDER = 4; // In words. A longer link is a title, whatever word it starts with.

/** Fields that a "show password" button has made plain. @type {WeakSet<Node>} */
const unmasked = new WeakSet();
new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) if (oldValue === "password") unmasked.add(target);
}).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });

/** What a click on this element operates, if anything. */
export function operatedBy(/** @type {Element} */ element) {
  const pointing = [element, ...ancestorsOf(element)].filter((each) => getComputedStyle(each).cursor === "pointer");
  return closest(element, OPERABLE) ?? pointing.at(-1) ?? null;
}

/** The address of a link to another page. */
export function linkOf(/** @type {Element} */ control) {
  const isLink = matches(control, "a[href]") && /^https?:/.test(read(control, "href"));
  return isLink && !/^#(?![/!].|.*=)/.test(attribute(control, "href").trim()) ? read(control, "href") : "";
}

/** A password-like field, or any control of the form that has one. */
export function isPrivate(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const form = formOf(control);
  const around = form ?? surroundingsOf(control).at(-1);
  const mates = form ? [...read(form, "elements")] : around && isField(control) ? select(around, "input") : [];
  const isMasked = (/** @type {Element} */ field) =>
    unmasked.has(field) ||
    isSecret(field, survey) ||
    getComputedStyle(field).getPropertyValue("-webkit-text-security") !== "none";
  const fields = [control, ...mates.filter((mate) => survey.controls.includes(mate))].filter(isField);
  return fields.some((field) => isMasked(field) || /username/.test(attribute(field, "autocomplete")));
}

/** @returns {{field: Field, widget: Candidate | null} | null} */
export function readField(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const isOwn = (/** @type {Field} */ { element }) => element === control || areGrouped(element, control);
  const form = formOf(control);
  const controls = survey.controls.filter((other) => formOf(other) === form);
  const field = fieldsAmong(controls, survey).find(isOwn);
  if (!field) return null;
  const widget = form ? readForm(form, controls, survey) : (readSearchBox(field, survey) ?? readMenu(field));
  return { field: widget?.fields.find(isOwn) ?? field, widget };
}

/** Of pressing a control, or Enter in a field. @returns {Judgement} */
export function judge(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const label = isField(control) ? "" : survey.nameOf(control);
  const isOrder = wordsOf(label).length <= LONGEST_ORDER;
  if (isPrivate(control, survey) || (isOrder && mentions(label, SESSION)))
    return { verdict: "private", risk: "sensitive" };
  if (consentTest(survey)(control)) return { verdict: "consent", risk: "write" };
  if (matches(control, SENDS_A_WRITE)) return { verdict: "asks", risk: actingRiskOf(label) ?? "write" };
  if (linkOf(control)) {
    const risk = isOrder ? actingRiskOfCaption(label) : null;
    return risk ? { verdict: "asks", risk, mayRead: risk !== "destructive" } : { verdict: "reads", risk: "read" };
  }
  const sends = submitsForm(control) || isField(control);
  const said = isNeutral(label) || (isClearing(label) && !sends) || !isOrder ? null : actingRiskOf(label);
  const risk = worstOf(widgetOf(control, survey)?.risk ?? "write", said) ?? "write";
  if (risk === "read") return { verdict: "reads", risk };
  const isButton = sends || (matches(control, "button, input, a, [role=button]") && !matches(control, UNFOLDS));
  return said || isButton
    ? { verdict: "asks", risk, mayRead: !said && risk === "write" }
    : { verdict: "unfolds", risk };
}

/** @returns {Candidate | null} */
function widgetOf(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  if (isField(control)) return readField(control, survey)?.widget ?? readButton(control, survey);
  const form = formOf(control);
  const controls = survey.controls.filter((other) => formOf(other) === form);
  const widgets = form
    ? [readForm(form, controls, survey)]
    : fieldsAmong(controls, survey).map((field) => readSearchBox(field, survey));
  return widgets.find((each) => each?.button === control || submitsForm(control)) ?? readButton(control, survey);
}
