// One tool. When the log moves on, what the person has typed and tried stays.

import { tabs } from "../kit/controls.js";
import { badge } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { merged, novelty } from "../kit/pace.js";
import { loading, trouble } from "../kit/states.js";
import { duration, prose, when } from "../kit/words.js";
import { decisions, news } from "./decisions.js";
import { programOf } from "./program.js";
import { checksOf, historyOf, originOf } from "./record.js";
import { schemasOf } from "./schemas.js";
import { trialOf } from "./trial.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Site, Tool} from "../types.js" */

let lastTab = "Try"; // A reviewer who steps through the tools is comparing the same thing.

/**
 * @param {SiteApi} api
 * @param {string} name
 */
export function toolPane(api, name) {
  const [head, body] = [h("div", "stack", loading("Reading the tool")), h("div")];
  /** @type {Site} */
  let site;
  /** @type {Tool} */
  let tool;
  /** @type {ReturnType<typeof tabs> | undefined} */
  let panels;
  /** @type {HTMLElement | undefined} */
  let trial;
  const [isNewHead, isNewBody, isNewTrial] = [novelty(), novelty(), novelty()];

  function drawBody() {
    if (isNewTrial([tool.version, tool.is_callable, tool.revalidation])) trial = undefined;
    else if (panels?.chosen() === "Try") return;
    const drawers = {
      Try: () => (trial ??= trialOf(api, tool)),
      Checks: () => checksOf(tool),
      Program: () => programOf(tool),
      Schemas: () => schemasOf(tool),
      History: () => [historyOf(api, tool), originOf(api, tool)],
    };
    if (panels) return panels.choose(panels.chosen());
    panels = tabs("About the tool", drawers, lastTab, (tab) => (lastTab = tab));
    fill(body, panels.node);
  }

  const refresh = merged(async () => {
    try {
      tool = await api.get("tool", { name });
    } catch (error) {
      if (isNewHead(String(error))) fill(head, trouble(error, refresh));
      return;
    }
    const isBusy = Boolean(site.doing || site.is_held);
    if (isNewHead([tool, isBusy])) fill(head, heading(api, tool, isBusy), news(api, tool, isBusy));
    if (isNewBody(tool)) drawBody();
  });

  /** @param {Site} latest */
  function show(latest) {
    site = latest;
    refresh();
  }
  return { name, node: h("article", "stack", head, body), show };
}

/**
 * @param {SiteApi} api
 * @param {Tool} tool
 * @param {boolean} isBusy
 */
function heading(api, tool, isBusy) {
  const checks = (tool.revalidation?.checks ?? tool.checks).filter((check) => check.outcome !== "inapplicable");
  const facts = [
    checks.length > 0 &&
      `${checks.filter((check) => check.outcome === "passed").length} of ${checks.length} checks passed`,
    tool.seconds && `slowest call ${duration(tool.seconds)}`,
    tool.transport === "http" ? "plain HTTP" : "in a browser",
    tool.fallback_of && `fallback of ${tool.fallback_of}`,
    `from ${tool.origin}`,
    tool.revalidation && `${tool.revalidation.finding} when revalidated ${when(tool.revalidation.time)}`,
  ];
  return h(
    "div",
    "title",
    h("h1", {}, h("span", "mono", tool.name), badge(tool.status), tool.effect !== "read" && badge(tool.effect)),
    h("div", "row", decisions(api, tool, isBusy)),
    h("p", "description", prose(tool.description)),
    tool.preconditions?.map((need) => h("p", "description", `Needs: ${need}`)),
    h(
      "ul",
      "facts",
      facts.map((fact) => fact && h("li", {}, fact)),
    ),
  );
}
