// Which approved tools this page has, kept up to date as it draws and as it navigates without loading.

/** @import { Decision, Offer, Registration, Tool } from "../shared/types.js" */

import { read, walk } from "../../browser/page/dom.js";
import { Survey } from "../../browser/page/survey.js";
import { toPage } from "../shared/channel.js";
import { findTool } from "./controls.js";

const REVIEW_DELAY_MS = 300;
const CHANGES = { subtree: true, childList: true, attributeFilter: ["class", "hidden", "open", "style"] };

export class Offers {
  /** Tells this content script from one that an earlier version of the extension left in the page. */
  script = String(Math.random());
  /** @type {Registration | null} As the page's world tells it, so it is fit only to be shown. */
  registration = null;
  /** @type {Decision[]} */
  #approved = [];
  /** @type {Map<string, string>} By a decision's id, the path at which its control was last as approved. */
  #lastSeen = new Map();
  #observer = new MutationObserver(() => this.reviewSoon());
  #timer = 0;
  #calls = 0;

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

  noteRegistration(/** @type {Registration} */ { host, names }) {
    this.registration = { host, names };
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
    toPage.send({ type: "offers", script: this.script, offers: here.map(({ tool }) => offerOf(tool)) });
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
function offerOf(/** @type {Tool} */ { name, description, schema, risk }) {
  const annotations = { readOnlyHint: risk === "read", consequentialHint: risk !== "read", untrustedContentHint: true };
  return { name, description, inputSchema: schema, annotations };
}
