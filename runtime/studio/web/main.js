// Chooses what to show from the address: #/, or #/SITE/SECTION/PLACE.

import { enter, get, Unadmitted } from "./api.js";
import { byId, fill } from "./kit/dom.js";
import { keysButton, listenForKeys } from "./kit/keys.js";
import { empty, trouble } from "./kit/states.js";
import { themeButton } from "./kit/theme.js";
import { openSite } from "./sites/shell.js";
import { showSites } from "./sites/home.js";

/** @type {{id: string, visit: AbortController, go?: (section: string, place: string) => void} | undefined} */
let current;

function route() {
  const [id = "", section = "tools", place = ""] = location.hash.split("/").slice(1).map(decoded);
  if (current?.id !== id) {
    current?.visit.abort();
    const visit = new AbortController();
    fill(byId("place"));
    current = { id, visit, go: id ? openSite(id, visit.signal) : void showSites(visit.signal) };
  }
  current.go?.(section, place);
  scrollTo(0, 0);
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function start() {
  current?.visit.abort();
  current = undefined;
  try {
    await enter();
    await get("/sites");
    route();
  } catch (error) {
    const advice =
      "Open the newest link that `webmorph studio` printed in your terminal. Each link works once, and a new one " +
      "is printed when it has been used.";
    fill(byId("place"));
    fill(
      byId("main"),
      error instanceof Unadmitted ? empty("This browser has not been let in", advice) : trouble(error, start),
    );
  }
}

fill(byId("aids"), keysButton(), themeButton());
listenForKeys();
addEventListener("hashchange", () => (current && !location.hash.startsWith("#enter=") ? route() : start()));
await start();
