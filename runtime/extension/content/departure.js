// A navigation would end a call, so each one that a call causes is noticed before it starts, and may be held back.

import { attribute, read } from "../../browser/page/dom.js";

/** @typedef {{url: string, body: FormData | URLSearchParams | null}} Destination */

export class Departures {
  /** @type {Destination | null} The last one that was held back. */
  held = null;
  /** @type {PromiseWithResolvers<Destination>} */
  #next = Promise.withResolvers();
  #holds = (/** @type {string} */ _url) => true;
  /** @type {Set<unknown>} What the person has clicked meanwhile. `userInitiated` is true of our own clicks too. */
  #clicked = new Set();

  /**
   * At first every navigation is held back: a menu that submits on change would send a form that is half filled.
   * @param {Document} page That of the control, which may be a frame's.
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    for (const view of new Set([window, read(page, "defaultView")])) {
      view.navigation.addEventListener("navigate", this.#notice.bind(this), { signal });
      view.addEventListener("click", this.#noticeClick.bind(this), { signal, capture: true });
    }
  }

  /** The next navigation. From now on, only those are held back whose address `holds`. */
  next(/** @type {(url: string) => boolean} */ holds) {
    this.#holds = holds;
    this.#clicked.clear();
    this.#next = Promise.withResolvers();
    return this.#next.promise;
  }

  #noticeClick(/** @type {Event} */ event) {
    if (event.isTrusted) this.#clicked = new Set(event.composedPath());
  }

  #notice(/** @type {NavigateEvent} */ event) {
    const { destination, navigationType, sourceElement, downloadRequest, cancelable } = event;
    const isPersons = navigationType === "traverse" || this.#clicked.has(sourceElement);
    if (isPersons || destination.sameDocument || downloadRequest !== null) return;
    const going = { url: destination.url, body: bodyOf(event) };
    if (cancelable && this.#holds(going.url)) {
      event.preventDefault();
      this.held = going;
    }
    this.#next.resolve(going);
  }
}

function bodyOf(/** @type {NavigateEvent} */ { formData, sourceElement: source }) {
  if (!formData) return null;
  const encoding = source && (attribute(source, "formenctype") || attribute(read(source, "form") ?? source, "enctype"));
  if (encoding?.toLowerCase() === "multipart/form-data") return formData;
  return new URLSearchParams(
    [...formData].map(([name, value]) => [name, typeof value === "string" ? value : value.name]),
  );
}
