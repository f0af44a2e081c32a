// Forms: what they are for, and whether submitting one changes anything. The method proves nothing either way.

/** @import { Candidate, Field, Purpose, Risk } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { ariaNameOf, descriptionOf, isField } from "./aria.js";
import { submitsForm } from "./buttons.js";
import { attribute, closest, identifiersOf, matches, quote, read, select, textOf } from "./dom.js";
import { fieldsAmong, isMenu, isSecret } from "./fields.js";
import { actingRiskOfMenu, filterEvidenceOf } from "./menus.js";
import { pagingPurposeOf } from "./paging.js";
import { actingRiskOf, leadsWithSearch, mentionsSearch, riskOfLabel, worstOf } from "./risk.js";
import { SEARCH_LANDMARK, actingRiskOfBox, isPersonal, searchEvidenceOf } from "./searches.js";
import { tidy, withoutNumbers, wordsOf } from "./text.js";

const MAX_FIELDS = 40;
// Any form's button may be called so, and the rest of the form tells what it does.
const NEUTRAL = /^(?:|go|ok|submit|submit (?:query|search)|apply|update|refresh|los)$/;
const CLEARS = /^(?:clear|reset|close|cancel)\b/i;
const COMMAND_KEYS = /^(?:_method|act|action|cmd|command|do|op|operation|task)$/i;
// In an address these name a section, as in /book/search.
const SECTIONS = /^(?:archive|book|claim|comment|order|place|post|report|request|share|start|watch)$/i;

/**
 * @param {HTMLFormElement} form
 * @param {Element[]} controls Those of its controls that are rendered.
 * @param {Survey} survey
 * @returns {Candidate | null}
 */
export function readForm(form, controls, survey) {
  const button = submitButtonAmong(controls, survey);
  const order = button ? survey.nameOf(button) : "";
  const title = tidy(attribute(form, "toolname")) || ariaNameOf(form);
  const fields = withSearchBoxFirst(fieldsAmong(controls, survey).slice(0, MAX_FIELDS), form, [order, title]);
  if (!fields.length && !button) return null;

  const purpose = purposeOf(form, fields, button, order);
  const warning = worstOf(warningInWords(form, button, order, title), warningInControls(form, fields, button, survey));
  const risk = warning ?? (reads(form, button, purpose, order, title) ? "read" : "write");
  const isLabelled = fields.length > 0 && fields.every((field) => field.label);
  return {
    kind: "form",
    purpose: risk === "read" ? purpose : "other",
    risk,
    element: controls[0],
    label: title || (isNeutral(order) ? fallbackLabelOf(form, fields, purpose) : order),
    description: tidy(attribute(form, "tooldescription"), 500) || descriptionOf(form),
    fields,
    button,
    clues: [
      [20, "<form>"],
      [50, quote(form, "toolname")],
      [20, quote(form, "aria-label", "aria-labelledby")],
      [10, quote(form, "tooldescription", "aria-describedby")],
      [20, isLabelled && `label "${fields[0].label}"`],
      [15, order && `button "${order}"`],
      [15, !isNeutral(order) && riskOfLabel(order) && `verb "${wordsOf(order)[0]}"`],
      [30, purpose !== "other" && `purpose "${purpose}"`],
      [10, quote(form, "role") || quote(fields[0]?.element, "name")],
    ],
  };
}

function isNeutral(/** @type {string} */ order) {
  return NEUTRAL.test(withoutNumbers(order));
}

/** The button that Enter presses, or the one that a script listens to instead. */
function submitButtonAmong(/** @type {Element[]} */ controls, /** @type {Survey} */ survey) {
  const buttons = controls.filter((control) => !isField(control) && !matches(control, "[type=reset]"));
  const submitting = buttons.filter(submitsForm);
  const clears = (/** @type {Element} */ button) => CLEARS.test(survey.nameOf(button));
  const orders = buttons.filter((button) => !clears(button) && riskOfLabel(survey.nameOf(button)));
  const scripted = orders.find((button) => actingRiskOf(survey.nameOf(button))) ?? orders.find((button) => leadsWithSearch(survey.nameOf(button)));
  return submitting.find((button) => !clears(button)) ?? submitting[0] ?? scripted ?? null;
}

/** @returns {Field[]} */
function withSearchBoxFirst(/** @type {Field[]} */ fields, /** @type {Element} */ form, /** @type {string[]} */ labels) {
  const isSearch = labels.some(leadsWithSearch) || isNamedSearch(form);
  const plainBoxes = fields.filter(({ type, element }) => type === "text" && matches(element, "input:not([type=email], [type=tel])"));
  const box =
    fields.find(({ element }) => matches(element, "[type=search]")) ??
    fields.find(searchEvidenceOf) ??
    (isSearch ? plainBoxes[0] : undefined);
  return box ? [{ ...box, type: "search" }, ...fields.filter((field) => field !== box)] : fields;
}

function isNamedSearch(/** @type {Element} */ form) {
  const [path] = attribute(form, "action").split("?");
  return closest(form, SEARCH_LANDMARK) !== null || mentionsSearch(`${identifiersOf(form)} ${path}`);
}

/**
 * @param {Element} form
 * @param {Field[]} fields
 * @param {Element | null} button
 * @param {string} order
 * @returns {Purpose}
 */
function purposeOf(form, fields, button, order) {
  if (!fields.length) return (button && pagingPurposeOf(button, order)) ?? "other";
  if (fields[0].type === "search") return "search";
  const saysFilter = /\b(?:filters?|sort|refine)\b/.test(wordsOf(`${order} ${ariaNameOf(form)} ${identifiersOf(form)}`).join(" "));
  const allFilter = fields.every(isMenu) && fields.some(filterEvidenceOf) && !posts(form, button);
  return saysFilter || allFilter || leadsWithSearch(order) ? "filter" : "other";
}

/**
 * Asked only of a form that gives no warning.
 * @param {Element} form
 * @param {Element | null} button
 * @param {Purpose} purpose
 * @param {string} order
 * @param {string} title
 */
function reads(form, button, purpose, order, title) {
  if (purpose === "more" || purpose === "next" || riskOfLabel(order) === "read") return true;
  if (isNeutral(order)) return purpose !== "other" || riskOfLabel(title) === "read";
  // The button's word is unknown, perhaps in another language, so the form itself must say that it searches.
  return purpose === "search" && isNamedSearch(form) && !posts(form, button);
}

function posts(/** @type {Element} */ form, /** @type {Element | null} */ button) {
  return ((button && attribute(button, "formmethod")) || attribute(form, "method")).trim().toLowerCase() === "post";
}

/**
 * @param {Element} form
 * @param {Element | null} button
 * @param {string} order
 * @param {string} title
 * @returns {Risk | null}
 */
function warningInWords(form, button, order, title) {
  const [path, query] = ((button && attribute(button, "formaction")) || attribute(form, "action")).split("?");
  const hidden = [...read(form, "elements")].filter((control) => matches(control, "input[type=hidden]"));
  const parameters = [...new URLSearchParams(query), ...hidden.map((input) => [input.name, input.value])];
  const commands = parameters.filter(([key]) => COMMAND_KEYS.test(key)).map(([, value]) => value);
  const segments = path.replace(/^\w*:?\/\/[^/]*/, "").split("/").filter((segment) => !mentionsSearch(segment));
  const parts = [...segments, ...commands].filter((part) => !SECTIONS.test(part.replace(/\.\w+$/, "")));
  // "Book search" is a title, not an order.
  const labels = [isNeutral(order) ? "" : order, /^\w+ (?:search|filters?|lookup)$/i.test(title) && SECTIONS.test(title.split(" ")[0]) ? "" : title];
  const overridesMethod = commands.some((command) => /^(?:put|patch)$/i.test(command));
  return worstOf(...[...labels, ...parts].map((text) => actingRiskOf(tidy(text))), overridesMethod ? "write" : null);
}

/**
 * @param {Element} form
 * @param {Field[]} fields
 * @param {Element | null} button
 * @param {Survey} survey
 * @returns {Risk | null}
 */
function warningInControls(form, fields, button, survey) {
  /** @type {Element[]} */
  const all = [...read(form, "elements")].filter((control) => !matches(control, "[type=hidden]"));
  if (all.some((control) => isSecret(control, survey))) return "sensitive";
  const others = fields.filter(({ type }) => type !== "search");
  const asksWho = others.some(({ element, label }) => matches(element, "[type=email], [type=tel]") || isPersonal(label));
  const onlySearches = !posts(form, button) && button !== null && riskOfLabel(survey.nameOf(button)) === "read";
  const takesContent = all.some((control) => matches(control, "[type=file]")) || others.some(({ element }) => matches(element, "textarea"));
  // Enter presses the first submit button, even one that is hidden.
  const pressed = all.find(submitsForm);
  const pressedLabel = pressed && pressed !== button ? survey.nameOf(pressed) : "";
  return worstOf(
    takesContent || (asksWho && !onlySearches) ? "write" : null,
    isNeutral(pressedLabel) || CLEARS.test(pressedLabel) ? null : actingRiskOf(pressedLabel),
    ...fields.filter(isMenu).map(actingRiskOfMenu),
    ...fields.filter(({ type }) => type === "search").map(actingRiskOfBox),
  );
}

function fallbackLabelOf(/** @type {Element} */ form, /** @type {Field[]} */ fields, /** @type {Purpose} */ purpose) {
  if (purpose === "search") return leadsWithSearch(fields[0].label) ? fields[0].label : "Search";
  const [heading] = select(form, "legend, h1, h2, h3, h4");
  return heading ? textOf(heading) : purpose === "filter" ? "Filter" : "Submit";
}
