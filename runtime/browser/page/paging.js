// Buttons that bring more of a list.

import { ariaNameOf } from "./aria.js";
import { attribute, identifiersOf, matches, select, surroundingsOf } from "./dom.js";
import { actingRiskOf } from "./risk.js";
import { mentions, vocabulary, withoutNumbers } from "./text.js";

const MORE = new RegExp(
  `^(?:${[
    "(?:load|show|view|see|display|fetch) (?:the )?(?:more|older|earlier|additional)(?: (?!and |then )\\S+){0,3}",
    "(?:load|show) (?:the )?next(?: \\S+)?",
    "(?:more|older) (?:results|items|posts|articles|products|stories|entries|comments)",
    "(?:mehr|weitere)(?: \\S+)? (?:laden|anzeigen)",
    "(?:voir|afficher|charger) plus(?: de \\S+)?",
    "(?:cargar|ver|mostrar|carregar) (?:mas|mais)",
  ].join("|")})$`,
);
// These unfold one thing, or top something up.
const NOT_OF_A_LIST = vocabulary("about actions credit credits details filters funds info information money options");
const NEXT_PAGE = /^(?:go to (?:the )?)?(?:next (?:page|results)|nachste seite|page suivante|pagina siguiente)$/;
const NEXT = /^(?:next|older|weiter|nachste|suivant|siguiente)$/;
const ARROW = /^[>›»→❯▶⟩]$/;
const PAGER = vocabulary("pager pagination paginator paginate paging pages");
const NOT_A_PAGER = vocabulary(
  "calendar carousel checkout datepicker onboarding quiz slider step stepper steps survey wizard",
);

/**
 * @param {Element} button
 * @param {string} label
 * @returns {"more" | "next" | null}
 */
export function pagingPurposeOf(button, label) {
  const words = withoutNumbers(label);
  if (actingRiskOf(label)) return null;
  if (MORE.test(words)) return mentions(words, NOT_OF_A_LIST) ? null : "more";
  if (words === "more") return /load.?more|show.?more/i.test(identifiersOf(button)) ? "more" : null;
  const saysNextPage = NEXT_PAGE.test(words) || attribute(button, "rel") === "next";
  const isIcon = ARROW.test(label) || (!label && /next/i.test(identifiersOf(button)));
  if (!saysNextPage && !NEXT.test(words) && !isIcon) return null;

  const around = surroundingsOf(button, 4);
  const names = [button, ...around].map((part) => `${identifiersOf(part)} ${ariaNameOf(part)}`).join(" ");
  if (mentions(names, NOT_A_PAGER)) return null;
  if (saysNextPage || mentions(names, PAGER)) return "next";
  // A bare "Next" among fields to fill in is a step of a wizard, and may save them.
  return isIcon || followsFields(button, around[1] ?? around[0]) ? null : "next";
}

function followsFields(/** @type {Element} */ button, /** @type {Element | undefined} */ part) {
  const scope = part ?? button.parentElement;
  if (!scope) return false;
  const asks = select(scope, "input:not([type=hidden], [type=search]), textarea").length > 0;
  // The answers to a question are often set as a list.
  const rows = select(scope, "li, tr, article, [role=listitem], [role=row]");
  const lists = rows.filter((row) => !select(row, "input[type=radio]").length).length > 1;
  return (asks && !lists) || matches(button, "form *, dialog *, [role=dialog] *");
}
