/**
 * Tells when a page has stopped working. It is installed in every frame before the page's own scripts.
 *
 * A page is busy while its DOM changes or a short timer is due. What only repeats itself is no work: a carousel changes
 * the same nodes again and again, and a poll's timer fires again and again without the page growing.
 */

import { snapshot } from "./snapshot.js";

/** @typedef {{selector: string, phrases: string[]}} Wait */

// All in milliseconds.
const TICK = 10;
const CALM = 100;
const CALM_WHEN_DRAWN = 40;
const CALM_WHEN_EMPTY = 750; // What was promised has not come, and may be on its way by means that we cannot see.
const SHORT_TIMER = 1200;
const SHORT_TIMER_WHEN_DRAWN = 250;
const LONGEST_REPLY = 1500; // Of a socket, and of the browser when the page leaves.
const LONGEST_WORK = 4000; // Of a worker, which may first have to build an index.
const LONGEST_WATCH = 4000;
const REPEATS = 2;

const WATCHER = Symbol.for("webmorph.watcher");
const CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };
const now = performance.now.bind(performance);
const plainTimeout = window.setTimeout.bind(window);

/** Whether the DOM is changing in ways that it has not changed before. */
class Changes {
  last = now();
  growth = 0; // How often it has grown.
  #seen = new WeakMap();
  #observer = new MutationObserver((records) => this.#note(records));

  constructor() {
    const observer = this.#observer;
    observer.observe(document, CHANGES);
    after(Element.prototype, "attachShadow", (_, /** @type {ShadowRoot} */ root) => observer.observe(root, CHANGES));
  }

  begin() {
    this.#seen = new WeakMap();
    this.last = now();
  }

  flush() {
    this.#note(this.#observer.takeRecords());
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const node of new Set(records.map((record) => record.target))) {
      const { size = 0, repeats = 0 } = this.#seen.get(node) ?? {};
      const current = /** @type {Partial<Element>} */ (node).childElementCount ?? 0;
      const hasGrown = current > size && records.some((record) => record.addedNodes.length);
      this.#seen.set(node, { size: Math.max(size, current), repeats: hasGrown ? 0 : repeats + 1 });
      if (hasGrown) this.growth += 1;
      if (hasGrown || repeats < REPEATS) this.last = now();
    }
  }
}

/** The page's timers. Those of one delay are taken for one activity, because a chain of them leaves no other trace. */
class Timers {
  #pending = new Map(); // From id to delay.
  #idleRuns = new Map(); // From delay to the time that its timers have taken since one made the page grow.
  #drawing = new Set(); // The delays whose last timer did.

  /** @param {Changes} changes */
  constructor(changes) {
    for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
      const start = window[name].bind(window);
      /** @param {TimerHandler} callback @param {number} [wanted] @param {unknown[]} rest */
      window[name] = (callback, wanted, ...rest) => {
        if (typeof callback !== "function") return start(callback, wanted, ...rest);
        const delay = Number(wanted) || 0;
        const id = start(() => {
          if (name === "setTimeout") this.#pending.delete(id);
          const before = changes.growth;
          try {
            callback.apply(window, rest);
          } finally {
            // By the next task, a framework has drawn what the callback told it to.
            plainTimeout(() => this.#noteRun(delay, changes.growth > before));
          }
        }, wanted);
        this.#pending.set(id, delay);
        return id;
      };
    }
    for (const name of ["clearTimeout", "clearInterval"]) after(window, name, (_, __, id) => this.#pending.delete(id));
  }

  begin() {
    this.#idleRuns.clear();
  }

  /** @param {number} longest */
  areDue(longest) {
    return [...this.#pending.values()].some((delay) => {
      const runs = this.#idleRuns.get(delay) ?? 0;
      const isRepeating = runs >= (delay > SHORT_TIMER / 2 ? 1 : REPEATS) && runs * Math.max(delay, TICK) >= CALM;
      return !isRepeating && delay <= (this.#drawing.has(delay) ? SHORT_TIMER : longest);
    });
  }

  #noteRun(/** @type {number} */ delay, /** @type {boolean} */ hasGrown) {
    this.#idleRuns.set(delay, hasGrown ? 0 : (this.#idleRuns.get(delay) ?? 0) + 1);
    if (hasGrown) this.#drawing.add(delay);
    else this.#drawing.delete(delay);
  }
}

/** Messages to workers and sockets that have had no answer yet, and a navigation that has not yet been sent. */
class Replies {
  #awaited = new Map(); // With the time at which we give up.

  /** @param {Changes} changes */
  constructor(changes) {
    const expect = (/** @type {number} */ patience) => (/** @type {EventTarget} */ party) => {
      if (!this.#awaited.has(party)) this.#awaited.set(party, now() + patience);
      party.addEventListener("message", () => this.#awaited.delete(party) && changes.flush(), { once: true });
    };
    after(Worker.prototype, "postMessage", expect(LONGEST_WORK));
    after(WebSocket.prototype, "send", expect(LONGEST_REPLY));
    window.navigation?.addEventListener("navigate", (event) => {
      if (!event.destination.sameDocument) this.#awaited.set(window, now() + LONGEST_REPLY);
    });
    for (const end of ["navigatesuccess", "navigateerror"]) {
      window.navigation?.addEventListener(end, () => this.#awaited.delete(window));
    }
  }

  begin() {
    this.#awaited.clear();
  }

  areDue() {
    return [...this.#awaited.values()].some((deadline) => now() < deadline);
  }
}

/**
 * Has `listener` told of each call of a method: on what, with what result, and with which arguments.
 * @template {object} Owner
 * @template Result
 * @param {Owner} owner
 * @param {string} method
 * @param {(self: Owner, result: Result, ...given: unknown[]) => void} listener
 */
function after(owner, method, listener) {
  const methods = /** @type {Record<string, (this: Owner, ...given: unknown[]) => Result>} */ (owner);
  const original = methods[method];
  methods[method] = function (...given) {
    const result = original.apply(this, given);
    listener(this, result, ...given);
    return result;
  };
}

/** @param {Wait} wait */
function isShown({ selector, phrases }) {
  const escaped = (/** @type {string} */ phrase) =>
    phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s*");
  const says = (/** @type {string} */ phrase, /** @type {string} */ text) =>
    new RegExp(phrase.split("{n}").map(escaped).join("[\\d.,]+"), "i").test(text);
  try {
    if (selector && document.querySelector(selector)) return true;
    if (phrases.some((phrase) => says(phrase, document.body.innerText))) return true;
    // The selector was made for a snapshot, in which shadow roots and frames lie open.
    const flat = new DOMParser().parseFromString(snapshot(Infinity), "text/html");
    for (const hidden of flat.querySelectorAll("[hidden]")) hidden.replaceChildren();
    return Boolean(selector && flat.querySelector(selector)) || phrases.some((it) => says(it, flat.body.textContent));
  } catch {
    return false;
  }
}

/**
 * The watchers of this frame and of those within it that are of its origin.
 * @param {Window} frame
 * @returns {{lastChange: () => number, isWorking: (longestTimer: number) => boolean}[]}
 */
function watchersBelow(frame) {
  try {
    return [Reflect.get(frame, WATCHER), ...Array.from(frame, watchersBelow).flat()].filter(Boolean);
  } catch {
    return [];
  }
}

export function watch() {
  const changes = new Changes();
  const timers = new Timers(changes);
  const replies = new Replies(changes);
  let wasShown = false;
  let began = now();

  return {
    /** Before an action. What is there already does not show that the action is done. @param {?Wait} wait */
    begin(wait) {
      wasShown = wait ? isShown(wait) : false;
      began = now();
      for (const part of [changes, timers, replies]) part.begin();
    },

    lastChange: () => changes.last,

    /** @param {number} longestTimer */
    isWorking: (longestTimer) => document.readyState === "loading" || timers.areDue(longestTimer) || replies.areDue(),

    /**
     * @param {?Wait} wait
     * @returns {Promise<boolean>} Whether the page has something to show: what was awaited, or else any text.
     */
    async quiet(wait) {
      const isDrawn = () => (wait ? isShown(wait) : /\p{L}.*\p{L}{3}/su.test(document.body?.innerText ?? ""));
      const started = now();
      let [calm, stamp, drawn] = [0, "", /** @type {boolean | undefined} */ (undefined)];
      // Calm is counted in ticks, so that time in which the page could not run does not count.
      while (now() - started < LONGEST_WATCH && (now() - began < 2 * LONGEST_WATCH || calm < CALM_WHEN_DRAWN)) {
        await new Promise((resolve) => plainTimeout(resolve, TICK));
        const watchers = watchersBelow(window);
        const latest = watchers.map((watcher) => watcher.lastChange()).join();
        if (latest !== stamp) [calm, stamp, drawn] = [0, latest, undefined];
        calm += TICK;
        if (calm < CALM_WHEN_DRAWN) continue;
        drawn ??= isDrawn();
        const isQuick = wait && drawn && !wasShown;
        if (watchers.some((watcher) => watcher.isWorking(isQuick ? SHORT_TIMER_WHEN_DRAWN : SHORT_TIMER))) {
          calm = Math.min(calm, CALM_WHEN_DRAWN - 2 * TICK);
        } else if (calm >= (isQuick ? CALM_WHEN_DRAWN : drawn ? CALM : CALM_WHEN_EMPTY)) {
          break;
        }
      }
      return isDrawn();
    },
  };
}
