// The run at hand as it goes, and those before it.

import { button } from "../kit/controls.js";
import { badge, muted, section, table } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { empty, loading, notice } from "../kit/states.js";
import { bare, counted, duration, pathOf, when } from "../kit/words.js";
import { runAgainButton } from "../sites/start.js";
import { actors, figures } from "./activity.js";
import { comparer } from "./comparison.js";

/** @import {SiteApi} from "../api.js" */
/** @import {ActiveRun, Run, Site, View} from "../types.js" */

/**
 * @param {SiteApi} api
 * @returns {View}
 */
export function runsView(api) {
  const [live, earlier, comparison] = [h("div", "stack loose"), h("div"), comparer(api)];
  return {
    node: h("div", "page", live, earlier, section("Compare two runs", comparison.node)),
    show(site) {
      fill(live, site.run ? current(api, site, site.run) : unstarted(site));
      fill(earlier, site.runs.length > 0 && section("All runs", runTable(api, site.runs)));
      comparison.show(site.runs);
    },
  };
}

/** @param {Site} site */
function unstarted(site) {
  if (site.doing) return loading("Starting the run");
  return empty(
    "This site has no run",
    "Start one from its address.",
    h("a", { class: "button primary", href: "#/" }, "Study a site"),
  );
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {ActiveRun} run
 */
function current(api, site, run) {
  const tools = site.tools.filter((tool) => (run.upkeep ? tool.is_published : tool.run === run.run));
  const toolRows = tools.map((tool) =>
    h(
      "li",
      {},
      h("a", { class: "mono", href: api.link("tools", tool.name) }, tool.name),
      h("span", "row", tool.update && badge("changed", `new ${tool.update}`), badge(tool.status)),
    ),
  );
  const pageRows = run.recent.map(({ status, url }) =>
    h("li", {}, h("span", { class: "mono", title: url }, pathOf(url)), h("span", "muted mono", status)),
  );
  const isRunning = run.status === "running";
  return [
    h(
      "div",
      "title",
      h("h1", {}, `Run ${run.run}`, badge(run.status)),
      h("div", "row", controls(api, site, run)),
      muted(`${run.upkeep ? "Upkeep" : "Study"} of ${bare(run.settings.url)}, begun ${when(run.started)}`),
    ),
    advice(site, run),
    figures(run),
    actors(run),
    h(
      "div",
      "columns",
      section(
        "Tools",
        tools.length
          ? h("ul", "card ledger", toolRows)
          : muted(isRunning ? "Each appears here as it is validated." : "It has made none."),
      ),
      section(
        "Latest pages",
        pageRows.length ? h("ul", "card ledger", pageRows) : muted(isRunning ? "None yet." : "It has crawled none."),
      ),
    ),
  ];
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {Run} run
 */
function controls(api, site, run) {
  if (site.doing) return [button("Stop", () => api.change("stop"))];
  if (site.is_held) return [];
  const isOver = ["finished", "failed"].includes(run.status);
  return [
    runAgainButton(api, run.settings, isOver && !site.tools.length ? "primary" : ""),
    !isOver && button("Resume", () => api.change("resume"), "primary"),
    isOver && site.tools.length > 0 && h("a", { class: "button primary", href: api.link("tools") }, "Review the tools"),
  ];
}

/**
 * @param {Site} site
 * @param {Run} run
 */
function advice(site, run) {
  if (run.failure) return notice("bad", run.failure.code, run.failure.message);
  if (run.status === "running")
    return !site.doing && notice("info", "", "Another process is running this. Stop it there, with Ctrl-C.");
  if (run.status !== "finished")
    return notice("warn", "Stopped, and nothing is lost.", "Resume goes on from where it was.");
  if (run.validated || run.upkeep) return null;
  return notice(
    "warn",
    "No tool passed validation.",
    `See the ${counted(site.gaps.length, "gap")} under Tools, or start from a page that has a list or a search.`,
  );
}

/**
 * @param {SiteApi} api
 * @param {Run[]} runs
 */
function runTable(api, runs) {
  const rows = runs.map((run) => [
    h("a", { href: api.link("log", `run-${run.run}`) }, `Run ${run.run}`),
    run.upkeep ? "upkeep" : run.imported_from ? "import" : "study",
    badge(run.status),
    when(run.started),
    duration(run.seconds),
    run.requests,
    run.validated,
  ]);
  return table("Runs", ["Run", "Kind", "Status", "Begun", "Took", "Requests", "Tools passed"], rows);
}
