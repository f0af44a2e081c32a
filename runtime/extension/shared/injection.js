// Putting the two scripts in a page: now, under `activeTab`, or on every load of an origin that a person has granted.

/** @type {{file: string, world: "MAIN" | "ISOLATED"}[]} */
const SCRIPTS = [
  { file: "page.js", world: "MAIN" },
  { file: "content.js", world: "ISOLATED" },
];

/** Rejects where the extension may not run. */
export async function inject(/** @type {number} */ tabId) {
  await Promise.all(
    SCRIPTS.map(({ file, world }) => chrome.scripting.executeScript({ target: { tabId }, files: [file], world })),
  );
}

/** The port is spelled out, because a pattern without one matches every port. */
export function permissionFor(/** @type {string} */ origin) {
  const { protocol, hostname, port } = new URL(origin);
  return { origins: [`${protocol}//${hostname}:${port || (protocol === "https:" ? 443 : 80)}/*`] };
}

/** The browser's list of grants is the only record of them, so one that is withdrawn in its settings ends here too. */
export function followGrants() {
  return navigator.locks.request("grants", async () => {
    const { origins: matches = [] } = await chrome.permissions.getAll();
    await chrome.scripting.unregisterContentScripts();
    if (!matches.length) return;
    await chrome.scripting.registerContentScripts(
      SCRIPTS.map(({ file, world }) => ({ id: file, js: [file], world, matches, runAt: "document_end" })),
    );
  });
}
