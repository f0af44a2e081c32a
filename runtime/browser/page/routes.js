// Menu entries and rows that stand for links: they are clickable, and only a script knows where they lead.

/** @import { Widget } from "./types.js" */
/** @typedef {{element: Element, clue: string}} Clickable */

import { consentTest } from "./consent.js";
import {
  ancestorsOf,
  attribute,
  closest,
  identifiersOf,
  isPageWide,
  isRendered,
  matches,
  parentOf,
  quote,
  read,
  select,
  tagOf,
  textOf,
  walk,
} from "./dom.js";
import { targetOf } from "./locate.js";
import { pagingPurposeOf } from "./paging.js";
import { actingRiskOf, actingRiskOfCaption, leadsWithSearch, riskOfLabel } from "./risk.js";
import { Survey, readEach } from "./survey.js";
import { mentions, snakeCase, vocabulary, withoutNumbers, wordsOf } from "./text.js";

const MAX_NODES = 30_000;
const MAX_ENTRIES = 12;
const MAX_LISTS = 3;
const MIN_ROWS = 3;
const MAX_ROW_TEXT = 400;
const LINK = "a[href]:not([href=''], [href='#'], [href='#!'], [href^='javascript:' i])";
const NEVER_ENTERED = `${LINK}, head, svg, select, textarea, input, label, summary, [contenteditable]`;
const MARKED = "a, button, [role=link], [role=button], [role=menuitem], [onclick], [data-href], [data-url]";
const NAVIGATION = "nav, [role=navigation], [role=menubar]";
const MENU_NAMES = vocabulary("nav navbar navigation menu menubar sidenav");
const BROWSING = vocabulary("browse explore");
// Harmless, but they lead to no page.
const TOOL_VERBS = vocabulary("close collapse copy download expand open print");
// These choose, toggle or unfold something, or a script sends them as a write.
const NO_LINK =
  ":disabled, [aria-disabled=true], [aria-checked], [aria-pressed], [aria-expanded], [aria-haspopup], [data-method], " +
  "[data-confirm], [role=option], [role=checkbox], [role=radio], [role=switch], [role=tab], form button";
const NO_PLACE = "dialog, [role=dialog], [role=alertdialog], [role=listbox], [role=toolbar]";

/** The harmless ones: a menu's entries, and the first, middle and last row of each list. @returns {Widget[]} */
export function routes() {
  const clickables = findClickables();
  if (!clickables.length) return [];
  const survey = new Survey();
  const isConsent = consentTest(survey);
  const harmless = readEach(clickables, (one) => (mayAct(one.element, survey) || isConsent(one.element) ? null : one));

  const runs = runsAmong(harmless.filter(({ element }) => !menuAround(element)));
  const lists = runs.filter((run) => !select(rowOf(run[0], run), LINK).length && !areOrders(run, survey));
  const listed = new Set(runs.flat());
  const entries = entriesAmong(harmless.filter((one) => !listed.has(one) && namesPlace(one.element, survey)));
  return [
    ...readEach(entries.slice(0, MAX_ENTRIES), (one) => widgetOf(one, "entry", survey.nameOf(one.element), survey)),
    ...lists.slice(0, MAX_LISTS).flatMap((list) => {
      const samples = [list[0], list[list.length >> 1], list[list.length - 1]];
      return readEach(samples, (one) => widgetOf(one, "row", textOf(rowOf(one, list), MAX_ROW_TEXT), survey));
    }),
  ];
}

/** In document order. @returns {Clickable[]} */
function findClickables() {
  const found = [];
  let visited = 0;
  for (const node of walk(document, (element) => !matches(element, NEVER_ENTERED))) {
    if (++visited > MAX_NODES) break;
    const element = /** @type {Element} */ (node);
    const clue = tagOf(node) && !matches(element, NEVER_ENTERED) && clueOf(element);
    if (clue && isRendered(element) && !isPageWide(element)) found.push({ element, clue });
  }
  return found;
}

function clueOf(/** @type {Element} */ element) {
  if (matches(element, MARKED)) return quote(element, "role", "onclick", "data-href", "data-url") || tagOf(element);
  if (read(element, "onclick")) return "onclick";
  if (matches(element, "[tabindex]:not([tabindex^='-'])")) return quote(element, "tabindex");
  // The cursor is inherited, so it marks only the outermost element that has it.
  const points = (/** @type {Element | null} */ one) => one && getComputedStyle(one).cursor === "pointer";
  return points(element) && !points(parentOf(element)) ? "cursor: pointer" : "";
}

/** By its state, its place, its handler's name or its label. A row's label is data, and may start with a noun. */
function mayAct(/** @type {Element} */ element, /** @type {Survey} */ survey) {
  if (matches(element, NO_LINK) || closest(element, NO_PLACE)) return true;
  // Clicking such a row ticks its box.
  if (select(element, "input[type=checkbox], input[type=radio]").length) return true;
  const label = survey.nameOf(element);
  const handler = attribute(element, "onclick").replace(/^\s*(?:return|javascript:)/, "");
  if ([handler, ...attribute(element, "class").split(" "), label].some(actingRiskOfCaption)) return true;
  // A button is an order, unless it says that it shows something or stands in a menu.
  return matches(element, "button") && riskOfLabel(label) !== "read" && !menuAround(element);
}

/** What says the same on every row, or nothing, is an order for the row and not its name. It must say that it reads. */
function areOrders(/** @type {Clickable[]} */ run, /** @type {Survey} */ survey) {
  const labels = run.slice(0, MIN_ROWS).map(({ element }) => withoutNumbers(survey.nameOf(element)));
  const isWholeRow = textOf(rowOf(run[0], run)) === textOf(run[0].element);
  return !isWholeRow && new Set(labels).size < labels.length && riskOfLabel(labels[0]) !== "read";
}

function namesPlace(/** @type {Element} */ element, /** @type {Survey} */ survey) {
  const label = survey.nameOf(element);
  if (!/\p{L}{2}/u.test(label) || TOOL_VERBS.has(wordsOf(label)[0])) return false;
  return !actingRiskOf(label) && !leadsWithSearch(label) && !pagingPurposeOf(element, label);
}

/** Among links, a control that is none does something else, such as changing the theme. */
function entriesAmong(/** @type {Clickable[]} */ named) {
  const byMenu = Map.groupBy(named, ({ element }) => menuAround(element));
  return named.filter(({ element }) => {
    const menu = menuAround(element);
    if (!menu) return matches(element, "[role=link]") || isOfferedForBrowsing(element);
    return (byMenu.get(menu) ?? []).length > Math.max(1, select(menu, LINK).length);
  });
}

/** A heading such as "Choose a library to browse" says for the anchors under it that they read. */
function isOfferedForBrowsing(/** @type {Element} */ element) {
  const before = [element, ...ancestorsOf(element, 2)].map((part) => read(part, "previousElementSibling"));
  const heading = before.find((part) => part && matches(part, "h1, h2, h3"));
  const words = heading ? wordsOf(textOf(heading)) : [];
  return tagOf(element) === "a" && words.some((word) => BROWSING.has(word)) && !words.some(actingRiskOf);
}

/** @returns {Element | null} */
function menuAround(/** @type {Element} */ element) {
  const parts = ancestorsOf(element, 5).filter((part) => !isPageWide(part));
  const isNamed = (/** @type {Element} */ part) =>
    mentions(identifiersOf(part), MENU_NAMES) && !wordsOf(identifiersOf(part)).includes("item");
  // A menu of orders is called a menu too, but has that role or stands on a row.
  const named = closest(element, "[role=menu], tr, article") ? null : parts.find(isNamed);
  return closest(element, NAVIGATION) ?? named ?? null;
}

/** Runs of clickables in the same markup. Those on the most text come first. */
function runsAmong(/** @type {Clickable[]} */ clickables) {
  const markupOf = (/** @type {Clickable} */ { element }) =>
    [element, ...ancestorsOf(element, 3)].map((part) => tagOf(part)).join(" ") +
    attribute(element, "class").split(" ")[0];
  const runs = [...Map.groupBy(clickables, markupOf).values()].filter((run) => run.length >= MIN_ROWS);
  const sizeOf = (/** @type {Clickable[]} */ run) => run.length * textOf(rowOf(run[0], run), MAX_ROW_TEXT).length;
  return runs.sort((one, other) => sizeOf(other) - sizeOf(one));
}

/** The largest part of the page that holds this clickable, and neither of its neighbours in the list. */
function rowOf(/** @type {Clickable} */ one, /** @type {Clickable[]} */ list) {
  const place = list.indexOf(one);
  const shared = new Set([list[place - 1], list[place + 1]].flatMap((next) => (next ? ancestorsOf(next.element) : [])));
  return ancestorsOf(one.element).findLast((part) => !shared.has(part)) ?? one.element;
}

/**
 * @param {Clickable} clickable
 * @param {"entry" | "row"} purpose
 * @param {string} description
 * @param {Survey} survey
 * @returns {Widget}
 */
function widgetOf({ element, clue }, purpose, description, survey) {
  return {
    kind: "route",
    purpose,
    name: snakeCase(description) || purpose,
    description,
    schema: { type: "object", properties: {} },
    risk: "read",
    confidence: 0.5,
    evidence: [clue],
    inputs: [],
    button: targetOf(element, survey),
  };
}
