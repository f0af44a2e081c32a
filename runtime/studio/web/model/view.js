// What is known of the site, and how to hand it to an agent.

import { tabs } from "../kit/controls.js";
import { code, folded, muted, section, table } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { novelty } from "../kit/pace.js";
import { empty, load, notice } from "../kit/states.js";
import { bare, counted, pathOf, prose } from "../kit/words.js";
import { graphOf } from "./graph.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Site, View} from "../types.js" */
/** @import {Graph} from "./graph.js" */

/**
 * @typedef {object} Model
 * @property {string} purpose
 * @property {string[]} hypotheses
 * @property {Graph} graph
 * @property {{template: string, pages: number, examples: string[]}[]} templates
 * @property {{name: string, required: string[], summary: string}[]} candidates
 * @property {string | null} skill
 * @property {{title: string, text: string, file: string | null}[]} clients
 */

/**
 * @param {SiteApi} api
 * @returns {View}
 */
export function modelView(api) {
  const node = h("div", "page");
  const isNew = novelty();
  return {
    node,
    show(site) {
      if (!isNew([site.tools, site.run?.status, site.templates])) return;
      load(
        node,
        "Reading the site's model",
        () => api.get("model"),
        (model) => modelOf(api, site, model),
      );
    },
  };
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {Model} model
 */
function modelOf(api, site, { purpose, hypotheses, graph, templates, candidates, skill, clients }) {
  const none = empty("Nothing to connect yet", "The picture appears once a run has validated some tools.");
  return [
    h(
      "div",
      "title",
      h("h1", {}, h("bdi", {}, site.title || bare(site.url) || site.id)),
      muted([h("span", "mono", site.url), purpose && ` · ${purpose}`]),
    ),
    section("Entities, and what leads to what", graph.nodes.length ? graphOf(api, graph) : none),
    h(
      "div",
      "columns",
      section("Connect an MCP client", connecting(api, site, clients)),
      section(
        "URL templates",
        templates.length ? templateTable(templates) : muted("No page has been crawled. Run the site to find them."),
      ),
    ),
    section(
      "Skill",
      skill
        ? [
            muted(prose("It teaches an agent the site. `webmorph skill` writes it to a folder.")),
            code("the skill", skill),
          ]
        : muted("There is one as soon as a tool can be called."),
    ),
    candidates.length > 0 && section("Operations without a tool", candidateList(candidates)),
    hypotheses.length > 0 &&
      section(
        "A model's hypotheses, unproven",
        h(
          "ul",
          "bullets",
          hypotheses.map((text) => h("li", {}, text)),
        ),
      ),
  ];
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {Model["clients"]} clients
 */
function connecting(api, site, clients) {
  const panels = clients.map(({ title, text, file }) => [
    title,
    () =>
      h(
        "div",
        "stack",
        muted(file ? ["Merge this into ", h("code", {}, file)] : "Run this in a terminal."),
        code(`the settings for ${title}`, text),
      ),
  ]);
  const review = h("a", { class: "button", href: api.link("tools") }, "Review the tools");
  return [
    !site.tools.some((tool) => tool.is_published) &&
      notice("warn", "", "Nothing is published, so a client would see no tools.", review),
    tabs("Clients", Object.fromEntries(panels)).node,
  ];
}

/** @param {Model["templates"]} templates */
function templateTable(templates) {
  const rows = templates.map(({ template, pages, examples }) => [
    h("span", { class: "mono", title: examples.join("\n") }, pathOf(template)),
    pages,
  ]);
  return table("URL templates", ["Template", "Pages read"], rows);
}

/** @param {Model["candidates"]} candidates */
function candidateList(candidates) {
  const rows = candidates.map(({ name, required, summary }) => [h("span", "mono", name), required.join(", "), summary]);
  return [
    muted(prose("The site describes these too. `webmorph publish SITE NAME` makes a tool of one.")),
    folded(counted(candidates.length, "operation"), table("Operations", ["Name", "Requires", "Summary"], rows)),
  ];
}
