// What a language model was told in a run, what it said, and what came of its calls.

import { code, folded, muted } from "../kit/display.js";
import { h } from "../kit/dom.js";
import { empty } from "../kit/states.js";
import { counted } from "../kit/words.js";

/** @import {SiteApi} from "../api.js" */
/** @typedef {{told: string, said: string, calls: {name: string, arguments: string}[], results: string[]}} Turn */
/** @typedef {{model: string, goal: string, tokens: number, ending: string, turns: Turn[]}} Consultation */

/**
 * @param {SiteApi} api
 * @param {number | null} run
 */
export async function dialogueOf(api, run) {
  if (!run) return empty("This event belongs to no run", "Choose one that does, to see that run's dialogue.");
  /** @type {{held: Consultation[], forgone: string}} */
  const { held, forgone } = await api.get("dialogue", { run });
  if (!held.length)
    return empty(`No model took part in run ${run}`, `${forgone} To use one, run the site again and tick that option.`);
  return held.map(({ model, goal, tokens, ending, turns }) => [
    h(
      "div",
      "title",
      h("h2", {}, model),
      muted(`${counted(turns.length, "turn")}, ${counted(tokens, "token")}. ${goal && `Goal: ${goal}`}`),
    ),
    h("ol", "stack", turns.map(turnOf)),
    ending && muted(ending),
  ]);
}

/**
 * @param {Turn} turn
 * @param {number} index
 */
function turnOf({ told, said, calls, results }, index) {
  return h(
    "li",
    "turn",
    h("h3", {}, `Turn ${index + 1}`),
    told && folded("It was told", code("what it was told", told)),
    said && h("p", "said", said),
    calls.map((call, at) =>
      folded(
        ["It called ", h("code", {}, call.name)],
        h("div", "stack", code("the call", call.arguments), results[at] && code("the answer", results[at])),
      ),
    ),
  );
}
