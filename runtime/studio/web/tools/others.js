// What has no tool: the gaps, and actions that were only seen.

import { button } from "../kit/controls.js";
import { badge, muted, section } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { empty, notice } from "../kit/states.js";
import { prose } from "../kit/words.js";
import { runAgainButton } from "../sites/start.js";
import { inputTable } from "./schemas.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Action, Site} from "../types.js" */

/**
 * @param {SiteApi} api
 * @param {Site} site
 */
export function gapsOf(api, { gaps, run, doing, is_held }) {
  if (!gaps.length) return empty("No gaps", "Everything that the run saw has a tool. Choose one from the list.");
  const items = gaps.map(({ kind, subject, reason }) =>
    h("li", "card gap", badge("", kind.replaceAll("_", " ")), h("h2", {}, subject), muted(prose(reason))),
  );
  const again = run && !doing && !is_held && runAgainButton(api, run.settings);
  return [
    h("div", "title readable", h("h1", {}, "Gaps"), again, muted("What the site offers and no tool covers, and why.")),
    h("ul", "stack readable", items),
  ];
}

/**
 * @param {SiteApi} api
 * @param {Action} action
 */
export function foundAction(api, { name, risk, schema, evidence, pages = [] }) {
  const prepare = button("Make its tool", () => api.change("prepare", { name }), "primary");
  const advice = "To review it, make its tool. A browser then finds its controls, and nothing is filled in or sent.";
  return [
    h("div", "title", h("h1", {}, h("span", "mono", name), badge("found"), badge(risk))),
    notice("info", "This writes to the site, and has never been touched.", advice, prepare),
    section(
      "Why it is taken to write",
      h(
        "ul",
        "bullets",
        evidence.map((clue) => h("li", {}, clue)),
      ),
    ),
    section("Inputs", inputTable(schema)),
    section(
      "Seen on",
      h(
        "ul",
        "bullets mono",
        pages.map((url) => h("li", {}, url)),
      ),
    ),
  ];
}
