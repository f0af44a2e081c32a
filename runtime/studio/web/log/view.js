// The log: a timeline, the events that match the filters, and the one that is chosen.

import { checkbox, field, options } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { merged, novelty } from "../kit/pace.js";
import { trouble } from "../kit/states.js";
import { inspector } from "./inspector.js";
import { lineList } from "./lines.js";
import { timeline } from "./timeline.js";

/** @import {SiteApi} from "../api.js" */
/** @import {View} from "../types.js" */

/**
 * Its places are a position, or `run-N`.
 * @param {SiteApi} api
 * @returns {View}
 */
export function logView(api) {
  const [run, actor, type] = [h("select"), h("select"), h("select")];
  const words = h("input", { type: "search", placeholder: "an address, a tool…", "aria-keyshortcuts": "/" });
  const jobs = h("input", { type: "checkbox" });
  const filters = () => ({
    run: run.value || 0,
    actor: actor.value,
    type: type.value,
    words: words.value,
    jobs: jobs.checked,
  });
  const failure = h("div");
  /** @type {(error: unknown) => void} */
  const fail = (error) => fill(failure, trouble(error, refresh));
  const [lanes, chosen] = [timeline((to) => choose(to, true)), inspector(api, (to) => choose(to, true))];
  const lines = lineList(
    (query) => api.get("lines", { ...filters(), ...query }),
    (to) => choose(to, false),
    fail,
  );
  const isNewPlace = novelty();
  let [position, isFollowing] = [0, true];

  /**
   * @param {number} to
   * @param {boolean} reveals Whether the list must be brought to it.
   */
  function choose(to, reveals) {
    [position, isFollowing] = [to, to >= lanes.last()];
    lanes.show(to);
    chosen.show(to);
    lines.show(to, reveals);
  }

  const refresh = merged(async () => {
    try {
      const found = await api.get("lanes", filters());
      fill(failure);
      lanes.draw(found);
      offer(
        actor,
        "All actors",
        found.lanes.map((/** @type {{actor: string}} */ lane) => [lane.actor]),
      );
      offer(
        type,
        "All types",
        Object.entries(found.types).map(([name, count]) => [name, `${name} (${count})`]),
      );
      lines.forget();
      choose(isFollowing ? found.last : Math.max(found.first, Math.min(position, found.last)), true);
    } catch (error) {
      fail(error);
    }
  });

  const fields = [
    field("Find", words),
    field("Run", run),
    field("Actor", actor),
    field("Type", type),
    checkbox("Jobs' starts and ends", jobs),
  ];
  const bar = h("div", { class: "filters", role: "search", input: refresh }, fields);
  return {
    node: h(
      "div",
      "log",
      h("h1", "unseen", "The log"),
      bar,
      failure,
      lanes.node,
      h("div", "log-panes", lines.node, chosen.node),
    ),
    show(site, place) {
      offer(
        run,
        "All runs",
        site.runs.map((each) => [each.run, `Run ${each.run}${each.upkeep ? ", upkeep" : ""}`]),
      );
      if (isNewPlace(place)) {
        run.value = place.startsWith("run-") ? place.slice(4) : "";
        [position, isFollowing] = [Number(place) || 0, !Number(place)];
      }
      refresh();
    },
  };
}

/**
 * Gives a menu new options, and keeps its choice.
 * @param {HTMLSelectElement} menu
 * @param {string} all
 * @param {(string | number)[][]} pairs
 */
function offer(menu, all, pairs) {
  if (menu === document.activeElement && menu.options.length > 1) return; // It may be open.
  const { value } = menu;
  fill(
    menu,
    options([["", all], ...pairs, ...(!value || pairs.some(([each]) => String(each) === value) ? [] : [[value]])]),
  );
  menu.value = value;
}
