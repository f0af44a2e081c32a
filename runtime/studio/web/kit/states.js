// What stands in for content that is missing, on its way or has failed.

import { byId, fill, h } from "./dom.js";
import { prose } from "./words.js";

/** @import {Child} from "./dom.js" */

const TOAST_SECONDS = { good: 4, bad: 12 };

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} heading
 * @param {string} advice What to do next.
 * @param {Child[]} controls
 */
export function empty(heading, advice, ...controls) {
  return h("div", "empty", h("p", "heading", heading), h("p", {}, prose(advice)), h("div", "row", ...controls));
}

/** @type {(what: string) => HTMLElement} */
export const loading = (what) => h("p", { class: "loading", role: "status" }, h("span", "spinner"), `${what}…`);

/**
 * @param {"good" | "warn" | "bad" | "info"} tone
 * @param {string} heading
 * @param {string} text
 * @param {Child[]} controls
 */
export function notice(tone, heading, text, ...controls) {
  return h(
    "div",
    { class: `notice ${tone}`, role: tone === "bad" ? "alert" : null },
    h("p", {}, heading && [h("strong", {}, heading), " "], prose(text)),
    controls.some(Boolean) && h("div", "row", ...controls),
  );
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function trouble(error, retry) {
  return notice("bad", "", messageOf(error), retry && h("button", { type: "button", click: retry }, "Try again"));
}

/**
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const note = h("p", `toast ${tone}`, prose(text));
  fill(byId("toasts"), note);
  setTimeout(() => note.remove(), TOAST_SECONDS[tone] * 1000);
}

/** @type {WeakMap<Element, unknown>} */
const awaited = new WeakMap();

/**
 * Fills an element with what is made of an answer. What it held stays meanwhile, and only the last request counts.
 * @template Answer
 * @template {Element} Holder
 * @param {Holder} element
 * @param {string} what As in "Reading the log".
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => Child} draw
 */
export function load(element, what, ask, draw) {
  const asked = ask();
  awaited.set(element, asked);
  if (!element.hasChildNodes()) fill(element, loading(what));
  asked
    .then((answer) => awaited.get(element) === asked && fill(element, draw(answer)))
    .catch(
      (error) =>
        awaited.get(element) === asked &&
        fill(
          element,
          trouble(error, () => load(element, what, ask, draw)),
        ),
    );
  return element;
}
