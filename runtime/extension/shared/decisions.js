// A person's decisions, by origin. Only the extension's own pages and its worker can reach this storage.

/** @import { Decision } from "./types.js" */

/** @returns {Promise<Decision[]>} */
export async function decisionsFor(/** @type {string} */ origin) {
  const { [origin]: decisions = [] } = await chrome.storage.local.get(origin);
  return /** @type {Decision[]} */ (decisions);
}

/** Under a lock, since two tabs of one origin may each have a panel. */
export function amend(/** @type {string} */ origin, /** @type {(decisions: Decision[]) => Decision[]} */ change) {
  return navigator.locks.request(origin, async () => {
    await chrome.storage.local.set({ [origin]: change(await decisionsFor(origin)) });
  });
}

/** The browser's word for whose message this is. Only a web page at the top of a tab has decisions. */
export function originOf(/** @type {chrome.runtime.MessageSender} */ { origin = "", frameId }) {
  return frameId === 0 && /^https?:\/\//.test(origin) ? origin : null;
}
