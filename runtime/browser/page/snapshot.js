/** The page as a visitor has it, as HTML that a parser reads back into the same tree. */

const MAX_DEPTH = 250;
const tagSet = (/** @type {string} */ names) => new Set(names.split(" "));
const EMPTIED = tagSet("script style noscript template noembed noframes iframe");
const NEVER_RENDERED = tagSet("head title meta link base script style noscript template datalist source track param");
const CLOSES_PARAGRAPH = tagSet(
  "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp",
);
const TABLE_CHILDREN = new Map([
  ["table", tagSet("caption colgroup thead tbody tfoot tr")],
  ["colgroup", tagSet("col")],
  ["thead", tagSet("tr")],
  ["tbody", tagSet("tr")],
  ["tfoot", tagSet("tr")],
  ["tr", tagSet("td th")],
]);
const TABLE_PARTS = tagSet("caption colgroup col thead tbody tfoot tr td th");
const HEADING = /^h[1-6]$/;

/**
 * A copy of an element that holds nothing live.
 * @typedef {{tag: string, attributes: Map<string, string>, children: (Copy | string)[]}} Copy
 */
/** @typedef {{depth: number, isHidden: boolean, isFramed: boolean}} Place */

/** @param {number} limit In characters. What is longer is cut just past it. @returns {string} */
export function snapshot(limit) {
  const root = inherited(Document, document, "documentElement");
  if (!root) return "";
  const copy = copyElement(root, { depth: 0, isHidden: false, isFramed: false });
  mendNesting(copy, []);
  return `<!DOCTYPE html>${markupOf(copy)}`.slice(0, limit + 1);
}

/**
 * A form's and a document's own properties are hidden by elements of the same name.
 * @template {Node} Kind
 * @template {keyof Kind} Property
 * @param {{prototype: Kind}} type
 * @param {Node} node
 * @param {Property} property
 * @returns {Kind[Property]}
 */
function inherited(type, node, property) {
  return Reflect.get(type.prototype, property, node);
}

/** @param {Element} element @param {Place} place @returns {Copy} */
function copyElement(element, place) {
  const tag = inherited(Element, element, "localName");
  const attributes = new Map([...inherited(Element, element, "attributes")].map(({ name, value }) => [name, value]));
  const isHidden = place.isHidden || getComputedStyle(element).display === "none";
  if (!place.isHidden && !NEVER_RENDERED.has(tag)) {
    if (isHidden) attributes.set("hidden", "");
    else attributes.delete("hidden");
  }
  if (place.isFramed) makeAbsolute(attributes, inherited(Node, element, "baseURI"));
  const within = { ...place, depth: place.depth + 1, isHidden };
  const framed = (tag === "iframe" || tag === "frame") && /** @type {HTMLIFrameElement} */ (element).contentDocument?.body;
  if (framed) {
    attributes.delete("srcdoc");
    return { tag: "div", attributes, children: copyChildren(framed, { ...within, isFramed: true }) };
  }
  return { tag, attributes, children: EMPTIED.has(tag) ? [] : copyChildren(element, within) };
}

/** @param {Element} element @param {Place} place @returns {(Copy | string)[]} */
function copyChildren(element, place) {
  if (place.depth > MAX_DEPTH) return [inherited(Node, element, "textContent") ?? ""];
  const nodes = inherited(Node, inherited(Element, element, "shadowRoot") ?? element, "childNodes");
  return [...nodes].flatMap(slotted).flatMap((node) => copyNode(node, place));
}

/** @param {Node} node @param {Place} place @returns {(Copy | string)[]} */
function copyNode(node, place) {
  const type = inherited(Node, node, "nodeType");
  if (type === Node.ELEMENT_NODE) return [copyElement(/** @type {Element} */ (node), place)];
  return type === Node.TEXT_NODE ? [/** @type {Text} */ (node).data] : [];
}

/** What stands in a slot's place. */
function slotted(/** @type {Node} */ node) {
  const slot = /** @type {HTMLSlotElement} */ (node);
  const isInShadow = slot.localName === "slot" && /** @type {ShadowRoot} */ (slot.getRootNode()).host;
  return isInShadow ? slot.assignedNodes({ flatten: true }) : [node];
}

function makeAbsolute(/** @type {Map<string, string>} */ attributes, /** @type {string} */ base) {
  for (const name of ["href", "src", "action"]) {
    const url = attributes.has(name) && URL.parse(attributes.get(name) ?? "", base);
    if (url) attributes.set(name, url.href);
  }
}

const elementsOf = (/** @type {Copy} */ copy) => copy.children.filter((child) => typeof child !== "string");
/** @type {(copy: Copy, test: (tag: string) => boolean) => boolean} */
const holds = (copy, test) => elementsOf(copy).some((child) => test(child.tag) || holds(child, test));

/**
 * Scripts can nest what a parser would pull apart. Such an element gets a tag that may stand there.
 * @param {Copy} copy
 * @param {string[]} above The tags of its ancestors, the parent last.
 */
function mendNesting(copy, above) {
  if (isMisplaced(copy, above)) copy.tag = { frameset: "body", xmp: "pre", plaintext: "pre" }[copy.tag] ?? "div";
  const path = [...above, copy.tag];
  copy.children = copy.children.map((child) => {
    if (typeof child === "string") return child;
    mendNesting(child, path);
    // A link must stay a link. Within a marquee, the parser forgets the link or button around it.
    const isRepeated = ["a", "button", "nobr"].includes(child.tag) && path.includes(child.tag);
    return isRepeated ? { tag: "marquee", attributes: new Map(), children: [child] } : child;
  });
}

function isMisplaced(/** @type {Copy} */ copy, /** @type {string[]} */ above) {
  const { tag } = copy;
  const parent = above.at(-1) ?? "";
  if (tag === "p") return holds(copy, (inner) => CLOSES_PARAGRAPH.has(inner));
  if (tag === "table") return !isSoundTable(copy);
  if (TABLE_PARTS.has(tag)) return !TABLE_CHILDREN.get(parent)?.has(tag);
  if (tag === "li") return isInOpenItem(above, ["li"]);
  if (tag === "dd" || tag === "dt") return isInOpenItem(above, ["dd", "dt"]);
  if (HEADING.test(tag)) return HEADING.test(parent);
  if (tag === "form" || tag === "html" || tag === "body") return above.includes(tag);
  return ["frameset", "xmp", "plaintext"].includes(tag);
}

/** @param {Copy} copy @returns {boolean} */
function isSoundTable(copy) {
  const allowed = TABLE_CHILDREN.get(copy.tag);
  const fits = (/** @type {Copy | string} */ child) =>
    typeof child === "string"
      ? !child.trim()
      : ["script", "style", "template"].includes(child.tag) || (allowed?.has(child.tag) && isSoundTable(child));
  return !allowed || copy.children.every(fits);
}

/** A parser ends an item at the next one, unless a list or another block lies between them. */
function isInOpenItem(/** @type {string[]} */ above, /** @type {string[]} */ items) {
  const isBarrier = (/** @type {string} */ tag) =>
    (CLOSES_PARAGRAPH.has(tag) || TABLE_PARTS.has(tag)) && !["div", "address"].includes(tag);
  return items.includes(above.findLast(isBarrier) ?? "");
}

const VOID = tagSet("area base br col embed hr img input link meta param source track wbr");
/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** @param {Copy | string} copy @returns {string} */
function markupOf(copy) {
  if (typeof copy === "string") return copy.replace(/[&<>]/g, (mark) => ESCAPES[mark]);
  const attributes = [...copy.attributes]
    .map(([name, value]) => ` ${name}="${value.replace(/[&<>"]/g, (mark) => ESCAPES[mark])}"`)
    .join("");
  const start = `<${copy.tag}${attributes}>`;
  return VOID.has(copy.tag) ? start : `${start}${copy.children.map(markupOf).join("")}</${copy.tag}>`;
}
