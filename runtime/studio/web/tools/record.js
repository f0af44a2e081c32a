// A tool's record: its checks, its history, and what it was concluded from.

import { badge, folded, muted, section, table } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { empty, load } from "../kit/states.js";
import { counted, duration, prose, when } from "../kit/words.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Check, Reason, Tool} from "../types.js" */

const ORDER = ["failed", "passed", "inapplicable"];

/** @param {Check[]} checks */
export function checkTable(checks) {
  const ordered = checks.toSorted((one, other) => ORDER.indexOf(one.outcome) - ORDER.indexOf(other.outcome));
  const rows = ordered.map(({ name, outcome, note }) => [badge(outcome), h("span", "mono whole", name), prose(note)]);
  return table("Checks", ["Verdict", "Check", "What was seen"], rows);
}

/** @param {Tool} tool */
export function checksOf({ checks, revalidation, origin }) {
  if (!checks.length)
    return empty(
      "Not validated yet",
      "Its checks appear here when its run gets to it. If that has stopped, resume it.",
    );
  if (!revalidation) return checkTable(checks);
  return [
    section(["Latest revalidation ", badge(revalidation.finding)], checkTable(revalidation.checks)),
    section(`Validation in ${origin}`, checkTable(checks)),
  ];
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
export function historyOf(api, { history, stability, name }) {
  const slowest = Math.max(...history.map(({ seconds }) => seconds ?? 0));
  const rows = history.map(({ line, seconds }) => [
    h("a", { class: "whole", href: api.link("log", line.position) }, when(line.time)),
    h("span", `mono whole ${line.is_trouble ? "bad" : ""}`, line.type),
    line.gist === name ? "" : line.gist,
    line.run ?? "",
    seconds
      ? h("span", "latency", h("meter", { max: slowest, value: seconds, "aria-hidden": true }), duration(seconds))
      : "",
  ]);
  const summary =
    stability.revalidations > 0 &&
    muted(`It has passed ${stability.passed} of ${counted(stability.revalidations, "revalidation")}.`);
  return section(
    "What has happened to it",
    summary,
    table("History", ["When", "Event", "Note", "Run", "Slowest call"], rows),
  );
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 */
export function originOf(api, { name }) {
  /** @type {(reason: Reason) => HTMLElement} */
  const item = ({ position, actor, summary, observations, because }) => {
    const seen = observations.map(({ question, outcome, url }) => [question, outcome, h("span", "mono", url)]);
    return h(
      "li",
      {},
      h("p", {}, `The ${actor} ${summary} `, h("a", { href: api.link("log", position) }, `#${position}`)),
      seen.length > 0 &&
        folded(counted(seen.length, "observation"), table("Observations", ["Asked", "Seen", "Request"], seen)),
      because.length > 0 && h("ul", {}, because.map(item)),
    );
  };
  return section(
    "Why it exists",
    load(
      h("div"),
      "Walking back",
      () => api.get("reasons", { name }),
      (reason) => h("ul", "tree", item(reason)),
    ),
  );
}
