// A page can open prompts, and withdraw each before the person can reject its tool. So an origin gets only a few
// that end without a yes. They are counted outside the page, which could otherwise start afresh by reloading.

const MOST_UNCONFIRMED = 3;
const PERIOD_MS = 60_000;

/** Counts a prompt, unless the origin has had too many. @returns {Promise<boolean>} Whether it may open. */
export function claimPrompt(/** @type {string} */ origin) {
  return navigator.locks.request("prompts", async () => {
    const { [origin]: times = [] } = await chrome.storage.session.get(origin);
    const recent = /** @type {number[]} */ (times).filter((time) => Date.now() - time < PERIOD_MS);
    if (recent.length >= MOST_UNCONFIRMED) return false;
    await chrome.storage.session.set({ [origin]: [...recent, Date.now()] });
    return true;
  });
}

export function noteConfirmed(/** @type {string} */ origin) {
  return navigator.locks.request("prompts", () => chrome.storage.session.remove(origin));
}
