// What changed between two runs.

import { field, options } from "../kit/controls.js";
import { badge, folded, muted } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { novelty } from "../kit/pace.js";
import { load, notice } from "../kit/states.js";
import { when } from "../kit/words.js";
import { changeTable } from "../tools/program.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Change, Run} from "../types.js" */
/** @typedef {{name: string, kind: string, breaks: boolean, changes: Change[], note: string}} ToolChange */

/** @param {SiteApi} api */
export function comparer(api) {
  const [node, outcome] = [h("div", "stack"), h("div", "stack")];
  const [before, after] = [h("select", { change: compare }), h("select", { change: compare })];
  const isNew = novelty();

  function compare() {
    load(outcome, "Comparing", () => api.get("comparison", { before: before.value, after: after.value }), differences);
  }

  /** @param {Run[]} runs Newest first. */
  function show(runs) {
    const studies = runs.filter((run) => run.status === "finished" && !run.upkeep);
    if (!isNew(studies.map((run) => run.run))) return;
    if (studies.length < 2)
      return fill(node, muted("That takes two finished studies. Run the site again to see what has changed."));
    for (const choice of [before, after])
      fill(choice, options(studies.map((run) => [run.run, `Run ${run.run}, ${when(run.started)}`])));
    before.selectedIndex = 1;
    fill(node, h("div", "row", field("From", before), field("To", after)), outcome);
    compare();
  }
  return { node, show };
}

/** @param {{breaks: boolean, website: Change[] | null, tools: ToolChange[]}} comparison */
function differences({ breaks, website, tools }) {
  if (!tools.length && !website?.length)
    return notice("good", "No change.", "Both runs found the same site and made the same tools.");
  return [
    breaks
      ? notice("warn", "This would break callers.", "What is served changes only when you publish it.")
      : notice("good", "", "Nothing here would break a caller."),
    h(
      "ul",
      "card differences",
      tools.map(({ name, kind, breaks, changes, note }) => {
        const title = [h("span", "mono", name), badge(kind), breaks && badge("breaks callers")];
        return difference(name, title, changes, note && `It failed validation: ${note}`);
      }),
      website?.length ? difference("the site", "The site's model", website) : null,
    ),
  ];
}

/**
 * One line, which opens to the changes themselves.
 * @param {string} subject
 * @param {Child} title
 * @param {Change[]} changes
 * @param {string} [note]
 */
function difference(subject, title, changes, note) {
  const parts = [...Map.groupBy(changes, ({ part }) => part)].map(([part, some]) => `${part} ${some.length}`);
  const line = h("span", "line-up", title, h("span", "muted", note || parts.join(" · ")));
  return h("li", {}, changes.length ? folded(line, changeTable(`Changes to ${subject}`, changes)) : line);
}
