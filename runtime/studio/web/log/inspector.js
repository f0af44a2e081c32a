// The chosen event: what it says and rests on, how the site then stood, and its run's dialogue with a model.

import { tabs } from "../kit/controls.js";
import { badge, code, muted, section } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { merged } from "../kit/pace.js";
import { empty, load, loading, trouble } from "../kit/states.js";
import { counted, when } from "../kit/words.js";
import { actors, figures } from "../runs/activity.js";
import { evidenceOf } from "../tools/evidence.js";
import { dialogueOf } from "./dialogue.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Line, Moment} from "../types.js" */
/** @typedef {{line: Line, job: string | null, event: string, causes: Line[], effects: Line[], has_page: boolean}} Entry */

/**
 * @param {SiteApi} api
 * @param {(position: number) => void} choose
 */
export function inspector(api, choose) {
  const body = h("div", "stack loose", loading("Reading the event"));
  let position = -1;
  /** @type {Record<string, () => Promise<Child>>} */
  const drawers = {
    Event: async () => entryOf(api, await api.get("entry", { position }), choose),
    "As it stood": async () => momentOf(await api.get("moment", { position })),
    Dialogue: async () => dialogueOf(api, (await api.get("entry", { position })).line.run),
  };
  const panels = tabs(
    "About the event",
    Object.fromEntries(Object.keys(drawers).map((name) => [name, () => body])),
    undefined,
    () => position < 0 || refresh(),
  );

  // A slider that is dragged asks for the next position only when the last has been answered.
  const refresh = merged(async () => {
    if (!position) return fill(body, empty("The log is empty", "Events appear here once a run has begun."));
    fill(body, await drawers[panels.chosen()]().catch((error) => trouble(error, refresh)));
  });

  /** @param {number} to */
  function show(to) {
    if (to === position) return;
    position = to;
    refresh();
  }
  return { node: h("section", { class: "card inspector", "aria-label": "The chosen event" }, panels.node), show };
}

/**
 * @param {SiteApi} api
 * @param {Entry} entry
 * @param {(position: number) => void} choose
 */
function entryOf(api, { line, job, event, causes, effects, has_page }, choose) {
  /** @type {(other: Line) => HTMLElement} */
  const link = ({ position, actor, type, gist }) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "related", click: () => choose(position) },
        h("span", "mono", `#${position} ${type}`),
        h("span", "muted", gist || `by the ${actor}`),
      ),
    );
  const facts = [`#${line.position}`, `by the ${line.actor}`, line.run && `run ${line.run}`, when(line.time)];
  const page = () =>
    load(
      h("div"),
      "Reading the page",
      () => api.get("page", { position: line.position }),
      (found) => evidenceOf([found]).node,
    );
  return [
    h(
      "div",
      "title",
      h("h2", "mono", line.type),
      h(
        "ul",
        "facts",
        facts.map((fact) => fact && h("li", {}, fact)),
      ),
      job && muted(`Job: ${job}`),
    ),
    section(
      "Because of",
      causes.length ? h("ul", {}, causes.map(link)) : muted("The log names no cause."),
    ),
    effects.length > 0 && section("Led to", h("ul", {}, effects.map(link))),
    has_page && page(),
    code("the event", event),
  ];
}

/** @param {Moment} moment */
function momentOf({ position, run, tools, gaps, entities, capabilities, templates }) {
  const known = {
    Entities: entities.join(", "),
    Capabilities: capabilities.join(", "),
    Templates: templates,
    Gaps: gaps.map(({ kind }) => kind).join(", "),
  };
  const pairs = Object.entries(known).map(([name, value]) => [
    h("dt", {}, name),
    h("dd", value ? {} : "muted", value || "none"),
  ]);
  return [
    h("h2", "row", `At #${position}`, run && badge(run.status, `run ${run.run} ${run.status}`)),
    run && figures(run),
    section(
      counted(tools.length, "tool"),
      tools.length > 0 &&
        h(
          "ul",
          "ledger",
          tools.map(({ name, status }) => h("li", {}, h("span", "mono", name), badge(status))),
        ),
    ),
    section("The site's model", h("dl", "pairs", pairs)),
    run && actors(run),
  ];
}
