// The body of the panel: a page's candidates, and the other decisions about its origin.

/** @import { Decision, Registration, Report, Tool } from "../shared/types.js" */
/** @import { Card } from "./card.js" */

import { amend } from "../shared/decisions.js";
import { card, gauge } from "./card.js";
import { element, show } from "./elements.js";

/** @typedef {{name: string, points: number, needs: Record<string, number>, when_missing: string}} Signal */

/**
 * @typedef {object} Review
 * @property {string} origin
 * @property {Report} report
 * @property {Registration} registration
 * @property {Decision[]} decisions
 * @property {Signal[]} signals
 * @property {(index: number | null) => void} point
 */

const REVIEW = "Forget it, and review the control as it is now.";

/** @returns {import("./elements.js").Child[]} */
export function review(/** @type {Review} */ { origin, report, registration, decisions, signals, point }) {
  /** @param {Decision} decision @param {string} remark @param {Card["point"]} [point] */
  const cardOf = (decision, remark, point) =>
    card({
      origin,
      decision,
      point,
      remark,
      isKept: decisions.includes(decision),
      decide: (verdict, tool) => record(origin, decision.id, verdict, tool),
    });
  const here = report.candidates.map(({ tool, decision: id }, index) => {
    const decision = decisions.find((each) => each.id === id) ?? undecided(tool);
    return cardOf(decision, whyUnregistered(decision, registration), (isPointed) => point(isPointed ? index : null));
  });
  const others = decisions.filter(({ id }) => !report.candidates.some(({ decision }) => decision === id));
  /** @type {Record<"changed" | "loaded" | "elsewhere", Element[]>} */
  const { changed, loaded, elsewhere } = { changed: [], loaded: [], elsewhere: [] };
  for (const decision of others) {
    const { id, tool } = decision;
    if (tool.kind === "exported") loaded.push(cardOf(decision, whyUnregistered(decision, registration)));
    else if (report.changes[id]) changed.push(cardOf(decision, `Calls are refused: ${report.changes[id]}. ${REVIEW}`));
    else elsewhere.push(cardOf(decision, `It was found at ${tool.foundAt}`));
  }
  return [
    section("Changed since you decided", changed),
    here.length ? section("In this page", here) : nothingToReview(signals, report.measures),
    report.withheld > 0 &&
      element("p", { className: "aside" }, "What takes a password, or signs in or out, is left out."),
    section("Loaded from a file", loaded),
    section("Elsewhere on this site", elsewhere),
  ];
}

/** @returns {Decision} */
export function undecided(/** @type {Tool} */ tool) {
  return { id: crypto.randomUUID(), verdict: "undecided", tool };
}

/** @param {string} origin @param {string} id @param {Decision["verdict"] | "forgotten"} verdict @param {Tool} tool */
async function record(origin, id, verdict, tool) {
  let isTaken = false;
  await amend(origin, (decisions) => {
    const others = decisions.filter((each) => each.id !== id);
    isTaken = verdict === "approved" && others.some((each) => each.verdict === verdict && each.tool.name === tool.name);
    if (isTaken) return decisions;
    if (verdict === "forgotten") return others;
    const index = decisions.findIndex((each) => each.id === id);
    return index < 0 ? [...others, { id, verdict, tool }] : decisions.with(index, { id, verdict, tool });
  });
  show("alert", isTaken && `Another approved tool is called ${tool.name}. Edit this one's name, or forget the other.`);
  return !isTaken;
}

function whyUnregistered(/** @type {Decision} */ { verdict, tool }, /** @type {Registration} */ { names }) {
  if (verdict !== "approved" || names.includes(tool.name)) return "";
  return "It is not registered. If the page has a tool of this name, edit the name.";
}

function section(/** @type {string} */ title, /** @type {Element[]} */ cards) {
  const heading = element("h2", {}, title, element("span", { className: "count" }, String(cards.length)));
  return cards.length > 0 && element("section", {}, heading, ...cards);
}

function nothingToReview(/** @type {Signal[]} */ signals, /** @type {Report["measures"]} */ measures) {
  const missing = signals.filter(({ needs }) => !Object.entries(needs).some(([name, least]) => measures[name] >= least));
  const score = missing.reduce((left, { points }) => left - points, 100);
  return element(
    "section",
    { className: "card empty" },
    element("h2", {}, "Nothing here is worth reviewing"),
    element("p", {}, "No form or control is labelled well enough to become a tool."),
    element("p", { className: "readiness" }, "Readiness", ...gauge("Readiness", score, " of 100")),
    missing.length > 0 && element("h3", {}, "Missing signals"),
    element(
      "dl",
      { className: "facts" },
      ...missing.flatMap(({ name, when_missing }) => [element("dt", {}, name), element("dd", {}, when_missing)]),
    ),
  );
}
