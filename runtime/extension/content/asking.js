// Asking the person, in a window of the extension's own. The answer comes over a port, which no page can reach.

/** @import { Question } from "../shared/types.js" */

import { CallError } from "../../webmcp/page/errors.js";

const PATIENCE_MS = 120_000;

/**
 * Returns only on a yes.
 * @param {string} decision The id of the tool's approval, which the person may withdraw.
 * @param {Question} question
 * @param {AbortSignal} signal
 */
export async function ask(decision, question, signal) {
  signal.throwIfAborted();
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const { promise: answer, resolve } = Promise.withResolvers();
  signal.addEventListener("abort", () => resolve(false));
  setTimeout(resolve, PATIENCE_MS, false);

  const onConnect = (/** @type {chrome.runtime.Port} */ port) => {
    if (port.name !== ticket) return;
    port.onMessage.addListener(resolve);
    port.onDisconnect.addListener(() => resolve(false));
    port.postMessage(question);
    answer.then(() => port.disconnect());
  };
  chrome.runtime.onConnect.addListener(onConnect);
  try {
    await chrome.runtime.sendMessage({ type: "ask", ticket, decision });
    if ((await answer) === true) return;
  } finally {
    chrome.runtime.onConnect.removeListener(onConnect);
  }
  throw new CallError(
    "PERMISSION_DENIED",
    "The person did not confirm, so nothing was sent. Do not try again unasked.",
  );
}
