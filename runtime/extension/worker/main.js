// The service worker. The browser stops it at will, so it remembers nothing.

/** @import { Asker, FromContent } from "../shared/types.js" */

import { decisionsFor, originOf } from "../shared/decisions.js";
import { followGrants } from "../shared/injection.js";
import { claimPrompt } from "../shared/pestering.js";

const PROMPT_SIZE = { width: 460, height: 600 };

// A content script shares a process with its page, so it gets its own origin's decisions and can write none.
chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });

chrome.action.onClicked.addListener(({ id: tabId }) => {
  if (tabId === undefined) return;
  // Nothing is awaited first: a panel opens only while the click is being handled.
  chrome.sidePanel.setOptions({ tabId, path: `panel.html?tab=${tabId}` });
  chrome.sidePanel.open({ tabId });
  chrome.runtime.sendMessage({ type: "clicked", tabId }).catch(nobodyListens);
});

chrome.runtime.onMessage.addListener((/** @type {FromContent} */ message, sender, reply) => {
  const origin = originOf(sender);
  const { tab, documentId } = sender;
  if (!origin || tab?.id === undefined || !documentId) return false;
  switch (message.type) {
    case "decisions":
      decisionsFor(origin).then(reply);
      return true;
    case "ask":
      openPrompt({ origin, tabId: tab.id, documentId, ticket: message.ticket, decision: message.decision }).then(reply);
      return true;
    default:
      return false; // It is for the panel.
  }
});

// The extension cannot see which tabs are of the origin, so each is only told to ask again.
chrome.storage.local.onChanged.addListener(async () => {
  for (const { id } of await chrome.tabs.query({})) {
    if (id !== undefined) chrome.tabs.sendMessage(id, { type: "decided" }).catch(nobodyListens);
  }
});

chrome.runtime.onInstalled.addListener(followGrants);
chrome.runtime.onStartup.addListener(followGrants);
chrome.permissions.onAdded.addListener(followGrants);
chrome.permissions.onRemoved.addListener(followGrants);

/** @returns {Promise<boolean>} False if the origin has asked too often. */
async function openPrompt(/** @type {Asker} */ asker) {
  if (!(await claimPrompt(asker.origin))) return false;
  const url = `prompt.html?${new URLSearchParams({ asker: JSON.stringify(asker) })}`;
  await chrome.windows.create({ url, type: "popup", ...PROMPT_SIZE });
  return true;
}

function nobodyListens() {}
