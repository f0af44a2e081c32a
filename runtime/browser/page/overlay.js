// The surface that the recorder draws on. The page's styles do not reach into a closed shadow root, and the page's
// listeners hear nothing that happens there.

/** @typedef {Node | string | false | 0 | null} Part What is falsy is left out. */

const STYLE = `
:host { all: initial !important; }
* { box-sizing: border-box; }
.layer { all: initial; position: fixed; inset: 0; pointer-events: none; font: 13px/1.4 system-ui, sans-serif; }
.layer::backdrop { display: none !important; }
.mark { position: fixed; outline: 2px solid #0a7d4f; background: #0a7d4f1f; border-radius: 3px; }
.mark.hovered { outline: 2px dashed #1f5fd6; background: #1f5fd61a; }
.panel { position: fixed; right: 16px; bottom: 16px; width: 340px; max-height: calc(100vh - 32px); overflow: auto;
  display: grid; gap: 10px; padding: 14px; pointer-events: auto; color: #f2f4f8; background: #1b2030;
  border-radius: 10px; box-shadow: 0 6px 28px #0007; overflow-wrap: anywhere; }
.panel.left { right: auto; left: 16px; }
header, .row { display: flex; gap: 6px; align-items: center; }
header b { flex: 1; }
header b::before { content: "●"; color: #ff5a5a; margin-right: 6px; }
p, ol { margin: 0; }
ol { padding-left: 22px; max-height: 110px; overflow: auto; }
ol, .hint, label { color: #b4bccf; }
.notice { padding: 8px; border-radius: 6px; color: #2b2100; background: #ffe08a; }
label { display: grid; gap: 3px; flex: 1; }
input, button { font: inherit; padding: 6px 9px; border: 1px solid #4b556f; border-radius: 6px; color: #f2f4f8; }
input { width: 100%; min-width: 0; background: #10131d; }
button { background: #2b3349; cursor: pointer; white-space: nowrap; }
.row > button:not(.small) { flex: 1; }
button.main { background: #2f6fed; border-color: #2f6fed; }
button.small { padding: 2px 8px; }
:focus-visible { outline: 2px solid #9dbcff; }`;
const MOST_MARKS = 200;

/** @type {WeakMap<Element, () => void>} What a button does when pressed, or a field when changed. */
const handlers = new WeakMap();

/** Text is only ever set as text. @returns {HTMLElement} */
export function make(/** @type {string} */ spec, /** @type {Part[]} */ ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

function present(/** @type {Part[]} */ parts) {
  return parts.flatMap((part) => part || []);
}

export function button(/** @type {string} */ label, /** @type {() => void} */ press, kind = "") {
  const element = make(kind ? `button.${kind}` : "button", label);
  handlers.set(element, press);
  return element;
}

/** @param {string} label @param {string} value @param {(value: string) => void} change */
export function field(label, value, change) {
  const input = Object.assign(make("input"), { value, spellcheck: false });
  handlers.set(input, () => change(input.value.trim().toWellFormed()));
  return make("label", label, input);
}

export class Overlay {
  #host = make("div");
  #root = this.#host.attachShadow({ mode: "closed" });
  #marks = make("div");
  #panel = make("section.panel");
  #layer = Object.assign(make("div.layer", this.#marks, this.#panel), { popover: "manual" });
  /** @type {{chosen: Element[], hovered: Element[]}} */
  #marked = { chosen: [], hovered: [] };

  constructor() {
    // A sheet that is made this way needs no leave from the page's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#layer);
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#drawMarks(), true);
    setInterval(() => this.#stayOnTop(), 300);
  }

  owns(/** @type {Event} */ event) {
    return event.target === this.#host;
  }

  /** The event goes no further, so it is handed to its control from here. Typing still has its usual effect. */
  take(/** @type {Event} */ event) {
    event.stopImmediatePropagation();
    if (!event.isTrusted) return;
    const focused = this.#root.activeElement;
    if (event.type === "input" && focused) handlers.get(focused)?.();
    if (event.type !== "click") return;
    const { detail, clientX, clientY } = /** @type {MouseEvent} */ (event);
    const pressed = detail ? this.#root.elementFromPoint(clientX, clientY) : focused;
    if (pressed?.localName === "button") handlers.get(pressed)?.();
  }

  fill(/** @type {Part[]} */ ...parts) {
    this.#panel.replaceChildren(...present(parts));
    this.#panel.querySelector("ol")?.lastElementChild?.scrollIntoView({ block: "nearest" });
    this.#stayOnTop();
  }

  changeSides() {
    this.#panel.classList.toggle("left");
  }

  mark(/** @type {{chosen?: Element[], hovered?: Element[]}} */ marked) {
    Object.assign(this.#marked, marked);
    this.#drawMarks();
  }

  #drawMarks() {
    const boxes = Object.entries(this.#marked).flatMap(([kind, elements]) =>
      elements.slice(0, MOST_MARKS).map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const box = make(`div.mark.${kind}`);
        box.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
        return box;
      }),
    );
    this.#marks.replaceChildren(...boxes);
  }

  /** A page may remove what it does not know, and nothing outside a modal dialog can be operated. */
  #stayOnTop() {
    const home = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
    if (!home || !this.#panel.firstChild) return;
    if (this.#host.parentNode !== home) home.append(this.#host);
    for (const name of this.#host.getAttributeNames()) this.#host.removeAttribute(name);
    if (!this.#layer.matches(":popover-open")) this.#layer.showPopover();
  }
}
