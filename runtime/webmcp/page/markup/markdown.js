// A page's content as Markdown, without its controls and furniture.

/** @import { Part } from "./part.js" */
/** @import { Tree } from "./tree.js" */

import { actingPart } from "../addresses/acting.js";
import { DOM, MARKDOWN } from "../lore.js";
import { tidy, visible } from "../text/words.js";
import { cellsOf, rowsOf } from "./tables.js";

export function toMarkdown(/** @type {Part[]} */ parts, /** @type {Part[]} */ omitted, /** @type {Tree} */ tree) {
  const members = new Set(parts);
  const outermost = parts.filter((part) => !part.parent?.lineage().some((above) => members.has(above)));
  // If the content itself was taken for furniture, then so was all inside it, and the marks say nothing.
  const writer = new Writer(new Set(omitted), tree, !outermost.every(({ isFurniture }) => isFurniture));
  const texts = outermost.map((part) => writer.blocks(part).join("\n\n"));
  return texts.filter(Boolean).join("\n\n---\n\n");
}

class Writer {
  /** @param {Set<Part>} omitted @param {Tree} tree @param {boolean} heedsFurniture */
  constructor(omitted, tree, heedsFurniture) {
    this.omitted = omitted;
    this.tree = tree;
    this.heedsFurniture = heedsFurniture;
  }

  /** The blocks that an element's children make. @returns {string[]} */
  blocks(/** @type {Part} */ part) {
    /** @type {string[][]} */
    const blocks = [];
    let run = "";
    const closeParagraph = () => {
      blocks.push([run.split(MARKDOWN.LINE_BREAK).map(tidy).filter(Boolean).join("\n")]);
      run = "";
    };
    for (const child of part.children) {
      if (typeof child === "string") run += child;
      else if (this.#skips(child)) continue;
      else if (staysInLine(child)) run += this.#inline(child);
      else {
        closeParagraph();
        blocks.push(this.#block(child));
      }
    }
    closeParagraph();
    return blocks.flat().filter(Boolean);
  }

  #skips(/** @type {Part} */ part) {
    const isForm = part.is("form") && part.text.length < this.tree.body.text.length / 2;
    const isFurniture = part.isFurniture && this.heedsFurniture;
    return part.isHidden || isFurniture || part.isControl || this.omitted.has(part) || isForm;
  }

  #block(/** @type {Part} */ part) {
    if (part.isHeading) {
      const text = this.#line(part);
      return text ? [`${"#".repeat(Number(part.tag[1]))} ${text}`] : [];
    }
    if (part.is("pre")) {
      const code = verbatim(part).replace(/^\n+|\n+$/g, "");
      return [`${fence(code, 3)}\n${code}\n${fence(code, 3)}`];
    }
    if (part.is("ul", "ol")) return [this.#list(part)];
    if (part.is("blockquote")) {
      const text = this.blocks(part).join("\n\n");
      return [(text ? text.split("\n") : []).map((line) => `> ${line}`.trimEnd()).join("\n")];
    }
    const isPlainTable = part.is("table") && part.findAll("table", "pre", ...DOM.HEADINGS).length === 1;
    return isPlainTable ? [this.#table(part)] : this.blocks(part);
  }

  #line(/** @type {Part} */ part) {
    return tidy(this.blocks(part).join(" "));
  }

  #list(/** @type {Part} */ part) {
    const entries = part.elements.filter((entry) => !this.#skips(entry)).map((entry) => this.blocks(entry).join("\n"));
    const lines = entries.filter(Boolean).map((entry, at) => {
      const bullet = part.is("ol") ? `${at + 1}. ` : "- ";
      return bullet + entry.replaceAll("\n", `\n${" ".repeat(bullet.length)}`);
    });
    return lines.join("\n");
  }

  #table(/** @type {Part} */ part) {
    const filled = rowsOf(part).filter((row) => row.text && !this.#skips(row));
    const rows = filled.map(cellsOf);
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    if (width < 2 || rows.length < 2) return this.blocks(part).join("\n\n");
    const texts = rows.map((row) => row.map((cell) => this.#line(cell).replaceAll("|", "\\|")));
    const head = (rows[0].every((cell) => cell.is("th")) && texts.shift()) || [];
    const lines = [Array.from({ length: width }, (_, at) => head[at] ?? ""), Array(width).fill("---"), ...texts];
    return lines.map((line) => `| ${line.join(" | ")} |`).join("\n");
  }

  /** @returns {string} */
  #inline(/** @type {Part} */ part) {
    if (part.is("br")) return MARKDOWN.LINE_BREAK;
    if (part.is("img")) {
      const [source, description] = [this.tree.resolve(part.get("src")), tidy(part.get("alt"))];
      return source && description ? `![${description}](${source})` : "";
    }
    if (part.is("code", "kbd", "tt") && part.text) return fence(part.text, 1) + part.text + fence(part.text, 1);
    const pieces = part.children.map((each) =>
      typeof each === "string" ? each : this.#skips(each) ? "" : this.#inline(each),
    );
    const inner = part.isInline ? pieces.join("") : ` ${pieces.join("")} `;
    const text = inner.trim();
    if (opensWithLabel(part)) return MARKDOWN.LINE_BREAK + inner;
    if (part.is("a")) {
      if (!/[\p{L}\p{N}]/u.test(text)) return "";
      const url = this.tree.linkOf(part);
      return url && !actingPart(url) ? inner.replace(text, () => `[${text}](${url})`) : inner;
    }
    const mark = MARKDOWN.EMPHASIS.get(part.tag) ?? "";
    return text ? inner.replace(text, () => mark + text + mark) : inner;
  }
}

/** @returns {string} */
function verbatim(/** @type {Part} */ part) {
  const pieces = part.children.map((each) => (typeof each === "string" ? each : each.is("br") ? "\n" : verbatim(each)));
  return visible(pieces.join(""));
}

function fence(/** @type {string} */ code, /** @type {number} */ least) {
  const runs = [...code.matchAll(/`+/g)];
  return "`".repeat(runs.reduce((most, [run]) => Math.max(most, run.length + 1), least));
}

/** Whether a span is a labelled value hard against the one before: only a style sheet keeps them apart. */
function opensWithLabel(/** @type {Part} */ part) {
  if (!part.is("span") || !part.parent || !part.index || !MARKDOWN.LABEL.match(part.text)) return false;
  const siblings = part.parent.children;
  return typeof siblings[siblings.indexOf(part) - 1] !== "string";
}

function staysInLine(/** @type {Part} */ part) {
  if (part.is("span", "font")) return !part.elements.some((inner) => inner.is("p")); // These often wrap paragraphs.
  return part.isInline || part.is("br", "img") || (part.tag.includes("-") && !part.elements.length);
}
