// Badges, tables and blocks of code.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./states.js";

/** @import {Child} from "./dom.js" */

/** @type {Record<string, string[]>} */
const TONES = {
  good: ["published", "approved", "passed", "finished", "sound", "added"],
  info: ["validated", "running", "changed"],
  warn: ["interrupted", "unfinished", "unapproved", "write", "sensitive", "closed", "unreachable"],
  bad: ["failed", "degraded", "broken", "destructive", "removed", "breaks callers"],
};

/** @type {(status: string) => string} */
export const toneOf = (status) => Object.keys(TONES).find((tone) => TONES[tone].includes(status)) ?? "plain";

/** @type {(status: string, label?: string) => HTMLElement} */
export const badge = (status, label = status) => h("span", `badge ${toneOf(status)}`, label);

/**
 * A box that may scroll, which the keyboard must then be able to reach.
 * @type {(label: string, ...children: Child[]) => HTMLElement}
 */
export const scroller = (label, ...children) =>
  h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, ...children);

/**
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(label, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return scroller(label, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * @param {string} label
 * @param {unknown} value Anything but a string is shown as JSON.
 */
export function code(label, value) {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  const copy = button("Copy", () => navigator.clipboard.writeText(text).then(() => toast("Copied.")));
  copy.ariaLabel = `Copy ${label}`;
  return h("div", "code", scroller(label, h("pre", {}, text)), copy);
}

/** @type {(summary: Child, ...children: Child[]) => HTMLDetailsElement} */
export const folded = (summary, ...children) => h("details", {}, h("summary", {}, summary), ...children);

/** @type {(heading: Child, ...children: Child[]) => HTMLElement} */
export const section = (heading, ...children) => h("section", "section", h("h2", {}, heading), ...children);

/** @type {(text: Child) => HTMLElement} */
export const muted = (text) => h("p", "muted", text);
