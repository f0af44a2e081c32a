// Telling what a page says of its own thing from what it says of others: similar things, replies, copies.

/** @import { Part } from "./part.js" */
/** @import { Tree } from "./tree.js" */

import { identity } from "../addresses/urls.js";
import { labelledAmong } from "./labels.js";
import { takeWhile } from "./part.js";
import { isHeaderRow, rowsOf } from "./tables.js";

/** The labelled values of the page's own thing: in its content, and then in the asides of that. */
export function ownLabelled(/** @type {Tree} */ tree, /** @type {Part | undefined} */ title) {
  const isVisible = (/** @type {Part} */ part) => !(part.isHidden || part.is("nav") || part.isControl);
  const shown = tree.body.shown();
  const asides = shown.flatMap((part) => part.elements).filter((part) => isAsideOfContent(part) && isVisible(part));
  const trunk = new Set(title?.lineage());
  return labelledAmong([...shown, ...asides.flatMap((aside) => aside.walk(isVisible))], (holder) => {
    const value = holder.is("td", "dd") && holder.parent?.elements.length === 2 ? holder.parent : holder;
    return !takeWhile(value.lineage(), (above) => !trunk.has(above)).some((above) => isAnothers(above, value, tree));
  });
}

function isAsideOfContent(/** @type {Part} */ part) {
  if (!part.isFurniture) return false;
  const isAside = part.is("aside") || part.get("role") === "complementary" || part.markupWords.includes("sidebar");
  return isAside && part.lineage().some((above) => above.is("main", "article") || above.get("role") === "main");
}

/** Whether a part around a value is a link to another thing, or one of a run of records. */
function isAnothers(/** @type {Part} */ part, /** @type {Part} */ value, /** @type {Tree} */ tree) {
  if (part.is("a")) return part.text !== value.text && !part.ownText && leadsAway(part, tree);
  if (part === value && part.elements.every(({ isInline }) => isInline)) return false;
  const table = part.is("tr") && part.closest("table");
  if (table) {
    const rows = rowsOf(table);
    return rows.length > 2 && rows[0].elements.length > 2 && isHeaderRow(rows[0]);
  }
  const link = titleLink(part, tree);
  if (!link || !part.parent || link.text === part.text) return false;
  if (part.isFurniture && !value.lineage().includes(link)) return true; // Beside the content, one teaser is enough.
  const neighbours = part.parent.elements.slice(Math.max(0, part.index - 2), part.index + 3);
  return neighbours.some((other) => other !== part && areAlike(part, other) && titleLink(other, tree));
}

function leadsAway(/** @type {Part} */ link, /** @type {Tree} */ tree) {
  const url = tree.linkOf(link);
  return url !== null && identity(url) !== identity(tree.url);
}

/** A record opens with its link, or has it as a heading. The parts of a layout have links only in passing. */
function titleLink(/** @type {Part} */ part, /** @type {Tree} */ tree) {
  const links = part.findAll("a");
  if (part.isFurniture && links.length > 3) return undefined;
  /** @param {Part} link */
  const isTitle = (link) => part.text.startsWith(link.text) || link.lineage().some(({ isHeading }) => isHeading);
  return links.slice(0, 4).find((link) => link.text && leadsAway(link, tree) && isTitle(link));
}

function areAlike(/** @type {Part} */ one, /** @type {Part} */ other) {
  if (one.tag !== other.tag || one.name !== other.name) return false;
  const [ours, theirs] = [one, other].map((part) => new Set(shapeOf(part)));
  return ours.intersection(theirs).size >= 0.6 * ours.union(theirs).size;
}

/** The tag paths just below an element, without the inline markup that varies with the text. @returns {string[]} */
function shapeOf(/** @type {Part} */ part, depth = 3) {
  const children = depth ? part.elements.filter((child) => child.is("a") || !child.isInline) : [];
  return children.flatMap((child) => {
    const name = child.is("td") ? `td${child.nthChild}` : child.tag;
    return [name, ...shapeOf(child, depth - 1).map((path) => `${name}/${path}`)];
  });
}
