// What a page shows, as lines of Markdown. What its fields hold is never read, so no password can be among them.

import { attribute, call, drawnChildrenOf, matches, read, tagOf, walk } from "../../browser/page/dom.js";

/** @typedef {{base: string, skipped: string, notices: string[]}} Reading */

const MAX_DEPTH = 250;
const UNREAD = "head, script, style, noscript, template, svg, input, select, textarea, [aria-hidden=true]";
const FURNITURE = `nav, aside, search, [role=navigation], [role=banner], [role=contentinfo], [role=complementary],
  [role=menu], :is(header, footer):not(:is(main, [role=main], article, section) *)`;
const NOTICE = "dialog, output, [role=dialog], [role=listbox], [role=alert], [role=status], [aria-live]";
const BLOCK = `address, article, aside, blockquote, br, button, caption, details, dialog, div, dl, fieldset, figure,
  footer, form, header, hr, label, legend, main, nav, ol, p, pre, section, summary, table, tr, ul`;

/** Every line, and those of them that are in dialogs, suggestions and announcements. */
export function everythingIn(/** @type {Document} */ page) {
  /** @type {Reading} */
  const reading = { base: read(page, "baseURI"), skipped: UNREAD, notices: [] };
  const lines = linesOf(textOf(page, reading, 0));
  return { lines, notices: reading.notices.flatMap(linesOf) };
}

/** The main content, without menus. A page that was fetched does not know its `base`. */
export function contentOf(/** @type {Document} */ page, /** @type {string} */ base = read(page, "baseURI")) {
  const isMain = (/** @type {Node} */ node) => isShown(node) && matches(node, "main, [role=main]");
  const main = walk(page, isShown).find(isMain) ?? page;
  return linesOf(textOf(main, { base, skipped: `${UNREAD}, ${FURNITURE}`, notices: [] }, 0));
}

/** @returns {node is Element} */
export function isShown(/** @type {Node} */ node) {
  if (!tagOf(node)) return false;
  const element = /** @type {HTMLElement} */ (node);
  const isDrawn = read(read(element, "ownerDocument"), "defaultView") !== null;
  if (!isDrawn) return !matches(element, "[hidden], dialog:not([open])") && read(element, "style")?.display !== "none";
  return (
    call(element, "checkVisibility", { visibilityProperty: true }) || getComputedStyle(element).display === "contents"
  );
}

function linesOf(/** @type {string} */ text) {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").replace(/^[ |]+|[ |]+$/g, ""));
  return lines.filter((line) => /[^-# ]/.test(line));
}

/** @param {Node} node @param {Reading} reading @param {number} depth @returns {string} */
function textOf(node, reading, depth) {
  if (read(node, "nodeType") === Node.TEXT_NODE) return (node.nodeValue ?? "").replace(/\s+/g, " ");
  if (depth > MAX_DEPTH || (depth && (!isShown(node) || matches(node, reading.skipped)))) return "";
  const children = Array.from(drawnChildrenOf(read(node, "contentDocument") ?? node));
  const noticed = reading.notices.length;
  const inner = children.map((child) => textOf(child, reading, depth + 1)).join("");
  if (!depth) return inner;
  const element = /** @type {Element} */ (node);
  if (matches(element, NOTICE)) reading.notices.splice(noticed, Infinity, inner);
  return markedUp(element, inner, reading.base);
}

/** @param {Element} element @param {string} inner @param {string} base */
function markedUp(element, inner, base) {
  const tag = tagOf(element);
  const line = () => inner.replace(/\s+/g, " ").trim();
  if (tag === "a") {
    const href = attribute(element, "href");
    const url = /^(?:#(?![/!])|$)/.test(href) ? null : URL.parse(href, base);
    return url?.protocol.startsWith("http") && line() ? `[${line()}](${url}) ` : inner;
  }
  if (/^h[1-6]$/.test(tag)) return `\n${"#".repeat(Number(tag[1]))} ${line()}\n`;
  if (matches(element, "li, [role=option]")) return `\n- ${inner.trim().replace(/^- /, "")}\n`;
  if (tag === "td" || tag === "th") return `${line()} | `;
  if (tag === "dt") return `\n${line()}: `;
  if (matches(element, BLOCK)) return `\n${inner}\n`;
  // Boxes that stand side by side need no space between them in the markup.
  return ["", "inline"].includes(getComputedStyle(element).display) ? inner : ` ${inner} `;
}
