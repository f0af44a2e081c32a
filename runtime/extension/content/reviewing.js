// The content script's side of the panel: scanning, marking and reporting, for as long as the panel is open.

/** @import { Decision, FromPanel, Report } from "../shared/types.js" */
/** @import { Offers } from "./offers.js" */

import { Survey } from "../../browser/page/survey.js";
import { pause } from "./calm.js";
import { findCandidates, findTool } from "./controls.js";
import { highlight, pointAt } from "./highlights.js";
import { measurePage } from "./readiness.js";

const REGISTERING_MS = 50;

/** @param {chrome.runtime.Port} port @param {() => Promise<Decision[]>} decisions @param {Offers} offers */
export function serve(port, decisions, offers) {
  let isOpen = true;
  const close = () => {
    isOpen = false;
    highlight([]);
  };
  port.onDisconnect.addListener(close);
  window.addEventListener("pagehide", close); // A page that is kept for the Back button loses the port untold.
  port.onMessage.addListener(async (/** @type {FromPanel} */ message) => {
    if (message.type === "point") return pointAt(message.index);
    const [decided, found] = await Promise.all([decisions(), findCandidates()]);
    const report = await reportOn(found, decided);
    await pause(REGISTERING_MS);
    if (!isOpen) return;
    highlight(found.candidates);
    // Not over the port: only a message that starts here has the browser's word for its origin.
    await chrome.runtime.sendMessage({ type: "report", report, registration: offers.registration });
  });
}

/** @param {Awaited<ReturnType<typeof findCandidates>>} found @param {Decision[]} decisions @returns {Promise<Report>} */
async function reportOn({ candidates, withheld }, decisions) {
  const survey = new Survey();
  /** @type {Report["absent"]} */
  const absent = {};
  /** @type {Map<Element, string>} */
  const decided = new Map();
  for (const { id, tool } of decisions) {
    if (tool.kind === "exported") continue;
    const found = findTool(tool, survey);
    if ("error" in found) absent[id] = found;
    else decided.set(found.control, id);
  }
  return {
    candidates: candidates.map(({ tool, control }) => ({ tool, decision: decided.get(control) ?? null })),
    absent,
    withheld,
    measures: candidates.length ? {} : await measurePage(),
  };
}
