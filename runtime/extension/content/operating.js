// One call of a control's tool: check, ask, check again, fill, submit and read.

/** @import { Target } from "../../browser/page/types.js" */
/** @import { ControlTool, Sending } from "../shared/types.js" */
/** @import { Destination } from "./departure.js" */
/** @import { Outcome } from "./outcomes.js" */

import { act } from "../../browser/page/act.js";
import { descriptionOf, nameOf } from "../../browser/page/aria.js";
import { objections } from "../../browser/page/commit.js";
import { matches } from "../../browser/page/dom.js";
import { findTarget } from "../../browser/page/locate.js";
import { CallError } from "../../webmcp/page/errors.js";
import { Before, pause } from "./calm.js";
import { findTool } from "./controls.js";
import { Departures } from "./departure.js";
import { readInPlace } from "./fetching.js";
import { fill, heldBy, planFor } from "./fields.js";
import { shown, submitted } from "./outcomes.js";
import { orRefuse } from "./refusals.js";
import { differences, sendingOf } from "./sending.js";
import { keepAnswerHere } from "./windows.js";

/** @typedef {(sending: Sending, isRepeated: boolean) => Promise<void>} Confirm Returns only on a yes. */

const REDRAW_MS = 30;
const WAS_SUBMITTED = "It was submitted, so read the page before calling again.";

/**
 * @param {ControlTool} tool
 * @param {Record<string, unknown>} input It fits the tool's schema.
 * @param {Confirm} confirm
 * @param {AbortSignal} signal Aborted when the call is over.
 * @returns {Promise<Outcome>}
 */
export async function operate(tool, input, confirm, signal) {
  const found = orRefuse(findTool(tool));
  const plan = planFor(tool, found.fields, input);
  const reads = tool.risk === "read";
  // Before anything is filled in, because a page may save a field as it changes.
  const agreed = reads ? null : await agree(() => sendingOf(tool, orRefuse(findTool(tool)), plan), confirm, false);

  const before = new Before(document);
  const departures = new Departures(found.control.ownerDocument, signal);
  const submission = submissionOf(tool);
  keepAnswerHere(found.control, signal);
  if (submission) {
    await fill(plan);
    await pause(REDRAW_MS);
    checkValidity(submission.target);
    const sending = () => sendingOf(tool, orRefuse(findTool(tool)));
    if (agreed && differences(agreed, sending()).length) await agree(sending, confirm, true);
  }

  signal.throwIfAborted();
  const departure = departures.next((url) => reads && new URL(url).origin === location.origin);
  if (submission) orRefuse((await act(submission, findTarget)) ?? {});
  else await fill(plan);
  const ending = await Promise.race([departure, before.calm(signal)]);
  if (typeof ending !== "string") {
    return ending === departures.held ? follow(ending, signal) : submitted(withoutSecrets(ending.url, agreed));
  }
  checkComplaints(found.fields, reads);
  if (before.failure && ending === "unchanged") {
    const message = `The page's request failed with status ${before.failure}, and it showed no change.`;
    throw new CallError("RUNTIME_ERROR", `${message} ${reads ? "Try again later." : WAS_SUBMITTED}`);
  }
  return shown(before.appeared(), ending, before.failure);
}

/** A form that uses GET puts all that it sends in the address. */
function withoutSecrets(/** @type {string} */ address, /** @type {Sending | null} */ sending) {
  const url = new URL(address);
  for (const [name, value] of sending?.others ?? []) if (value === null) url.searchParams.delete(name);
  return url.href;
}

/** What sends the values. A menu on its own has nothing: choosing is sending. */
function submissionOf(/** @type {ControlTool} */ { button, inputs }) {
  if (button) return /** @type {const} */ ({ type: "click", target: button });
  const box = inputs.find(({ type }) => !["select", "radio", "checkbox"].includes(type));
  return box && /** @type {const} */ ({ type: "press", target: box.target });
}

/** The page runs on while the person thinks. @param {() => Sending} look @param {Confirm} confirm */
async function agree(look, confirm, /** @type {boolean} */ isRepeated) {
  const sending = look();
  await confirm(sending, isRepeated);
  const changed = differences(sending, look());
  if (!changed.length) return sending;
  const message = `While the person was asked, the page changed ${changed.join(", ")}. Nothing was sent. Call again.`;
  throw new CallError("SITE_CHANGED", message);
}

function checkValidity(/** @type {Target} */ target) {
  const { objections: said } = orRefuse(objections({ target, fields: [] }));
  if (said.length) throw new CallError("INPUT_INVALID", `The page does not accept this. ${said.join(" ")}`);
}

/** A page that validates in its own scripts marks what it refuses. One that has emptied its form may mark that too. */
function checkComplaints(/** @type {Element[]} */ fields, /** @type {boolean} */ reads) {
  const refused = fields.filter(
    (field) => field.isConnected && matches(field, "[aria-invalid=true]") && heldBy(field)[0],
  );
  const said = refused.map((field) => `${nameOf(field)}: ${descriptionOf(field) || "not valid"}`);
  const advice = reads ? "" : ` ${WAS_SUBMITTED}`;
  if (said.length) throw new CallError("INPUT_INVALID", `The page marks fields as wrong. ${said.join("; ")}${advice}`);
}

async function follow(/** @type {Destination} */ destination, /** @type {AbortSignal} */ signal) {
  const outcome = await readInPlace(destination, signal);
  if (outcome) return outcome;
  setTimeout(() => location.assign(destination.url)); // After the answer has left.
  return submitted(destination.url);
}
