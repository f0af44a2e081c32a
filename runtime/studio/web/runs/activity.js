// How far a run has come, and what each actor is doing.

import { h } from "../kit/dom.js";
import { capitalised, counted, duration } from "../kit/words.js";

/** @import {ActiveRun, Actor, Run} from "../types.js" */

/** @type {Record<string, string>} */
const DUTIES = {
  crawler: "Fetches pages",
  inspector: "Reads what they show",
  prober: "Tries each input",
  modeller: "Names what it finds",
  generator: "Makes the tools",
  validator: "Tests them live",
};

/** @param {Run} run */
export function figures(run) {
  const counts = {
    Pages: run.pages,
    Requests: run.requests,
    "Tools passed": run.validated,
    Time: duration(run.seconds),
  };
  return h(
    "dl",
    "figures",
    Object.entries(counts).map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value.toLocaleString("en"))),
    ),
  );
}

/** @param {ActiveRun} run */
export function actors(run) {
  return h(
    "ol",
    { class: "actors", "aria-label": "Actors" },
    run.actors.map((each) => actor(each, run.status === "running")),
  );
}

/**
 * @param {Actor} actor
 * @param {boolean} isRunning
 */
function actor({ name, doing, done, is_settled }, isRunning) {
  const state = isRunning && doing.length ? "working" : is_settled ? "done" : isRunning ? "waiting" : "idle";
  const jobs = doing.map((job) => job.replace(/https?:\/\/[^/ ]+(?=\/)/g, ""));
  return h(
    "li",
    `card actor ${state}`,
    h("p", "name", capitalised(name), h("span", state === "working" ? "spinner" : "mark")),
    h("p", "muted", capitalised(state) + (done ? `, ${counted(done, "job")}${state === "done" ? "" : " done"}` : "")),
    h(
      "div",
      "jobs",
      state === "working"
        ? jobs.map((job) => h("p", { class: "mono", title: job }, job))
        : h("p", "muted", DUTIES[name]),
    ),
  );
}
