// What a link's own markup says about being the way to the next page.

/** @import { Part } from "../markup/part.js" */

import { leadsAway } from "../addresses/urls.js";
import { PAGERS } from "../lore.js";
import { withAsciiDigits } from "../text/language.js";
import { hasAny, wordsOf } from "../text/words.js";

const STYLED_NEXT = new Set(["next", "nextpage", "pagenext", "nextlink", "nextpostslink"]);

/** Each as its weight. */
export function* cluesIn(/** @type {Part} */ link) {
  const clues = PAGERS.Clue;
  if (link.get("rel").toLowerCase().split(/\s+/).includes("next"))
    yield link.is("link") ? clues.DECLARED : clues.RELATION;
  const label = link.accessibleName;
  const pictures = link.findAll("img").map((image) => image.get("alt"));
  const names = [label, link.get("aria-label"), link.get("title"), ...pictures].filter(Boolean);
  const brief = names.filter((name) => name.length < PAGERS.LONGEST_LABEL);
  if (brief.some((name) => PAGERS.NEXT.match(name) && !PAGERS.OTHER_THING.search(name))) yield clues.LABEL;
  if (names.some((name) => PAGERS.ELSEWHERE.match(name))) return;
  if (isStyledNext(link)) yield clues.CLASS;
  const number = numberOn(link);
  // In a calendar, today is no link either, and tomorrow is.
  const isDay = PAGERS.DAY.all(link.get("href")).some(([, day]) => Number(day) === number);
  if (number && !isDay && followsCurrent(link, number)) yield clues.NUMBER;
  if (PAGERS.DOUBLE_BRACKETS.has(label)) yield clues.DOUBLE_ARROW;
  else if (PAGERS.BRACKETS.has(label) || onwardArrows(link).has(label)) yield clues.ARROW;
}

export function isDisabled(/** @type {Part} */ link) {
  return withHolder(link).some((part) => part.markupWords.includes("disabled") || part.get("aria-disabled") === "true");
}

export function numberOn(/** @type {Part} */ link) {
  const found = PAGERS.PAGE_LABEL.fullmatch(link.accessibleName);
  return found && Number(withAsciiDigits(found[1]));
}

/** Whether it is in a row of numbered pages. */
export function standsAmongNumbers(/** @type {Part} */ link) {
  const links = pagerAround(link)?.findAll("a") ?? [];
  const numbers = [...new Set(links.flatMap((each) => numberOn(each) || []))];
  // Without a word to say so, it takes a row that starts where pages do, and not where sizes or years do.
  const isPlain = numberOn(link) === null || (numbers.length > 1 && Math.min(...numbers) <= 2);
  return isPlain && numbers.some((number) => followsCurrent(link, number));
}

/** With its parent, if that is there for this link alone. */
function withHolder(/** @type {Part} */ link) {
  const { parent } = link;
  return parent && parent.elements.length <= 3 && parent.findAll("a").length === 1 ? [link, parent] : [link];
}

function isStyledNext(/** @type {Part} */ link) {
  const parts = [...withHolder(link), ...link.walk().slice(1, 4)];
  const words = parts.flatMap((part) => [...part.markupWords, ...wordsOf(part.get("src").split("/").at(-1) ?? "")]);
  return hasAny(STYLED_NEXT, words) && !words.includes("prev");
}

function onwardArrows(/** @type {Part} */ link) {
  const directed = link.lineage().find((part) => part.get("dir"));
  return directed?.get("dir").toLowerCase() === "rtl" ? PAGERS.LEFT_ARROWS : PAGERS.RIGHT_ARROWS;
}

function pagerAround(/** @type {Part} */ link) {
  const pager = link.lineage().find(({ text }) => text !== link.text);
  return pager && pager.text.length <= PAGERS.LONGEST_PAGER ? pager : undefined;
}

/** Whether the number before this one stands near the link as the current page: marked so, or not a link. */
function followsCurrent(/** @type {Part} */ link, /** @type {number} */ number) {
  /** @param {Part} part */
  const numbersIn = (part) => withAsciiDigits(part.ownText || part.get("value")).match(/\d{1,6}/g) ?? [];
  const before = (pagerAround(link)?.walk() ?? []).find((part) =>
    numbersIn(part)
      .map(Number)
      .includes(number - 1),
  );
  if (!before) return false;
  const anchor = before.closest("a");
  if (!anchor || !leadsAway(anchor.get("href")) || anchor.get("href").startsWith("javascript:")) return true;
  const marked = [before, ...withHolder(anchor)];
  return marked.some((part) => part.get("aria-current") || hasAny(PAGERS.CURRENT, part.markupWords));
}
