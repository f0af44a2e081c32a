// Search boxes, with a form or without.

/** @import { Candidate, Field } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { descriptionOf, isField } from "./aria.js";
import {
  ancestorsOf,
  attribute,
  closest,
  identifiersOf,
  matches,
  parentOf,
  quote,
  select,
  surroundingsOf,
  tagOf,
} from "./dom.js";
import {
  actingRiskOf,
  actingRiskOfCaption,
  isClearing,
  leadsWithSearch,
  mentionsSearch,
  riskOfLabel,
  worstOf,
} from "./risk.js";
import { formOf } from "./survey.js";
import { mentions, vocabulary, wordsOf } from "./text.js";

export const SEARCH_LANDMARK = "search, [role=search]";
const SUGGESTS = "[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both], [list]";
const QUERY_NAMES = vocabulary("q s k kw qs query keyword keywords");
const NAMES = vocabulary("name filename title");
const PANEL_DEPTH = 7;
const MIN_PANEL_BOXES = 3;
const PERSONAL = vocabulary(
  "email mail phone newsletter coupon promo voucher captcha message comment recipient recipients",
);

/** The markup that says that a field takes a search's words, or "" if none does. */
export function searchEvidenceOf(/** @type {Field} */ { element, type, label }) {
  if (type !== "text" || matches(element, "[type=email], [type=tel]")) return "";
  if (matches(element, "[type=search]")) return quote(element, "type");
  if (matches(element, "[role=searchbox]")) return quote(element, "role");
  if (saysSearch(label)) return `label "${label}"`;
  if (saysSearch(attribute(element, "placeholder"))) return quote(element, "placeholder");
  if (tagOf(element) === "textarea" || isPersonal(label)) return "";
  if (QUERY_NAMES.has(attribute(element, "name").toLowerCase())) return quote(element, "name");
  if (closest(element, SEARCH_LANDMARK)) return 'role="search"';
  return quote(element, ...["name", "id", "class"].filter((name) => mentionsSearch(attribute(element, name))));
}

/** Whether a label asks for something of the visitor's own, which no search needs. */
export function isPersonal(/** @type {string} */ label) {
  return mentions(label, PERSONAL);
}

/** What a search box says that it does besides. In "Search people to invite", Enter may invite the first one found. */
export function actingRiskOfBox(/** @type {Field} */ { element, label }) {
  const texts = [label, attribute(element, "placeholder")];
  return worstOf(...texts.flatMap((text) => text.split(/ to /i)).map(actingRiskOfCaption));
}

/**
 * @param {Field} field One that is in no form.
 * @param {Survey} survey
 * @returns {Candidate | null}
 */
export function readSearchBox(field, survey) {
  if (field.type !== "text") return null;
  const { element, label } = field;
  const button = searchButtonBeside(element, survey);
  const suggests = matches(element, SUGGESTS);
  const evidence = searchEvidenceOf(field) || evidenceAround(field, button, survey);
  if (!evidence && !suggests) return null;
  // A box that suggests may as well pick an assignee. In the site's header it can only be the site's search.
  const searches = evidence || (!isPersonal(label) && closest(element, "header, nav, [role=banner]"));
  return {
    kind: "search_box",
    purpose: searches ? "search" : "other",
    risk: actingRiskOfBox(field) ?? (searches ? "read" : "write"),
    element,
    label: label || "Search",
    description: descriptionOf(element),
    fields: [{ ...field, type: "search" }],
    button,
    clues: [
      [40, `<${tagOf(element)}>`],
      [30, evidence],
      [15, suggests && quote(element, "aria-autocomplete", "role", "list")],
      [15, label && (quote(element, "aria-label", "placeholder") || `label "${label}"`)],
    ],
  };
}

function saysSearch(/** @type {string} */ text) {
  return !actingRiskOfCaption(text) && (mentionsSearch(text) || wordsOf(text).includes("filter"));
}

/**
 * @param {Field} field
 * @param {Element | null} button
 * @param {Survey} survey
 */
function evidenceAround({ element: box, label }, button, survey) {
  if (isPersonal(label) || matches(box, "textarea, [type=email], [type=tel]")) return "";
  if (button && leadsWithSearch(survey.nameOf(button))) return `button "${survey.nameOf(button)}"`;
  // Only a wrapper of this box alone: a page of search results is called "search" too.
  const wrappers = surroundingsOf(box, 2).filter((part) => select(part, "input").length === 1);
  const named = wrappers.find((wrapper) => mentionsSearch(identifiersOf(wrapper)));
  return quote(named ?? searchPanelOf(box, label, survey), "class", "id", "data-testid");
}

/** A search with a box for each attribute takes plain words in the one for a name. "Save this search" has one too. */
function searchPanelOf(/** @type {Element} */ box, /** @type {string} */ label, /** @type {Survey} */ survey) {
  if (![attribute(box, "name"), label].some((text) => NAMES.has(wordsOf(text)[0]))) return undefined;
  const panel = surroundingsOf(box, PANEL_DEPTH).find((part) => mentionsSearch(identifiersOf(part)));
  if (!panel || select(panel, "input:is([type=text], :not([type]))").length < MIN_PANEL_BOXES) return undefined;
  const buttons = select(panel, "button, [role=button], [type=submit], [type=button]").map((one) => survey.nameOf(one));
  const orders = [...wordsOf(identifiersOf(panel)), ...buttons.filter((name) => !isClearing(name))];
  return orders.some(actingRiskOf) ? undefined : panel;
}

/** The button that follows a box and runs its search. One that clears the box may come between. */
function searchButtonBeside(/** @type {Element} */ box, /** @type {Survey} */ survey) {
  const next = survey.controls.indexOf(box) + 1;
  const around = [parentOf(box), ...surroundingsOf(box)];
  for (const control of survey.controls.slice(next, next + 2)) {
    if (isField(control) || formOf(control)) break;
    const isNear = ancestorsOf(control, 3).some((ancestor) => around.includes(ancestor));
    const label = survey.nameOf(control);
    if (isNear && (/^go$/i.test(label) || (leadsWithSearch(label) && riskOfLabel(label) === "read"))) return control;
  }
  return null;
}
