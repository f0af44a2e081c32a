// The list of a site's tools, actions and gaps, beside the one that is chosen.

import { button } from "../kit/controls.js";
import { badge, toneOf } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { empty, toast } from "../kit/states.js";
import { counted, duration } from "../kit/words.js";
import { foundAction, gapsOf } from "./others.js";
import { toolPane } from "./tool.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Row, Site, View} from "../types.js" */

const GAPS = "-gaps"; // No tool's name begins so.

/**
 * @param {SiteApi} api
 * @returns {View}
 */
export function toolsView(api) {
  const list = h("nav", { class: "list", "aria-label": "Tools", "data-steps": "open" });
  const detail = h("div", "detail");
  const node = h(
    "div",
    "workbench",
    list,
    h("div", "beside", h("a", { class: "back", href: api.link("tools") }, "All tools"), detail),
  );
  /** @type {ReturnType<typeof toolPane> | undefined} */
  let pane;

  /** @type {View["show"]} */
  function show(site, place) {
    const chosen = place || site.tools[0]?.name || (site.gaps.length ? GAPS : "");
    node.classList.toggle("has-choice", Boolean(place));
    fill(list, entries(api, site, chosen));
    if (site.tools.some((tool) => tool.name === chosen)) {
      if (pane?.name !== chosen) fill(detail, (pane = toolPane(api, chosen)).node);
      return pane?.show(site);
    }
    pane = undefined;
    const action = site.actions.find(({ name }) => name === chosen);
    fill(detail, chosen === GAPS ? gapsOf(api, site) : action ? foundAction(api, action) : missing(api, chosen));
  }
  return { node, show };
}

/**
 * @param {SiteApi} api
 * @param {string} name
 */
function missing(api, name) {
  if (name) return empty(`There is no tool ${name}`, "It may have been renamed. Choose one from the list.");
  return empty(
    "No tools yet",
    "They appear here as a run makes them.",
    h("a", { class: "button primary", href: api.link("runs") }, "See the run"),
  );
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {string} chosen
 */
function entries(api, site, chosen) {
  /** @type {(name: string, label: Child, status: string, note: string) => HTMLElement} */
  const entry = (name, label, status, note) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: api.link("tools", name), "aria-current": name === chosen ? "true" : null },
        h("span", `dot ${toneOf(status)}`),
        h("span", "name", label),
        h("span", "note", note),
      ),
    );
  /** @type {(heading: string, items: HTMLElement[], ...more: Child[]) => Child} */
  const group = (heading, items, ...more) =>
    items.length > 0 && h("div", "group", h("h2", {}, heading), h("ul", {}, items), ...more);
  const reading = site.tools.filter((tool) => tool.effect === "read");
  const kinds = [...new Set(site.gaps.map((gap) => gap.kind.replaceAll("_", " ")))].join(", ");
  return h(
    "div",
    {},
    group(
      "Tools, best first",
      reading.map((tool) => entry(tool.name, tool.name, tool.status, noteOf(tool))),
      h("div", "stack", forAll(api, site, reading)),
    ),
    group(
      "Actions",
      site.actions.map(({ name, status, risk }) => entry(name, name, status, `${status} · ${risk}`)),
    ),
    group(
      "Not covered",
      site.gaps.length ? [entry(GAPS, h("span", "words", counted(site.gaps.length, "gap")), "", kinds)] : [],
    ),
    !site.tools.length && h("p", "muted", "No tools. ", site.run && badge(site.run.status, `run ${site.run.status}`)),
  );
}

/** @param {Row} tool */
function noteOf({ status, update, fallback_of, seconds }) {
  const latency = seconds && status !== "degraded" && duration(seconds);
  const more = update ? `new ${update}` : fallback_of ? `fallback of ${fallback_of}` : latency;
  return more ? `${status} · ${more}` : status;
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {Row[]} tools
 */
function forAll(api, site, tools) {
  async function publish() {
    const { length } = await api.change("publish-best");
    if (length) toast(`Published ${counted(length, "tool")}. A server that is running has them at once.`);
    else toast("Only the best tools are published together. Publish each of the others from its own page.", "bad");
  }
  const isIdle = !site.doing && !site.is_held;
  return [
    tools.some((tool) => tool.status === "validated" || tool.update === "program") &&
      button("Publish those that passed", publish),
    isIdle && tools.some((tool) => tool.is_published) && button("Revalidate all", () => api.change("revalidate")),
    isIdle &&
      tools.some((tool) => tool.status === "degraded" && tool.update !== "program") &&
      button("Repair all", () => api.change("repair")),
  ];
}
