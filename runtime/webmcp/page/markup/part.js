// An element of a fetched page. Nothing is drawn, so what a visitor would see is judged by the markup alone.

import { DOM, GENERATED, SELECTORS } from "../lore.js";
import { tidy, wordsOf } from "../text/words.js";

export class Part {
  /** @type {(Part | string)[]} */
  children = [];
  /** @type {Part[]} */
  elements = [];
  nthChild = 1;
  index = 0; // Among its parent's `elements`.
  isFurniture = false;
  /** @type {string | undefined} */
  #spacedText;
  /** @type {string | undefined} */
  #text;

  /** @param {string} tag @param {Map<string, string>} attributes @param {Part | null} parent */
  constructor(tag, attributes, parent) {
    this.tag = tag;
    this.attributes = attributes;
    this.parent = parent;
    this.classes = this.get("class").split(/\s+/).filter(Boolean);
    this.isInline = DOM.INLINE.has(tag);
    this.isControl = DOM.CONTROLS.has(tag);
    this.isHeading = DOM.HEADINGS.has(tag);
    this.isHidden =
      attributes.has("hidden") ||
      DOM.HIDING_STYLE.search(this.get("style")) !== null ||
      (this.classes.some((name) => DOM.HIDING_CLASS.fullmatch(name)) &&
        !this.classes.some((name) => DOM.RESPONSIVE_CLASS.match(name)));
  }

  get(/** @type {string} */ attribute) {
    return this.attributes.get(attribute) ?? "";
  }

  is(/** @type {string[]} */ ...tags) {
    return tags.includes(this.tag);
  }

  /** What a visitor reads here: no hidden parts and no controls. */
  get text() {
    return (this.#text ??= tidy(this.#spaced()));
  }

  /** @returns {string} */
  #spaced() {
    /** @param {Part | string} child */
    const textOf = (child) =>
      typeof child === "string" ? child : child.isHidden || child.isControl ? " " : child.#spaced();
    this.#spacedText ??= this.children.map(textOf).join("");
    return this.isInline ? this.#spacedText : ` ${this.#spacedText} `;
  }

  get ownText() {
    return tidy(this.children.filter((child) => typeof child === "string").join(" "));
  }

  get accessibleName() {
    const inner = () => this.walk().map((part) => part.get("alt") || part.get("aria-label") || part.ownText);
    return this.text || tidy(this.get("aria-label") || this.get("title") || inner().find(Boolean) || "");
  }

  /** What the page's author called this element. */
  get markupWords() {
    return wordsOf([this.get("itemprop"), ...this.classes, this.get("id")].join(" "));
  }

  /** The first class that says what it is, and not which one it is, what state it is in or which build made it. */
  get name() {
    /** @param {string} name */
    const isSteady = (name) =>
      SELECTORS.STEADY_NAME.fullmatch(name) && !SELECTORS.STATE.fullmatch(name.replace(/_+$/, ""));
    return this.classes.map(authoredPart).find(isSteady) ?? "";
  }

  /** Scripts turn a link with one of these attributes into a write. */
  get isButton() {
    return this.attributes.has("data-confirm") || DOM.METHODS.some((name) => !/^(get)?$/i.test(this.get(name)));
  }

  /** This element and all below it, in document order. @param {(part: Part) => boolean} [enters] */
  walk(enters = () => true) {
    /** @type {Part[]} */
    const found = [];
    /** @param {Part} part */
    const visit = (part) => {
      found.push(part);
      part.elements.filter(enters).forEach(visit);
    };
    visit(this);
    return found;
  }

  /** Like `walk`, without what is hidden and what is furniture. */
  shown() {
    return this.walk((part) => !(part.isHidden || part.isFurniture || part.isControl));
  }

  /** This element, its parent, and so on to the root. @returns {Part[]} */
  lineage() {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  closest(/** @type {string[]} */ ...tags) {
    return this.lineage().find((part) => part.is(...tags));
  }

  findAll(/** @type {string[]} */ ...tags) {
    return this.walk().filter((part) => part.is(...tags));
  }

  has(/** @type {string[]} */ ...tags) {
    return this.findAll(...tags).length > 0;
  }

  /** The sibling elements after this one. */
  following(most = Infinity) {
    return this.parent?.elements.slice(this.index + 1, this.index + 1 + most) ?? [];
  }
}

/** @template Item @param {Item[]} items @param {(item: Item) => unknown} holds */
export function takeWhile(items, holds) {
  const end = items.findIndex((item) => !holds(item));
  return end < 0 ? items : items.slice(0, end);
}

/** The whole class name, or its start up to an underscore if a hash follows, or nothing if it is all hash. */
function authoredPart(/** @type {string} */ name) {
  const scoped = GENERATED.SCOPED.fullmatch(name);
  if (!scoped) return GENERATED.FROM_A_LIBRARY.fullmatch(name) || name.split(/[-_]+/).some(isRandom) ? "" : name;
  const [, start, hash = "", otherStart] = scoped;
  const isWords = hash.length !== 5 && /^[A-Za-z]+(-[a-z]+)*$/.test(hash) && !isRandom(hash);
  const isHashed = otherStart || /^[A-Z]/.test(name) || !/^[a-z]+$/.test(hash);
  return isHashed && !isWords ? start || otherStart : name;
}

/** Letters that make no words, however they are parted: `kXyZab`, but not `navBar`. */
function isRandom(/** @type {string} */ word) {
  if (!/^[A-Za-z]{5,8}$/.test(word)) return false;
  const pieces = GENERATED.PIECE.all(word).map(([piece]) => piece.toLowerCase());
  if (pieces.length === 1) return !/[aeiouy]/i.test(word);
  const isOdd = pieces.some((piece) => !GENERATED.SPEAKABLE.fullmatch(piece) && !GENERATED.SHORT_WORDS.has(piece));
  return isOdd && pieces.every((piece) => piece.length < 5);
}
