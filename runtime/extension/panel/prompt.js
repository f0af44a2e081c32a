// The question before a call that does not only read. It is a window of the extension's own, like the panel.

/** @import { Asker, Decision, Question } from "../shared/types.js" */

import { amend } from "../shared/decisions.js";
import { noteConfirmed } from "../shared/pestering.js";
import { button, element, riskBadge, show } from "./elements.js";
import { wearLook } from "./looks.js";

// A page chooses when this window opens, and could aim it at a click that the person is about to make.
const ARMING_MS = 700;
/** @type {Record<string, string>} */
const WARNINGS = {
  sensitive: "This may concern money or your account.",
  destructive: "This may remove something for good.",
};

/** @type {Asker} From the worker, which has the browser's word for it. */
const asker = JSON.parse(new URLSearchParams(location.search).get("asker") ?? "");
const caller = chrome.tabs.connect(asker.tabId, { name: asker.ticket, documentId: asker.documentId });

wearLook();
show("origin", asker.origin);
caller.onMessage.addListener(draw);
// It has been answered, or the call was given up, or its page is gone.
caller.onDisconnect.addListener(() => window.close());

function draw(/** @type {Question} */ { name, description, risk, sending, isRepeated }) {
  const { page, button: pressed, request, receiver, inputs, others } = sending;
  /** @type {[string, string][]} */
  const where = [
    ["Page", page],
    ["Button", pressed],
    ["Request", request],
  ];
  show(
    "question",
    element(
      "div",
      { className: "card" },
      element("div", { className: "heading" }, element("h2", {}, `Run ${name}?`), riskBadge(risk)),
      element("p", { className: "description" }, description),
      element("p", { className: "aside" }, "An agent, or the page itself, asks for this. Nothing has been sent."),
      risk in WARNINGS && element("p", { className: `remark ${risk}` }, WARNINGS[risk]),
      receiver !== asker.origin && element("p", { className: "remark" }, `It goes to another site: ${receiver}`),
      isRepeated && element("p", { className: "remark" }, "The page changed the values as they were filled in."),
    ),
    part("Values", inputs),
    part("The form also sends", others),
    element("section", { className: "card" }, element("h3", {}, "Where"), pairs(where.filter(([, value]) => value))),
  );
  const decline = button("Do not send", () => caller.postMessage(false));
  const send = armed(button("Send", confirm, `primary ${risk}`));
  show("answers", send, decline, button("Reject this tool", reject, "quiet"));
  decline.focus();
}

function part(/** @type {string} */ title, /** @type {[string, string | null][]} */ values) {
  return values.length > 0 && element("section", { className: "card values" }, element("h3", {}, title), pairs(values));
}

function pairs(/** @type {[string, string | null][]} */ values) {
  const rows = values.flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, value || element("i", {}, value === null ? "a secret, not shown" : "empty")),
  ]);
  return element("dl", { className: "facts exact" }, ...rows);
}

/** It works only once the window has been in front for a moment. */
function armed(/** @type {HTMLButtonElement} */ send) {
  let timer = 0;
  const rearm = () => {
    send.disabled = true;
    clearTimeout(timer);
    if (document.hasFocus()) timer = setTimeout(() => (send.disabled = false), ARMING_MS);
  };
  for (const type of ["focus", "blur"]) window.addEventListener(type, rearm);
  rearm();
  return send;
}

async function confirm() {
  await noteConfirmed(asker.origin);
  caller.postMessage(true);
}

/** The way out from a page that asks again and again. */
async function reject() {
  /** @returns {Decision} */
  const judged = (/** @type {Decision} */ each) =>
    each.id === asker.decision ? { ...each, verdict: "rejected" } : each;
  await amend(asker.origin, (decisions) => decisions.map(judged));
  caller.postMessage(false);
}
