// Finding the sections of a Markdown text that have some words.

import { SECTIONS } from "../lore.js";
import { caseless } from "./words.js";

/**
 * What stands under a heading, up to the next heading or rule. A rule parts the posts of a thread.
 * @typedef {{heading: string, level: number, above: Section[], blocks: string[]}} Section
 */

/** Those that have every word, in any case and with any accents, each under the headings that it belongs to. */
export function sectionsWith(/** @type {string} */ markdown, /** @type {string} */ query) {
  const asked = folded(query).split(/\s+/).filter(Boolean);
  const words = asked.map((word) => word.replace(/^["'“”„«»,;?]+|["'“”„«»,;?]+$/g, "") || word);
  const sections = sectionsOf(markdown);
  const told = new Set();
  /** @type {string[]} */
  const parts = [];
  for (const section of sections) {
    const lineage = [...section.above, section];
    const isNamed = lineage.some(({ heading }) => heading && has(heading, words));
    const blocks = isNamed ? section.blocks : matching(section, words);
    if (!blocks.length && !(isNamed && section.heading)) continue;
    const headings = lineage.filter((each) => each.heading && !told.has(each)).map(({ heading }) => heading);
    parts.push(...(headings.length || !parts.length ? headings : [SECTIONS.RULE]), ...blocks);
    for (const each of lineage) told.add(each);
  }
  const headed = sections.filter(({ heading }) => heading);
  const titles = headed.map(({ heading }) => SECTIONS.LINK.replace(heading.replace(/^[# ]+/, ""), "\\1"));
  return { text: parts.join("\n\n"), headings: [...new Set(titles)] };
}

function folded(/** @type {string} */ text) {
  return SECTIONS.ACCENTS.replace(caseless(SECTIONS.LINK_TARGET.replace(text, "]").normalize("NFKD")), "");
}

function has(/** @type {string} */ text, /** @type {string[]} */ words) {
  const whole = folded(text);
  return words.every((word) => whole.includes(word));
}

function hasSome(/** @type {string} */ text, /** @type {string[]} */ words) {
  return words.some((word) => has(text, [word]));
}

function matching(/** @type {Section} */ section, /** @type {string[]} */ words) {
  const headings = [...section.above, section].map(({ heading }) => heading).join(" ");
  const unnamed = words.filter((word) => !has(headings, [word]));
  const wanted = unnamed.length ? unnamed : words;
  const text = section.blocks.join("\n");
  if (!has(text, wanted)) return [];
  if (text.length <= SECTIONS.SHORT) return section.blocks;
  return kept(section.blocks, wanted).map((block) => narrowed(block, wanted));
}

/** Those with all the words, or else with any. A mark stands where others are left out. */
function kept(/** @type {string[]} */ pieces, /** @type {string[]} */ words) {
  const withAll = pieces.map((piece) => has(piece, words));
  const matches = withAll.includes(true) ? withAll : pieces.map((piece) => hasSome(piece, words));
  // A sentence that ends in a colon, and the list or code that it introduces, say little apart.
  const leads = pieces.map(
    (piece, at) => at + 1 < pieces.length && piece.endsWith(":") && (matches[at] || matches[at + 1]),
  );
  const chosen = pieces.map((_, at) => matches[at] || leads[at] || leads[at - 1]);
  return pieces.flatMap((piece, at) => (chosen[at] ? [piece] : !at || chosen[at - 1] ? [SECTIONS.GAP] : []));
}

/** A long table keeps its head and the rows that match, a long list such entries, and other text such lines. */
function narrowed(/** @type {string} */ block, /** @type {string[]} */ words) {
  if (block.length <= SECTIONS.SHORT || !hasSome(block, words)) return block;
  const lines = block.split("\n");
  if (SECTIONS.FENCE.match(block)) return [lines[0], ...kept(lines.slice(1, -1), words), lines.at(-1)].join("\n");
  if (lines.length > 2 && SECTIONS.TABLE_RULE.fullmatch(lines[1])) {
    return has(lines[0], words) ? block : [...lines.slice(0, 2), ...kept(lines.slice(2), words)].join("\n");
  }
  const entries = SECTIONS.ENTRY.replace(block, "\0").split("\0");
  return kept(entries.length > 1 ? entries : lines, words).join("\n");
}

function sectionsOf(/** @type {string} */ markdown) {
  /** @type {Section[]} */
  const sections = [{ heading: "", level: 0, above: [], blocks: [] }];
  for (const block of blocksOf(markdown)) {
    const last = sections[sections.length - 1];
    const lineage = last.heading ? [...last.above, last] : last.above;
    const level = SECTIONS.HEADING.match(block)?.[1].length;
    if (level) sections.push({ heading: block, level, above: lineage.filter((up) => up.level < level), blocks: [] });
    else if (block === SECTIONS.RULE) sections.push({ heading: "", level: 0, above: lineage, blocks: [] });
    else last.blocks.push(block);
  }
  return sections;
}

/** Paragraphs, headings and fenced code. An underlined heading comes as one that starts with `#`. */
function* blocksOf(/** @type {string} */ markdown) {
  /** @type {string[]} */
  let lines = [];
  let fence = "";
  for (const line of [...markdown.split(/\r\n?|\n/), ""]) {
    const opening = SECTIONS.FENCE.match(line);
    if (fence) {
      lines.push(line);
      if (line.trim().startsWith(fence)) fence = "";
    } else if (lines.length === 1 && SECTIONS.UNDERLINE.fullmatch(line.trimEnd())) {
      yield `${line[0] === "=" ? "#" : "##"} ${lines.pop()}`;
    } else if (opening || SECTIONS.HEADING.match(line) || !line.trim()) {
      if (lines.length) yield lines.join("\n");
      [lines, fence] = opening ? [[line], opening[1]] : [[], ""];
      if (SECTIONS.HEADING.match(line)) yield line;
    } else {
      lines.push(line);
    }
  }
  if (lines.length) yield lines.join("\n");
}
