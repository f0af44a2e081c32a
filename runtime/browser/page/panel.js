// What the overlay says and asks. The recording itself is kept outside the browser, since it outlives each page.

/** @import { Overlay, Part } from "./overlay.js" */

import { matches, select, textOf } from "./dom.js";
import { hold } from "./gestures.js";
import { button, field, make } from "./overlay.js";
import { fieldAt, rowsAround, textAround } from "./pointing.js";
import { claimName } from "./text.js";

/**
 * @typedef {object} Draft What the person can change.
 * @property {string} name
 * @property {string} rows
 * @property {{name: string, selector: string, label?: string}[]} fields
 * @property {string} text
 * @property {{name: string, value: string, other: string, is_typed: boolean}[]} inputs
 *
 * @typedef {{draft: Draft, steps: string[], notice: string, writes: boolean}} State
 */

/** @typedef {"" | "rows" | "field" | "text" | "naming"} Mode */

/** @type {Partial<Record<Mode, string>>} */
const POINTING = {
  rows: "Click one of the rows that you want.",
  field: "Click a value that you want, such as a price.",
  text: "Click the text that you want.",
};
const HEADER_ROW = "tr:not(:has(td))";
const ASIDE = new Set(["keyup", "keypress", "focusin", "focusout"]);

export class Panel {
  #overlay;
  #send;
  /** @type {State | null} */
  #state = null;
  /** @type {Mode} */
  #mode = "";
  /** @type {Part[] | null} */
  #question = null;

  /** @param {Overlay} overlay @param {(message: object) => void} send */
  constructor(overlay, send) {
    this.#overlay = overlay;
    this.#send = send;
    addEventListener("DOMContentLoaded", () => this.#draw());
  }

  show(/** @type {State} */ state) {
    this.#state = state;
    this.#draw();
  }

  /** About a control that was kept from the page. `commit` is its step as a write, and `onlyReads` lets it go ahead. */
  ask(/** @type {string} */ label, /** @type {object | null} */ commit, /** @type {(() => void) | null} */ onlyReads) {
    const answer = (/** @type {() => void} */ then) => () => {
      this.#question = null;
      then();
      this.#draw();
    };
    const advice = commit ? "" : " Every row has it, so for an action, open one thing's page and press it there.";
    this.#question = [
      make("p.notice", `${label ? `“${label}”` : "That"} may change the site, so nothing was sent.${advice}`),
      commit &&
        button(
          "Make it the action's last step",
          answer(() => this.#send(commit)),
          "main",
        ),
      make(
        "div.row",
        onlyReads && button("It only reads", answer(onlyReads)),
        button(
          "Cancel",
          answer(() => {}),
        ),
      ),
    ];
    this.#draw();
  }

  /** Whether an event in the page is the panel's business, and so none of the page's. */
  takes(/** @type {Event} */ event) {
    const { key = "" } = /** @type {Partial<KeyboardEvent>} */ (event);
    const isPointing = this.#mode in POINTING;
    if (!isPointing && !this.#question && !this.#state?.writes) return false;
    if (event.type === "keydown" && key === "Escape") this.#enter("");
    if (isPointing && event.target instanceof Element) {
      if (event.type === "pointermove") this.#overlay.mark({ hovered: found(this.#selectorAt(event.target)) });
      if (event.type === "click") this.#choose(event.target);
    }
    const scrolls = /^touch|^pointermove/.test(event.type) || /^(?:Arrow|Page|Tab|Home|End)/.test(key);
    if (!scrolls && !ASIDE.has(event.type)) hold(event);
    return true;
  }

  /** Nothing can be pointed at or pressed before the first state has been drawn. */
  get #shown() {
    return /** @type {State} */ (this.#state);
  }

  #selectorAt(/** @type {Element} */ element) {
    if (this.#mode === "rows") return rowsAround(element)?.selector ?? "";
    return this.#mode === "text" ? textAround(element) : fieldAt(element).selector;
  }

  #choose(/** @type {Element} */ element) {
    const { draft } = this.#shown;
    const selector = this.#selectorAt(element);
    this.#shown.notice = selector ? "" : "That is in no list. Point at a row that has others like it.";
    if (!selector) return this.#draw();
    if (this.#mode === "rows") Object.assign(draft, { rows: selector, fields: [], text: "" });
    else if (this.#mode === "text") Object.assign(draft, { rows: "", text: selector });
    else if (!draft.fields.some((each) => each.selector === selector)) {
      const chosen = fieldAt(element);
      const name = claimName(chosen.name, new Set(draft.fields.map((each) => each.name)));
      Object.assign(draft, { rows: "", fields: [...draft.fields, { ...chosen, name }] });
    }
    this.#save();
    this.#enter("");
  }

  #save(type = "edited") {
    this.#send({ type, draft: this.#shown.draft, url: location.href });
  }

  #enter(/** @type {Mode} */ mode) {
    this.#mode = mode;
    this.#overlay.mark({ hovered: [] });
    this.#draw();
  }

  #draw() {
    if (!this.#state) return;
    const { draft, notice, writes } = this.#state;
    const chosen = [draft.rows, draft.text, ...draft.fields.map(({ selector }) => selector)].flatMap(found);
    const header = make(
      "header",
      make("b", "WebMorph is recording"),
      button("Move", () => this.#overlay.changeSides(), "small"),
    );
    const view = writes || this.#mode === "naming" ? this.#naming() : this.#mode ? this.#pointing() : this.#watching();
    this.#overlay.mark({ chosen });
    this.#overlay.fill(header, ...(this.#question ?? [notice && make("p.notice", notice), ...view]));
  }

  #watching() {
    const { steps, draft } = this.#shown;
    const pointer = (/** @type {string} */ label, /** @type {Mode} */ mode) => button(label, () => this.#enter(mode));
    const hasResults = draft.rows || draft.text || draft.fields.length;
    return [
      steps.length
        ? make("ol", ...steps.map((step) => make("li", step)))
        : make("p.hint", "Do the job once, as you would."),
      make("p", "Then point at what you want:"),
      make("div.row", pointer("Rows", "rows"), pointer("A field", "field"), pointer("The text", "text")),
      ...this.#results(),
      make(
        "div.row",
        button("Start over", () => this.#send({ type: "restarted" })),
        hasResults && button("Next", () => this.#enter("naming"), "main"),
      ),
    ];
  }

  #results() {
    const { draft } = this.#shown;
    const removal = (/** @type {Partial<Draft>} */ change) => {
      const remove = () => {
        Object.assign(draft, change);
        this.#save();
        this.#draw();
      };
      return button("Remove", remove, "small");
    };
    const named = (/** @type {Draft["fields"][number]} */ each) =>
      this.#field(`Name for “${found(each.selector).map((at) => textOf(at, 30))}”`, each, "name");
    return [
      draft.rows && make("div.row", make("label", `${found(draft.rows).length} rows`), removal({ rows: "" })),
      ...draft.fields.map((each) =>
        make("div.row", named(each), removal({ fields: draft.fields.filter((f) => f !== each) })),
      ),
      draft.text && make("div.row", make("label", "The text"), removal({ text: "" })),
    ];
  }

  #pointing() {
    return [make("p", POINTING[this.#mode] ?? ""), button("Cancel", () => this.#enter(""))];
  }

  #naming() {
    const { draft, writes } = this.#shown;
    const inputs = draft.inputs.map((each) =>
      make(
        "div.row",
        this.#field(`Input for “${each.value}”`, each, "name"),
        each.is_typed && !writes && this.#field("Another value to try", each, "other"),
      ),
    );
    const back = () => (writes ? this.#send({ type: "withdrawn" }) : this.#enter(""));
    return [
      writes && make("p", "Nothing was sent. This becomes an action, which is served only if you approve it."),
      this.#field("Name of the tool", draft, "name"),
      ...inputs,
      inputs.length && make("p.hint", "Clear an input's name to keep its value fixed."),
      make(
        "div.row",
        button("Back", back),
        button("Finish", () => this.#save("finished"), "main"),
      ),
    ];
  }

  /** @template {string} Key @param {string} label @param {Record<Key, string>} holder @param {Key} key */
  #field(label, holder, key) {
    return field(label, holder[key], (value) => {
      holder[key] = value;
      this.#save();
    });
  }
}

function found(/** @type {string} */ selector) {
  return selector ? select(document, selector).filter((each) => !matches(each, HEADER_ROW)) : [];
}
