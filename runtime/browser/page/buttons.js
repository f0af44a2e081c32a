// Buttons that submit no form: pagers, openers of a search dialog, and orders of their own.

/** @import { Candidate } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { descriptionOf, isField } from "./aria.js";
import { attribute, identifiersOf, matches, quote, tagOf, textOf } from "./dom.js";
import { pagingPurposeOf } from "./paging.js";
import { actingRiskOf, leadsWithSearch, mentionsSearch, riskOfLabel, worstOf } from "./risk.js";
import { formOf } from "./survey.js";
import { isMagnifier, wordsOf } from "./text.js";

const OPENS = ["aria-haspopup", "aria-controls", "aria-expanded", "aria-keyshortcuts", "popovertarget", "commandfor"];
const SHORTCUT = /⌘|\b(?:ctrl|cmd|command|meta)\b/i;
const OPENS_SEARCH = /^(?:open|toggle|show) (?:the )?(?:site )?search(?: \w+)?$/;
const SITE_SEARCH = /^(?:site |quick )?search(?: (?:the |this )?(?:site|docs|documentation))?$/;
// Scripts turn these attributes into requests that write, whatever the label says.
export const SENDS_A_WRITE = "[data-method]:not([data-method=get i]), [data-confirm]";

export function submitsForm(/** @type {Element} */ control) {
  return formOf(control) !== null && ["submit", "image"].includes(/** @type {HTMLButtonElement} */ (control).type);
}

/** @returns {Candidate | null} */
export function readButton(/** @type {Element} */ element, /** @type {Survey} */ survey) {
  const label = survey.nameOf(element);
  if (matches(element, ":disabled, [aria-disabled=true], [type=reset], .disabled, .disabled > *")) return null;
  // A search box that cannot be typed in is there to be clicked.
  if (isField(element) && !(matches(element, "input[readonly]") && leadsWithSearch(label))) return null;

  const opensSearch = isField(element) || opensSearchDialog(element, label);
  const purpose = opensSearch ? "search" : pagingPurposeOf(element, label);
  const description = descriptionOf(element);
  const stated = purpose ? "read" : riskOfLabel(label);
  // Other words can only make it worse: the text that an aria-label hides, or a warning in the description.
  const warnings = opensSearch ? [] : [description, textOf(element)].map(actingRiskOf);
  return {
    kind: opensSearch ? "search_dialog" : "button",
    purpose: purpose ?? "other",
    risk: worstOf(stated ?? "write", ...warnings, matches(element, SENDS_A_WRITE) ? "write" : null) ?? "write",
    element,
    label: opensSearch ? "Open search" : label,
    description,
    fields: [],
    button: element,
    clues: [
      [matches(element, "button, input, [role=button]") ? 30 : 15, quote(element, "role") || `<${tagOf(element)}>`],
      [20, label && `label "${label}"`],
      [purpose ? 55 : 20, stated && (purpose ? `purpose "${purpose}"` : `verb "${wordsOf(label)[0]}"`)],
      [10, quote(element, "aria-label", "aria-labelledby")],
      [10, description !== label && quote(element, "aria-describedby", "aria-description", "title")],
      [5, quote(element, ...OPENS)],
    ],
  };
}

function opensSearchDialog(/** @type {Element} */ button, /** @type {string} */ label) {
  if (isMagnifier(label)) return true;
  if (!label) return mentionsSearch(identifiersOf(button)) && /open|toggle|trigger/i.test(identifiersOf(button));
  const words = wordsOf(label).join(" ");
  if (OPENS_SEARCH.test(words) || SITE_SEARCH.test(words)) return true;
  const opens = OPENS.some((name) => attribute(button, name)) || SHORTCUT.test(label);
  return opens && leadsWithSearch(label) && riskOfLabel(label.split(SHORTCUT)[0]) === "read";
}
