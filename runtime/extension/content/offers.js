// Which approved tools this page has, kept up to date as it draws and as it navigates without loading.

/** @import { Decision, Offer, Registration, Tool } from "../shared/types.js" */

import { read, walk } from "../../browser/page/dom.js";
import { Survey } from "../../browser/page/survey.js";
import { toPage } from "../shared/channel.js";
import { pause } from "./calm.js";
import { findTool } from "./controls.js";

const REVIEW_DELAY_MS = 300;
const PATIENCE_MS = 1000;
const CHANGES = { subtree: true, childList: true, attributeFilter: ["class", "hidden", "open", "style"] };

export class Offers {
  /** Tells this content script from one that an earlier version of the extension left in the page. */
  script = String(Math.random());
  /** @type {Registration} As the page's world tells it, so nothing is allowed or refused by it. */
  registration = { host: "none", names: [] };
  /** @type {Decision[]} */
  #approved = [];
  /** @type {Map<string, string>} By a decision's id, the path at which its control was last as approved. */
  #lastSeen = new Map();
  #observer = new MutationObserver(() => this.reviewSoon());
  #timer = 0;
  #calls = 0;
  #round = 0;
  #registeredRound = 0;
  /** @type {PromiseWithResolvers<void>} */
  #registering = Promise.withResolvers();

  /** @param {Decision[]} decisions */
  follow(decisions) {
    this.#approved = decisions.filter(({ verdict }) => verdict === "approved");
    this.review();
  }

  /** A tool stays until its calls have been answered, even if they took its control away. @param {Promise<void>} call */
  async keepDuring(call) {
    this.#calls += 1;
    await call;
    this.#calls -= 1;
    this.reviewSoon();
  }

  noteRegistration(/** @type {Registration & {round: number}} */ { round, host, names }) {
    this.registration = { host, names };
    if (round !== this.#round) return;
    this.#registering.resolve();
    this.#registering = Promise.withResolvers();
    this.#registeredRound = round;
  }

  /** Waits for the page's world to catch up with the offers, but not for long: it need never answer. */
  async registered() {
    if (this.#registeredRound !== this.#round) await Promise.race([this.#registering.promise, pause(PATIENCE_MS)]);
  }

  reviewSoon() {
    this.#timer ||= setTimeout(() => this.review(), REVIEW_DELAY_MS);
  }

  review() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#calls || !chrome.runtime?.id) return; // Without an id, the extension has been reloaded or removed.
    this.#observer.disconnect();
    const here = this.#approved.length ? this.#watchedAndPresent() : [];
    const offers = here.map(({ tool }) => offerOf(tool));
    toPage.send({ type: "offers", script: this.script, round: ++this.#round, offers });
  }

  #watchedAndPresent() {
    this.#observer.observe(document, CHANGES);
    for (const node of walk(document, () => true)) {
      const inner = read(node, "shadowRoot") ?? read(node, "contentDocument");
      if (inner) this.#observer.observe(inner, CHANGES);
    }
    const survey = new Survey();
    return this.#approved.filter((decision) => this.#isHere(decision, survey));
  }

  /** A changed control keeps its tool, so that a call says what changed. In another page it is another control. */
  #isHere(/** @type {Decision} */ { id, tool }, /** @type {Survey} */ survey) {
    if (tool.kind === "exported") return true;
    const found = findTool(tool, survey);
    if (!("error" in found)) this.#lastSeen.set(id, location.pathname);
    else if (found.error !== "changed") return false;
    return [tool.foundAt, this.#lastSeen.get(id)].includes(location.pathname);
  }
}

/** @returns {Offer} */
function offerOf(/** @type {Tool} */ tool) {
  const { name, schema, risk } = tool;
  const annotations = { readOnlyHint: risk === "read", consequentialHint: risk !== "read", untrustedContentHint: true };
  return { name, description: descriptionOf(tool), inputSchema: schema, annotations };
}

/** A label such as "Search" tells an agent neither where it acts nor what will happen. No edit makes this untrue. */
function descriptionOf(/** @type {Tool} */ { kind, description, risk }) {
  const said = description.replace(/[\s:]*$/, "").replace(/[\p{L}\p{N}]$/u, "$&.");
  if (risk !== "read") return `${said} The person confirms each call.`;
  return kind === "exported" ? description : `${said} Returns what ${location.host} then shows.`;
}
