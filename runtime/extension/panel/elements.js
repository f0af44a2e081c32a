// Building the extension's own pages. A site's words only ever become text nodes.

/** @import { Risk } from "../../browser/page/types.js" */

/** @typedef {Node | string | false | null | undefined} Child */

// Controls, and the marks that reverse or hide text. A line break is shown as one.
const UNSEEN = /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => (typeof child === "string" ? visible(child) : child || [])));
  return made;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick }, label);
}

export function riskBadge(/** @type {Risk} */ risk) {
  return element("span", { className: `badge ${risk}` }, risk);
}

/** @param {string} id @param {Child[]} children */
export function show(id, ...children) {
  byId(id).replaceChildren(...element("div", {}, ...children).childNodes);
}

export function byId(/** @type {string} */ id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

function visible(/** @type {string} */ text) {
  return text.replace(UNSEEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}
