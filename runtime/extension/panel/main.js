// The side panel of one tab. It is the extension's own page, so no site can read, cover or click it.

/** @import { FromContent, FromPanel } from "../shared/types.js" */

import { decisionsFor, originOf } from "../shared/decisions.js";
import { inject } from "../shared/injection.js";
import { button, element, show } from "./elements.js";
import { lookChooser } from "./looks.js";
import { review } from "./review.js";
import { grantControl, hostStatus, siteControls } from "./site.js";

const OUT_OF_REACH =
  "WebMorph cannot see this page. Click its button in the toolbar. It works only on http and https pages.";

const tabId = Number(new URLSearchParams(location.search).get("tab"));
const signals = fetch("readiness.json").then((response) => response.json());
/** @type {chrome.runtime.Port | null} */
let page = null;

chrome.runtime.onMessage.addListener(
  (/** @type {FromContent | {type: "clicked", tabId: number}} */ message, sender) => {
    if (message.type === "clicked" && message.tabId === tabId && !sender.tab) start();
    if (message.type === "report" && sender.tab?.id === tabId) draw(message, originOf(sender));
  },
);
chrome.storage.local.onChanged.addListener(() => tell({ type: "scan" }));
// Under a grant the scripts are in the new page already. Without one, it is not entered until the person asks.
chrome.tabs.onUpdated.addListener((id, { status }) => id === tabId && status === "complete" && scan());

show("tools", button("Scan again", start));
show("looks", lookChooser());
start();

async function start() {
  try {
    await inject(tabId);
    scan();
  } catch {
    drawNotice(OUT_OF_REACH);
  }
}

function scan() {
  page ??= connect();
  tell({ type: "scan" });
}

function connect() {
  const port = chrome.tabs.connect(tabId, { name: "panel", frameId: 0 });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Reading it keeps "no receiver" out of the browser's list of errors.
    page = null;
    drawNotice("The tab has a new page. Scan again to bring its tools back.");
  });
  return port;
}

function tell(/** @type {FromPanel} */ message) {
  page?.postMessage(message);
}

/** @param {Extract<FromContent, {type: "report"}>} message @param {string | null} origin */
async function draw({ report, registration }, origin) {
  if (!origin) return drawNotice(OUT_OF_REACH);
  const point = (/** @type {number | null} */ index) => tell({ type: "point", index });
  const [decisions, granting] = await Promise.all([decisionsFor(origin), grantControl(origin)]);
  const cards = review({ origin, report, registration, decisions, signals: await signals, point });
  show("origin", origin);
  show("grant", granting);
  show("host", hostStatus(registration));
  keepingPlace(() => show("review", ...cards));
  show("site", ...siteControls(origin));
}

/** The person stays at their card, and an edit that is under way is not lost. */
function keepingPlace(/** @type {() => void} */ redraw) {
  const focused = document.activeElement;
  const edited = document.querySelectorAll("article:has(form)");
  redraw();
  const cards = [...document.querySelectorAll("article")];
  const twinOf = (/** @type {Element | null | undefined} */ old) =>
    cards.find((card) => card.ariaLabel === old?.ariaLabel);
  for (const old of edited) twinOf(old)?.replaceWith(old);
  const place = focused?.isConnected ? focused : twinOf(focused?.closest("article"));
  if (place instanceof HTMLElement) place.focus({ preventScroll: true });
}

function drawNotice(/** @type {string} */ text) {
  for (const id of ["origin", "grant", "host", "site", "alert"]) show(id);
  show("review", element("p", { className: "card empty" }, text));
}
