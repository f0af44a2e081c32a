// Waiting for a page to show its answer. The inspector's watcher must be in the page's world before the page's own
// scripts, which an extension that comes on a click cannot be. So this goes by what a visitor would see, and by the
// requests that start during the call.

import { matches, read, walk } from "../../browser/page/dom.js";
import { everythingIn, isShown } from "./shown.js";

// All in milliseconds.
const TICK = 100;
const CALM = 600; // Longer than a search box usually waits for the next key.
const FIRST_CHANGE = 2500;
const LONGEST = 10_000;

const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
const SAYS_BUSY = /^\W*(?:\w+ing\b.{0,30}(?:\.{3}|…)|loading|searching|please wait)\W*$/i;
const SENT_BY_SCRIPTS = ["fetch", "xmlhttprequest"];

let hasOpenRequests = false;

/** As the page's world tells it. A lie can only make a call wait until its limit, or end as it would have anyway. */
export function noteRequests(/** @type {number} */ open) {
  hasOpenRequests = open > 0;
}

/** A page as it was before something was done to it. */
export class Before {
  /** @type {number | null} The status of a request to the page's own origin that failed during the wait. */
  failure = null;
  #page;
  #lines;
  #busy;

  constructor(/** @type {Document} */ page) {
    this.#page = page;
    this.#lines = everythingIn(page).lines;
    this.#busy = new Set(busyPartsOf(page));
  }

  /** Dialogs and announcements, where a repeated answer stays the same, and then the lines that are new. */
  appeared() {
    const { lines, notices } = everythingIn(this.#page);
    const known = new Set([...this.#lines, ...notices]);
    return [...notices, ...lines.filter((line) => !known.has(line))];
  }

  /** @returns {Promise<"changed" | "unchanged" | "busy">} Early, if the signal is aborted. */
  async calm(/** @type {AbortSignal} */ signal) {
    const [started, old] = [performance.now(), new Set(this.#lines)];
    let [lines, deadline] = [this.#lines, started + FIRST_CHANGE];
    /** @type {typeof window} */
    const view = read(this.#page, "defaultView");
    const responses = new view.PerformanceObserver((entries) => {
      deadline = Math.max(deadline, performance.now() + CALM); // A response may be about to be drawn.
      const failed = /** @type {PerformanceResourceTiming[]} */ (entries.getEntries()).find(isOwnFailure);
      this.failure ??= failed?.responseStatus ?? null;
    });
    responses.observe({ type: "resource" });
    while (performance.now() < Math.min(deadline, started + LONGEST)) {
      await pause(TICK);
      if (signal.aborted) break;
      const previous = lines;
      lines = everythingIn(this.#page).lines;
      const isBusy =
        lines.some((line) => !old.has(line) && saysBusy(line)) ||
        busyPartsOf(this.#page).some((part) => !this.#busy.has(part));
      if (isBusy || wordsOf(lines) !== wordsOf(previous)) deadline = performance.now() + CALM;
      if (hasOpenRequests) deadline = Math.max(deadline, performance.now() + CALM);
    }
    responses.disconnect();
    if (deadline > started + LONGEST) return "busy";
    return lines.join() === this.#lines.join() ? "unchanged" : "changed";
  }
}

export function saysBusy(/** @type {string} */ line) {
  return SAYS_BUSY.test(line);
}

export function pause(/** @type {number} */ milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function isOwnFailure(/** @type {PerformanceResourceTiming} */ { name, initiatorType, responseStatus }) {
  return responseStatus >= 400 && SENT_BY_SCRIPTS.includes(initiatorType) && name.startsWith(`${location.origin}/`);
}

function busyPartsOf(/** @type {Document} */ page) {
  return [...walk(page, isShown)].filter((node) => isShown(node) && matches(node, BUSY));
}

/** Without digits, or a clock would never let the page rest. */
function wordsOf(/** @type {string[]} */ lines) {
  return lines.join().replace(/\d/g, "");
}
