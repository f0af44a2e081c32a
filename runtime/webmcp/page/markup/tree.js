// A fetched page, as a tree that is cheap to ask about.

/** @import { Answer } from "../calling/fetching.js" */

import { read, select, tagOf } from "../../../browser/page/dom.js";
import { escaped, unescaped } from "../addresses/escaping.js";
import { leadsAway, resolve, withoutKeys } from "../addresses/urls.js";
import { DOM, VISITORS } from "../lore.js";
import { withQueryIn } from "../text/decoding.js";
import { languageOf } from "../text/language.js";
import { parse } from "./parsing.js";
import { Part } from "./part.js";

export class Tree {
  /** @type {Map<Element, Part>} */
  #parts = new Map();
  #document;
  #base;
  #sessionKeys;
  /** @type {string | undefined} */
  #language;

  constructor(/** @type {Answer} */ answer) {
    this.answer = answer;
    this.url = answer.url;
    this.#document = parse(answer.text);
    this.root = this.#adopt(read(this.#document, "documentElement"), null, 0);
    this.body = this.first("body") ?? this.root;
    this.title = this.first("title")?.text ?? "";
    this.#base = resolve(this.first("base[href]")?.get("href") ?? "", this.url) ?? this.url;
    this.#sessionKeys = sessionKeysIn(this.select("a[href]").map((link) => link.get("href")));
  }

  /** @returns {string} */
  get language() {
    if (this.#language !== undefined) return this.#language;
    const meta = this.first("meta[http-equiv=content-language i], meta[property='og:locale']");
    const inMarkup = this.root.get("lang") || this.root.get("xml:lang") || meta?.get("content");
    return (this.#language = languageOf(inMarkup || this.answer.header("content-language"), this.body.text));
  }

  /** @returns {Part[]} */
  select(/** @type {string} */ selector) {
    return select(this.#document, selector).flatMap((element) => this.#parts.get(element) ?? []);
  }

  first(/** @type {string} */ selector) {
    return this.select(selector).at(0);
  }

  resolve(/** @type {string} */ href) {
    const url = resolve(withQueryIn(this.answer.encoding, href), this.#base);
    return url && withoutKeys(url, this.#sessionKeys);
  }

  /** Where an anchor leads, unless that is a place on this page, or the anchor is really a button. */
  linkOf(/** @type {Part} */ anchor) {
    const href = anchor.get("href").trim();
    if (anchor.isButton) return null;
    return leadsAway(href) ? this.resolve(href) : this.#namedRoute(unescaped(href.slice(1)), anchor);
  }

  /** An anchor that is called what its fragment says, and names no part of the page, is for scripts to follow. */
  #namedRoute(/** @type {string} */ name, /** @type {Part} */ anchor) {
    if (name.length < 4 || name !== anchor.text || !this.answer.text.includes("<script")) return null;
    const ids = this.select("[id], a[name]").map((part) => part.get("id") || part.get("name"));
    return ids.join(" ").toLowerCase().includes(name.toLowerCase()) ? null : `${this.url}#${escaped(name, ":")}`;
  }

  /** @param {Element} element @param {Part | null} parent @param {number} depth */
  #adopt(element, parent, depth) {
    /** @type {Attr[]} */
    const attributes = [...read(element, "attributes")];
    const part = new Part(tagOf(element), new Map(attributes.map(({ name, value }) => [name, value])), parent);
    this.#parts.set(element, part);
    if (depth >= DOM.MAX_DEPTH) part.children.push(read(element, "textContent"));
    let count = 0;
    for (const child of depth < DOM.MAX_DEPTH ? read(element, "childNodes") : []) {
      if (child instanceof Text) part.children.push(child.data);
      if (!(child instanceof Element)) continue;
      count += 1; // Elements that are left out still count, because CSS counts them.
      if (DOM.UNSEEN.has(tagOf(child))) continue;
      const inner = this.#adopt(child, part, depth + 1);
      [inner.nthChild, inner.index] = [count, part.elements.length];
      part.children.push(inner);
      part.elements.push(inner);
    }
    return part;
  }
}

/** The name under which a site writes a session's id into its links. No thing's id is the same in most of them. */
function sessionKeysIn(/** @type {string[]} */ hrefs) {
  const own = [...new Set(hrefs)].filter((href) => !/^(#|mailto:|tel:|javascript:)/.test(href));
  const pairs = own.flatMap((href) => [...new Set(VISITORS.SESSION.all(href).map(([, pair]) => pair))]);
  const common = [...Map.groupBy(pairs, (pair) => pair)].filter(
    ([, alike]) => alike.length >= Math.max(VISITORS.FEWEST_LINKS, own.length / 2),
  );
  return common.map(([pair]) => pair.split("=")[0]);
}
