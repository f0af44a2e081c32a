// Asking the person, in a window of the extension's own. The answer comes over a port, which no page can reach.

/** @import { Question } from "../shared/types.js" */

import { CallError } from "../../webmcp/page/errors.js";

const PATIENCE_MS = 120_000;
const NOT_CONFIRMED = "The person did not confirm, so nothing was sent. Do not try again unasked.";
const TOO_OFTEN = "Several calls went unconfirmed, so the person is not asked for a minute. Nothing was sent.";

/** @type {Map<string, {question: Question, answer: PromiseWithResolvers<unknown>}>} By ticket. */
const open = new Map();

/**
 * Returns only on a yes.
 * @param {string} decision The id of the tool's approval, which the person may withdraw.
 * @param {Question} question
 * @param {AbortSignal} signal
 */
export async function ask(decision, question, signal) {
  signal.throwIfAborted();
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const answer = Promise.withResolvers();
  signal.addEventListener("abort", () => answer.resolve(false));
  setTimeout(answer.resolve, PATIENCE_MS, false);

  open.set(ticket, { question, answer });
  try {
    const isAsked = await chrome.runtime.sendMessage({ type: "ask", ticket, decision });
    if (!isAsked) throw new CallError("PERMISSION_DENIED", TOO_OFTEN);
    if ((await answer.promise) !== true) throw new CallError("PERMISSION_DENIED", NOT_CONFIRMED);
  } finally {
    open.delete(ticket);
  }
}

/** A prompt names its port by its ticket, and closes when the port does: at once, if its call was given up. */
export function servePrompt(/** @type {chrome.runtime.Port} */ port) {
  const asked = open.get(port.name);
  if (!asked) return port.disconnect();
  const { question, answer } = asked;
  port.onMessage.addListener(answer.resolve);
  port.onDisconnect.addListener(() => answer.resolve(false));
  port.postMessage(question);
  answer.promise.then(() => port.disconnect());
}
