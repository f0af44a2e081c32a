// The scanner's entry: what a visitor can operate in this page, and how to find it again. It changes nothing.

/** @import { Candidate, Target, Widget } from "./types.js" */

import { readButton, submitsForm } from "./buttons.js";
import { consentTest } from "./consent.js";
import { declaredTools } from "./declared.js";
import { attribute } from "./dom.js";
import { fieldsAmong } from "./fields.js";
import { readForm } from "./forms.js";
import { findTarget, targetOf } from "./locate.js";
import { readMenu } from "./menus.js";
import { withoutRepeats } from "./repeats.js";
import { keysOf, schemaOf } from "./schema.js";
import { readSearchBox } from "./searches.js";
import { Survey, formOf, readEach } from "./survey.js";
import { claimName, snakeCase, withoutNumbers } from "./text.js";

const MAX_WIDGETS = 60;
const MAX_OUTPUT_LENGTH = 500_000;
const MIN_CONFIDENCE = 0.5;
const MIN_BUTTON_CONFIDENCE = 0.7;

/**
 * The page's widgets in document order, then the tools that it declares.
 * @param {string[]} [lent] The names of tools that are registered in the page, but not by it.
 * @returns {Promise<Widget[]>}
 */
export async function scan(lent = []) {
  const tools = await declaredTools();
  const survey = new Survey();
  // The browser also lists each form that has a `toolname`.
  const forms = new Set(survey.controls.map(formOf));
  const formTools = new Set([...forms].map((form) => form && attribute(form, "toolname")));
  const declared = tools.filter(({ name }) => !formTools.has(name) && !lent.includes(name));

  const taken = new Set(declared.map(({ name }) => name));
  const candidates = mostUseful(withoutRepeats(candidatesIn(survey).filter(isConfident)));
  return thatFit([...readEach(candidates, (candidate) => widgetOf(candidate, survey, taken)), ...declared]);
}

/** The control that a target describes, or why there is none to operate. */
export function locate(/** @type {Target} */ target) {
  return findTarget(target);
}

/** @returns {Candidate[]} In document order. */
function candidatesIn(/** @type {Survey} */ survey) {
  const byForm = Map.groupBy(survey.controls, formOf);
  const formless = fieldsAmong(byForm.get(null) ?? [], survey);
  const withFields = [
    ...readEach(byForm, ([form, controls]) => form && readForm(form, controls, survey)),
    ...readEach(formless, (field) => readSearchBox(field, survey) ?? readMenu(field)),
  ];
  const used = new Set(withFields.map(({ button }) => button));
  const unused = survey.controls.filter((control) => !used.has(control) && !submitsForm(control));
  const all = [...withFields, ...readEach(unused, (control) => readButton(control, survey))];

  const isConsent = consentTest(survey);
  const positions = new Map(survey.controls.map((control, index) => [control, index]));
  const positionOf = (/** @type {Candidate} */ { element }) => positions.get(element) ?? 0;
  const judged = readEach(all, (one) => (isConsent(one.button ?? one.element) ? asConsent(one) : one));
  return judged.sort((one, other) => positionOf(one) - positionOf(other));
}

/** @returns {Candidate} */
function asConsent(/** @type {Candidate} */ candidate) {
  const risk = candidate.risk === "read" ? "write" : candidate.risk;
  return { ...candidate, purpose: "consent", risk, clues: [...candidate.clues, [35, 'purpose "consent"']] };
}

function confidenceOf(/** @type {Candidate} */ { clues }) {
  const points = clues.reduce((sum, [worth, evidence]) => (evidence ? sum + worth : sum), 0);
  return Math.min(points, 100) / 100;
}

function isConfident(/** @type {Candidate} */ candidate) {
  return confidenceOf(candidate) >= (candidate.kind === "button" ? MIN_BUTTON_CONFIDENCE : MIN_CONFIDENCE);
}

/** Where there are too many, searches and pagers stay, then filters. The order is kept. */
function mostUseful(/** @type {Candidate[]} */ candidates) {
  const rankOf = (/** @type {Candidate} */ { purpose }) => ["filter", "consent", "other"].indexOf(purpose);
  const kept = new Set(candidates.toSorted((one, other) => rankOf(one) - rankOf(other)).slice(0, MAX_WIDGETS));
  return candidates.filter((candidate) => kept.has(candidate));
}

/** Leaves out each widget that there is no room for, so that one huge form does not cost the pager after it. */
function thatFit(/** @type {Widget[]} */ widgets) {
  let room = MAX_OUTPUT_LENGTH;
  return widgets.filter((widget) => {
    const { length } = JSON.stringify(widget);
    if (length > room) return false;
    room -= length;
    return true;
  });
}

/** @returns {Widget} */
function widgetOf(/** @type {Candidate} */ candidate, /** @type {Survey} */ survey, /** @type {Set<string>} */ taken) {
  const { kind, purpose, risk, label, description, fields, button, clues } = candidate;
  const keys = keysOf(fields);
  const wanted = snakeCase(withoutNumbers(label)) || (kind === "menu" ? keys[0] : purpose === "other" ? kind : purpose);
  return {
    kind,
    purpose,
    name: claimName(wanted, taken),
    description: description || label,
    schema: schemaOf(fields),
    risk,
    confidence: confidenceOf(candidate),
    evidence: [...new Set(clues.flatMap(([, evidence]) => evidence || []))],
    inputs: fields.map(({ element, type, options }, index) => ({
      name: keys[index],
      type,
      target: targetOf(element, survey),
      options,
    })),
    button: button && targetOf(button, survey),
  };
}
