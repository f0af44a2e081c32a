// The content script, in the extension's isolated world. It holds the decisions, and makes every call.

/** @import { Decision } from "../shared/types.js" */

import { fromPage, once, toPage } from "../shared/channel.js";
import { servePrompt } from "./asking.js";
import { Calls } from "./calls.js";
import { noteRequests } from "./calm.js";
import { Offers } from "./offers.js";
import { servePanel } from "./reviewing.js";

once(() => {
  const offers = new Offers();
  const calls = new Calls(decisions);

  /** Asked for anew before each use, since a page that slept has missed the news of a withdrawal. */
  async function decisions() {
    /** @type {Decision[]} */
    const current = (await chrome.runtime.sendMessage({ type: "decisions" })) ?? [];
    offers.follow(current);
    return current;
  }

  fromPage.listen((message) => {
    switch (message.type) {
      case "hello":
        return offers.reviewSoon();
      case "registered":
        return offers.noteRegistration(message);
      case "requests":
        return noteRequests(message.open);
      case "cancel":
        return calls.cancel(message.id);
      case "call": {
        const { script, id, name, input } = message;
        if (script !== offers.script) return;
        offers.keepDuring(calls.make(id, name, input).then((result) => toPage.send({ type: "result", id, result })));
      }
    }
  });

  chrome.runtime.onConnect.addListener((port) =>
    port.name === "panel" ? servePanel(port, decisions, offers) : servePrompt(port),
  );
  chrome.runtime.onMessage.addListener(({ type }) => void (type === "decided" && decisions()));
  navigation.addEventListener("currententrychange", () => offers.reviewSoon());
  window.addEventListener("resize", () => offers.reviewSoon()); // A narrow page folds controls away.
  window.addEventListener("pageshow", ({ persisted }) => persisted && decisions());
  document.addEventListener("prerenderingchange", decisions); // Until now it was not the top of its tab.
  decisions();
});
