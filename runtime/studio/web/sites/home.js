// Every site in the store, with the health of its tools.

import { get, SiteApi } from "../api.js";
import { badge, muted, section, toneOf } from "../kit/display.js";
import { byId, fill, h } from "../kit/dom.js";
import { merged, novelty, poll, unpressed } from "../kit/pace.js";
import { empty, loading, trouble } from "../kit/states.js";
import { bare, counted, when } from "../kit/words.js";
import { startForm } from "./start.js";

/** @import {Card, Row} from "../types.js" */
/** @typedef {{total: number, fitting: number, cards: Card[]}} Found */

const MANY = 8;

/** @param {AbortSignal} signal */
export function showSites(signal) {
  document.title = "WebMorph Studio";
  const find = h("input", { type: "search", placeholder: "Find a site", "aria-label": "Find a site", hidden: true });
  const list = h("div", "stack", loading("Looking for sites"));
  const lead = "WebMorph reads it, makes tools, and proves each against the live site. You decide which are served.";
  fill(
    byId("main"),
    h(
      "div",
      "page narrow",
      h("div", "hero", h("h1", {}, "Study a site"), muted(lead), startForm()),
      section("Sites", find, list),
    ),
  );

  const isNew = novelty();
  const refresh = merged(async () => {
    try {
      /** @type {Found} */
      const found = await get("/sites", { words: find.value });
      await unpressed();
      find.hidden = found.total < MANY;
      if (isNew(found)) fill(list, cardsOf(found));
    } catch (error) {
      if (isNew(String(error))) fill(list, trouble(error, refresh));
    }
  });
  find.addEventListener("input", refresh);
  poll(refresh, () => false, signal);
}

/** @param {Found} found */
function cardsOf({ total, fitting, cards }) {
  if (!total) return empty("No sites yet", "Give an address above. A page with a list or a search is a good start.");
  if (!fitting) return empty("No site has that in its address", "Try fewer letters.");
  return [
    h(
      "ul",
      { class: "cards", "data-steps": "focus" },
      cards.map((each) => h("li", {}, card(each))),
    ),
    fitting > cards.length &&
      muted(`And ${counted(fitting - cards.length, "other")}. Type part of an address to find one.`),
  ];
}

/** @param {Card} site */
function card({ id, run, tools, failure }) {
  const session = run?.settings.session ? `, as ${run.settings.session}` : "";
  return h(
    "a",
    { class: "card site", href: new SiteApi(id).link(tools.length && run?.status !== "running" ? "tools" : "runs") },
    h("span", "name", run ? bare(run.settings.url) + session : id),
    run && run.status !== "finished" && badge(run.status),
    h(
      "span",
      "muted facts",
      failure || run?.failure?.message || (run ? `Run ${run.run}, ${when(run.started)}` : "No run yet"),
    ),
    health(tools),
  );
}

/** @param {Row[]} tools */
function health(tools) {
  const groups = Map.groupBy(tools, (tool) => tool.status);
  const cells = tools
    .slice(0, 30)
    .map((tool) => h("span", { class: `cell ${toneOf(tool.status)}`, title: `${tool.name}: ${tool.status}` }));
  const words = [...groups].map(([status, some]) => `${some.length} ${status}`).join(", ");
  return h(
    "span",
    "health",
    h("span", { class: "cells", "aria-hidden": true }, cells),
    h("span", "muted", words || counted(0, "tool")),
  );
}
