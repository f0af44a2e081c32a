// Telling a page's own matter from the menus, banners and widgets around it.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Part } from "./part.js" */

import { FURNITURE } from "../lore.js";
import { hasAny, lengthOf, plain, wordsOf } from "../text/words.js";
import { takeWhile } from "./part.js";
import { Tree } from "./tree.js";

/** @type {WeakMap<Answer, Tree>} */
const trees = new WeakMap();

/** The parsed page, with its furniture marked. */
export function treeOf(/** @type {Answer} */ answer) {
  const tree = trees.get(answer) ?? withFurniture(new Tree(answer));
  trees.set(answer, tree);
  return tree;
}

export function mainHeading(/** @type {Tree} */ tree) {
  const headings = tree.body.shown().filter((part) => part.is("h1", "h2") && part.text);
  return (headings.find((part) => part.is("h1")) ?? headings.at(0))?.text ?? "";
}

function withFurniture(/** @type {Tree} */ tree) {
  const landmarks = tree.select("main, [role=main]").filter((part) => part.text);
  const trunk = new Set(landmarks.flatMap((landmark) => landmark.lineage()));
  const bulk = tree.body.text.length / 2;
  /** @param {Part} part @param {boolean} isOutsideLandmark */
  const visit = (part, isOutsideLandmark) => {
    for (const child of part.elements) {
      if (trunk.has(child)) visit(child, isOutsideLandmark && !landmarks.includes(child));
      else if (isOutsideLandmark || isFurniture(child, bulk)) mark(child);
      else visit(child, false);
    }
  };
  visit(tree.body, landmarks.length > 0 && !landmarks.includes(tree.body));
  tree.select("h2, h3, h4, h5").forEach(markSuggestions);
  return tree;
}

function mark(/** @type {Part} */ part) {
  for (const inner of part.walk()) inner.isFurniture = true;
}

function isFurniture(/** @type {Part} */ part, /** @type {number} */ bulk) {
  if (part.is("nav", "aside") || FURNITURE.ROLES.has(part.get("role"))) return true;
  if (part.is("header", "footer")) return !part.closest("article", "main", "section", "li");
  const [first] = part.elements;
  if (!first) return false;
  // A section of a manual has its heading for an id: "Sharing".
  const isAnchor = part.is("section") && first.isHeading && plain(first.text) === plain(part.get("id"));
  const names = [...part.classes, isAnchor ? "" : part.get("id")].filter(
    (name) => !FURNITURE.ABOUT_CONTENT.match(name),
  );
  const isNamed =
    hasAny(FURNITURE.WORDS, wordsOf(names.join(" "))) || names.some((name) => FURNITURE.PAGE_EDGE.fullmatch(name));
  // Wrappers are called things like "content-sidebar-wrap", and a restaurant's menu is its content.
  if (!isNamed || (part.has("h1") && part.text.length > bulk / 2)) return false;
  return part.text.length <= bulk || lengthOf(part.findAll("a").map(({ text }) => text)) >= 0.7 * part.text.length;
}

/** Marks "You may also like" and what stands under it. */
function markSuggestions(/** @type {Part} */ heading) {
  if (heading.text.length > 50 || !FURNITURE.SUGGESTION.search(heading.text) || heading.has("a")) return;
  const outermost = takeWhile(heading.lineage(), ({ text }) => text === heading.text).at(-1) ?? heading;
  [outermost, ...takeWhile(outermost.following(), (part) => !part.isHeading && part.has("a"))].forEach(mark);
}
