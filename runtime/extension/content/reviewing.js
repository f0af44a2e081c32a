// The content script's side of the panel: scanning, marking and reporting, for as long as the panel is open.

/** @import { Decision, FromPanel, Report } from "../shared/types.js" */
/** @import { Offers } from "./offers.js" */

import { Survey } from "../../browser/page/survey.js";
import { claimName } from "../../browser/page/text.js";
import { findCandidates, findTool } from "./controls.js";
import { highlight, pointAt } from "./highlights.js";
import { measurePage } from "./readiness.js";

/** @param {chrome.runtime.Port} port @param {() => Promise<Decision[]>} decisions @param {Offers} offers */
export function servePanel(port, decisions, offers) {
  let isOpen = true;
  const close = () => {
    isOpen = false;
    highlight([]);
  };
  port.onDisconnect.addListener(close);
  window.addEventListener("pagehide", close); // A page that is kept for the Back button loses the port untold.
  port.onMessage.addListener(async (/** @type {FromPanel} */ message) => {
    if (message.type === "point") return pointAt(message.index);
    const decided = await decisions();
    await offers.registered();
    const found = await findCandidates(offers.registration.names);
    const report = await reportOn(found, decided);
    if (!isOpen) return;
    highlight(found.candidates);
    // Not over the port: only a message that starts here has the browser's word for its origin.
    await chrome.runtime.sendMessage({ type: "report", report, registration: offers.registration });
  });
}

/** @param {Awaited<ReturnType<typeof findCandidates>>} found @param {Decision[]} decisions @returns {Promise<Report>} */
async function reportOn({ candidates, withheld }, decisions) {
  const survey = new Survey();
  /** @type {Report["changes"]} */
  const changes = {};
  /** @type {Map<Element, string>} */
  const decided = new Map();
  for (const { id, tool } of decisions) {
    if (tool.kind === "exported") continue;
    const found = findTool(tool, survey);
    if (!("error" in found)) decided.set(found.control, id);
    else if (found.error === "changed" && tool.foundAt === location.pathname) changes[id] = found.detail;
  }
  // Another page of the origin may have given its own control the same name.
  const approved = decisions.filter(({ verdict }) => verdict === "approved").map(({ tool }) => tool.name);
  const taken = new Set([...approved, ...candidates.map(({ tool }) => tool.name)]);
  for (const { tool, control } of candidates) {
    if (!decided.has(control) && approved.includes(tool.name)) tool.name = claimName(tool.name, taken);
  }
  return {
    candidates: candidates.map(({ tool, control }) => ({ tool, decision: decided.get(control) ?? null })),
    changes,
    withheld,
    measures: candidates.length ? {} : await measurePage(),
  };
}
