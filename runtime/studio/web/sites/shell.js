// What surrounds each section of a site, and keeps it up with the log.

import { get, SiteApi } from "../api.js";
import { byId, fill, h } from "../kit/dom.js";
import { merged, novelty, poll, unpressed } from "../kit/pace.js";
import { loading, messageOf, notice } from "../kit/states.js";
import { bare, capitalised } from "../kit/words.js";
import { logView } from "../log/view.js";
import { modelView } from "../model/view.js";
import { runsView } from "../runs/view.js";
import { toolsView } from "../tools/view.js";

/** @import {Site, View} from "../types.js" */

/** @type {Map<string, (api: SiteApi) => View>} */
const SECTIONS = new Map(Object.entries({ tools: toolsView, runs: runsView, site: modelView, log: logView }));

/**
 * @param {string} id
 * @param {AbortSignal} signal Aborts when the person leaves the site.
 * @returns {(section: string, place: string) => void} Goes to a place within the site.
 */
export function openSite(id, signal) {
  const api = new SiteApi(id);
  const [alerts, content] = [h("div", "alerts"), h("div", "content", loading("Reading the site's log"))];
  fill(byId("main"), alerts, content);
  const isNew = novelty();
  let [section, place] = ["", ""];
  /** @type {Site | undefined} */
  let site;
  /** @type {View | undefined} */
  let view;

  function draw() {
    if (!site) return;
    document.title = `${capitalised(section)} · ${bare(site.url) || id} · WebMorph Studio`;
    fill(byId("place"), heading(api, site, section));
    if (!view) fill(content, (view = (SECTIONS.get(section) ?? toolsView)(api)).node);
    view.show(site, place);
  }

  api.refresh = merged(async () => {
    try {
      site = await get(api.path);
    } catch (error) {
      if (site) content.classList.add("stale");
      else fill(content);
      const way = h("a", { class: "button", href: "#/" }, "All sites");
      if (isNew(String(error))) fill(alerts, notice("bad", "", messageOf(error), !site && way));
      return;
    }
    await unpressed();
    content.classList.remove("stale");
    if (signal.aborted || !isNew(site)) return;
    fill(alerts, site?.failure && notice("bad", "The run broke off.", site.failure));
    draw();
  });
  poll(api.refresh, () => Boolean(site?.doing || site?.is_held), signal);

  return (toSection, toPlace) => {
    const known = SECTIONS.has(toSection) ? toSection : "tools";
    if (known !== section) view = undefined;
    [section, place] = [known, toPlace];
    draw();
  };
}

/**
 * @param {SiteApi} api
 * @param {Site} site
 * @param {string} current
 */
function heading(api, site, current) {
  const links = [...SECTIONS.keys()].map((name, index) =>
    h(
      "a",
      { href: api.link(name), "aria-current": name === current ? "page" : null, "aria-keyshortcuts": index + 1 },
      capitalised(name),
    ),
  );
  const doing = site.doing || (site.is_held && "running");
  return [
    h("span", { class: "site-name", title: site.url }, h("bdi", {}, site.title || bare(site.url) || site.id)),
    h("nav", { "aria-label": "Sections of the site" }, links),
    doing && h("a", { class: "busy", href: api.link("runs") }, h("span", "spinner"), capitalised(doing)),
  ];
}
