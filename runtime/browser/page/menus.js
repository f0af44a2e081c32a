// Selects, radio groups and checkboxes. One that filters a list and one that saves a setting have the same markup,
// so a menu reads only where something says that it filters.

/** @import { Candidate, Field } from "./types.js" */

import { ariaNameOf, descriptionOf, groupNameOf, nameOf } from "./aria.js";
import { attribute, closest, identifiersOf, quote, select, surroundingsOf, tagOf, textOf } from "./dom.js";
import { isMenu } from "./fields.js";
import { actingRiskOf, actingRiskOfCaption, mentionsSearch, riskOfLabel, worstOf } from "./risk.js";
import { SEARCH_LANDMARK } from "./searches.js";
import { mentions, vocabulary, wordsOf } from "./text.js";

const FILTERING = vocabulary("filter filters facet facets refine sort sorting sortby orderby sortieren trier ordenar");
const FILTERING_PHRASE = /\b(?:order by|group by|per page|page size|in stock|on sale)\b|^(?:only|exclude) | only$/;
const TOGGLES_ROWS = /^(?:hide|include) (?:archived|closed|inactive|out of|sold|unavailable)\b/;
const FACETS = vocabulary(
  `author availability brand brands categories category color colour cuisine decade department format genre genres
  manufacturer month price region subject tag tags topic topics type year`,
);
const EVERYTHING = /^(?:all|any|alle|tous|toutes|todos|todas)\b/;
const ORDERING = /\b(?:newest|oldest|relevance|ascending|descending|a z|low to high|most (?:recent|popular))\b/;
const SETTINGS = vocabulary(
  `account address alerts autosave email i me my newsletter notification notifications permission permissions phone
  preferences privacy profile publicly qty quantity remember settings subscription terms visibility who`,
);
const DRASTIC_OPTION = /^(?:delete|remove|destroy|erase|purge|unsubscribe|log ?out|mark as|move to)\b/i;
const EDITORS = vocabulary("edit editor preferences settings");
const SAVES = /^(?:save|submit|create|publish|add to|buy|update (?!results|filter))/i;

/** The markup that says that a field narrows or orders a list, or "" if none does. */
export function filterEvidenceOf(/** @type {Field} */ field) {
  const { element, label, options } = field;
  const caption = `${label} ${groupNameOf(element)}`.trim();
  const around = surroundingsOf(element, 4);
  if (actingRiskOfMenu(field) || around.some(isNamedEditor)) return "";
  if (/^(?:filter|sort) by\b/i.test(caption)) return `label "${caption}"`;
  if (mentions(`${caption} ${attribute(element, "name")}`, SETTINGS)) return "";
  if (saysFilter(label) || saysFilter(caption)) return `label "${caption}"`;
  const named = [element, ...around].find((part) => saysFilter(`${identifiersOf(part)} ${ariaNameOf(part)}`));
  if (named) return quote(named, "aria-label", "name", "id", "class", "data-testid", "aria-labelledby");
  if (closest(element, SEARCH_LANDMARK)) return 'role="search"';

  // The rest are hints: an editor has a "Category" menu too.
  if (around.some(hasSaveButton) || closest(element, "td")) return "";
  const telling = options.find((option) => [EVERYTHING, ORDERING].some((sign) => sign.test(plain(option.label))));
  if (telling) return `option "${telling.label}"`;
  if (riskOfLabel(label) === "read" || mentions(caption, FACETS)) return `label "${caption}"`;
  return quote(element, ...["name", "id"].filter((name) => mentions(attribute(element, name), FACETS)));
}

/** What choosing from a menu says that it does. Options are often titles, so only drastic ones count. */
export function actingRiskOfMenu(/** @type {Field} */ { label, options }) {
  const commands = options.map((option) => option.label).filter((text) => DRASTIC_OPTION.test(text));
  return worstOf(actingRiskOfCaption(label), ...commands.map(actingRiskOf));
}

/**
 * @param {Field} field One that is in no form.
 * @returns {Candidate | null}
 */
export function readMenu(field) {
  const { element, label, type, options } = field;
  if (!isMenu(field) || (type !== "checkbox" && options.length < 2)) return null;
  const evidence = filterEvidenceOf(field);
  return {
    kind: "menu",
    purpose: evidence ? "filter" : "other",
    risk: evidence ? "read" : (actingRiskOfMenu(field) ?? "write"),
    element,
    label,
    description: descriptionOf(element),
    fields: [field],
    button: null,
    clues: [
      [40, tagOf(element) === "select" ? "<select>" : quote(element, "type")],
      [20, label && (quote(element, "aria-label") || `label "${label}"`)],
      [30, evidence],
      [10, quote(element, "aria-controls", "aria-describedby")],
    ],
  };
}

function plain(/** @type {string} */ text) {
  return wordsOf(text).join(" ");
}

function saysFilter(/** @type {string} */ text) {
  return mentions(text, FILTERING) || FILTERING_PHRASE.test(plain(text)) || TOGGLES_ROWS.test(plain(text));
}

function isNamedEditor(/** @type {Element} */ part) {
  const [heading] = select(part, ":scope > :is(h1, h2, h3, legend)");
  const name = `${identifiersOf(part)} ${ariaNameOf(part)} ${heading ? textOf(heading) : ""}`;
  return mentions(name, EDITORS) && !mentionsSearch(name);
}

/** Just one: a list of things has many such buttons, and is no editor. */
function hasSaveButton(/** @type {Element} */ part) {
  const buttons = select(part, "button, input[type=submit]").slice(0, 20);
  return buttons.filter((button) => SAVES.test(nameOf(button))).length === 1;
}
