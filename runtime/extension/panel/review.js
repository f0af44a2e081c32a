// The body of the panel: a page's candidates, and the other decisions about its origin.

/** @import { Decision, Refusal, Registration, Report, Tool } from "../shared/types.js" */
/** @import { Card } from "./card.js" */

import { amend } from "../shared/decisions.js";
import { card, gauge } from "./card.js";
import { element, show } from "./elements.js";

/** @typedef {{name: string, points: number, needs: Record<string, number>, when_missing: string}} Signal */

/**
 * @typedef {object} Review
 * @property {string} origin
 * @property {Report} report
 * @property {Registration | null} registration
 * @property {Decision[]} decisions
 * @property {Signal[]} signals
 * @property {(index: number | null) => void} point
 */

/** @returns {import("./elements.js").Child[]} */
export function review(/** @type {Review} */ { origin, report, registration, decisions, signals, point }) {
  const cardOf = (/** @type {Decision} */ decision, /** @type {Card["point"]} */ point = undefined) =>
    card({
      origin,
      decision,
      point,
      remark: remarkOn(decision, report.absent[decision.id], registration),
      isKept: decisions.includes(decision),
      decide: (verdict, tool) => record(origin, decision.id, verdict, tool),
    });
  const here = report.candidates.map(({ tool, decision: id }, index) => {
    const decision = decisions.find((each) => each.id === id) ?? undecided(tool);
    return cardOf(decision, (isPointed) => point(isPointed ? index : null));
  });
  const others = decisions.filter(({ id }) => !report.candidates.some(({ decision }) => decision === id));
  const cardsOf = (/** @type {boolean} */ areLoaded) =>
    others.filter(({ tool }) => (tool.kind === "exported") === areLoaded).map((decision) => cardOf(decision));
  return [
    here.length ? section("In this page", here) : nothingToReview(signals, report.measures),
    report.withheld > 0 &&
      element("p", { className: "aside" }, "What takes a password, or signs in or out, is left out."),
    section("Loaded from a file", cardsOf(true)),
    section("Elsewhere on this site", cardsOf(false)),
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

/** @param {Decision} decision @param {Refusal | undefined} refusal @param {Registration | null} registration */
function remarkOn({ verdict, tool }, refusal, registration) {
  if (refusal?.error === "changed") return `Its control is not the same here: ${refusal.detail}.`;
  if (refusal && tool.kind !== "exported") return `Its control is not in this page. It was found at ${tool.foundAt}`;
  if (verdict !== "approved" || !registration || registration.names.includes(tool.name)) return "";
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
