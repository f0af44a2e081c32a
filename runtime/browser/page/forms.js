// Forms, and what they are for. A form reads only if something says so and nothing warns; its method proves neither.

/** @import { Candidate, Clue, Field, Purpose } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { ariaNameOf, descriptionOf, isField } from "./aria.js";
import { submitsForm } from "./buttons.js";
import { attribute, closest, identifiersOf, matches, quote, select, textOf } from "./dom.js";
import { fieldsAmong, isMenu } from "./fields.js";
import { filterEvidenceOf } from "./menus.js";
import { pagingPurposeOf } from "./paging.js";
import { actingRiskOf, isClearing, isNeutral, leadsWithSearch, mentionsSearch, riskOfLabel } from "./risk.js";
import { SEARCH_LANDMARK, searchEvidenceOf } from "./searches.js";
import { mentions, tidy, vocabulary, wordsOf } from "./text.js";
import { warningIn } from "./warnings.js";

/**
 * What a form shows and sends.
 * @typedef {object} Reading
 * @property {HTMLFormElement} form
 * @property {string} title
 * @property {Field[]} fields
 * @property {Element | null} button
 * @property {string} order The button's label.
 * @property {string} action
 * @property {boolean} posts
 */

const MAX_FIELDS = 40;
const FILTERING = vocabulary("filter filters refine sort");

/**
 * @param {HTMLFormElement} form
 * @param {Element[]} controls Those of its controls that are rendered.
 * @param {Survey} survey
 * @returns {Candidate | null}
 */
export function readForm(form, controls, survey) {
  const reading = readingOf(form, controls, survey);
  const { title, fields, button, order } = reading;
  if (!fields.length && !button) return null;
  const purpose = purposeOf(reading);
  const risk = warningIn(reading, survey) ?? (saysItReads(reading, purpose) ? "read" : "write");
  return {
    kind: "form",
    purpose: risk === "read" ? purpose : "other",
    risk,
    element: controls[0],
    label: title || (isNeutral(order) ? fallbackLabelOf(reading, purpose) : order),
    description: tidy(attribute(form, "tooldescription"), 500) || descriptionOf(form),
    fields,
    button,
    clues: cluesIn(reading, purpose),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Element[]} controls
 * @param {Survey} survey
 * @returns {Reading}
 */
function readingOf(form, controls, survey) {
  const button = submitButtonAmong(controls, survey);
  const sent = (/** @type {string} */ name) =>
    ((button && attribute(button, `form${name}`)) || attribute(form, name)).trim();
  const reading = {
    form,
    title: tidy(attribute(form, "toolname")) || ariaNameOf(form),
    fields: fieldsAmong(controls, survey).slice(0, MAX_FIELDS),
    button,
    order: button ? survey.nameOf(button) : "",
    action: sent("action"),
    posts: sent("method").toLowerCase() === "post",
  };
  return { ...reading, fields: withSearchBoxFirst(reading) };
}

/** The button that submits, or else the one that a script listens to instead. */
function submitButtonAmong(/** @type {Element[]} */ controls, /** @type {Survey} */ survey) {
  const buttons = controls.filter((control) => !isField(control) && !isClearing(survey.nameOf(control)));
  return (
    buttons.find(submitsForm) ??
    controls.find(submitsForm) ??
    buttons.find((button) => actingRiskOf(survey.nameOf(button))) ??
    buttons.find((button) => leadsWithSearch(survey.nameOf(button))) ??
    null
  );
}

/** @returns {Field[]} */
function withSearchBoxFirst(/** @type {Reading} */ reading) {
  const { fields, order } = reading;
  const boxes = fields.filter(
    ({ type, element }) => type === "text" && matches(element, "input:not([type=email], [type=tel])"),
  );
  const box =
    boxes.find(({ element }) => matches(element, "[type=search]")) ??
    fields.find(searchEvidenceOf) ??
    (leadsWithSearch(order) || isCalledSearch(reading) ? boxes[0] : undefined);
  return box ? [{ ...box, type: "search" }, ...fields.filter((field) => field !== box)] : fields;
}

function isCalledSearch(/** @type {Reading} */ { form, title, action }) {
  const path = action.replace(/^\w*:?\/\/[^/]*|[?#].*/g, "");
  return closest(form, SEARCH_LANDMARK) !== null || mentionsSearch(`${title} ${identifiersOf(form)} ${path}`);
}

function isCalledFilter(/** @type {Reading} */ { form, title, order }) {
  return mentions(`${order} ${title} ${identifiersOf(form)}`, FILTERING);
}

/** @returns {Purpose} */
function purposeOf(/** @type {Reading} */ reading) {
  const { fields, button, order } = reading;
  if (!fields.length) return (button && pagingPurposeOf(button, order)) ?? "other";
  if (fields[0].type === "search") return "search";
  return isCalledFilter(reading) || leadsWithSearch(order) || fields.every(isFilter) ? "filter" : "other";
}

function isFilter(/** @type {Field} */ field) {
  return isMenu(field) && filterEvidenceOf(field) !== "";
}

function saysItReads(/** @type {Reading} */ reading, /** @type {Purpose} */ purpose) {
  const { title, fields, order, posts } = reading;
  if (purpose === "more" || purpose === "next" || riskOfLabel(order) === "read") return true;
  // The button's word is unknown, perhaps in another language, so the form itself must say that it searches.
  if (!isNeutral(order)) return purpose === "search" && isCalledSearch(reading) && !posts;
  if (riskOfLabel(title) === "read") return true;
  if (purpose === "other") return false;
  if (isCalledSearch(reading) || isCalledFilter(reading)) return true;
  // One search box does not make a search of an application form.
  const others = fields.filter(({ type }) => type !== "search");
  return posts ? others.length === 0 : others.every(isFilter);
}

function fallbackLabelOf(/** @type {Reading} */ { form, fields }, /** @type {Purpose} */ purpose) {
  if (purpose === "search") return leadsWithSearch(fields[0].label) ? fields[0].label : "Search";
  const [heading] = select(form, "legend, h1, h2, h3, h4");
  if (heading) return textOf(heading);
  return purpose === "filter" ? "Filter" : "Submit";
}

/** @returns {Clue[]} */
function cluesIn(/** @type {Reading} */ { form, fields, order }, /** @type {Purpose} */ purpose) {
  const isLabelled = fields.length > 0 && fields.every((field) => field.label);
  return [
    [20, "<form>"],
    [50, quote(form, "toolname")],
    [20, quote(form, "aria-label", "aria-labelledby")],
    [10, quote(form, "tooldescription", "aria-describedby")],
    [20, isLabelled && `label "${fields[0].label}"`],
    [15, order && `button "${order}"`],
    [15, !isNeutral(order) && riskOfLabel(order) && `verb "${wordsOf(order)[0]}"`],
    [30, purpose !== "other" && `purpose "${purpose}"`],
    [10, quote(form, "role") || quote(fields[0]?.element, "name")],
  ];
}
