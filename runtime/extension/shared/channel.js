// Messages between the page's world and the content script. The page can read and forge every one, so none of them
// approves or confirms anything. They are DOM events, which arrive at once: an answer can leave before a navigation.

/** @import { FromPage, ToPage } from "./types.js" */

/** @typedef {Record<string, (value: unknown) => boolean>} Shape */

const MAX_LENGTH = 2_000_000;

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isObject = (/** @type {unknown} */ value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @template {{type: string}} Message */
class Channel {
  #event;
  #shapes;

  /** @param {string} event @param {Record<Message["type"], Shape>} shapes */
  constructor(event, shapes) {
    this.#event = event;
    this.#shapes = new Map(Object.entries(/** @type {Record<string, Shape>} */ (shapes)));
  }

  send(/** @type {Message} */ message) {
    window.dispatchEvent(new CustomEvent(this.#event, { detail: JSON.stringify(message) }));
  }

  /** What has none of the shapes is dropped. @param {(message: Message) => void} listener */
  listen(listener) {
    window.addEventListener(this.#event, (event) => {
      const message = this.#parse(/** @type {CustomEvent} */ (event).detail);
      if (message) listener(message);
    });
  }

  /** @returns {Message | null} */
  #parse(/** @type {unknown} */ text) {
    if (typeof text !== "string" || text.length > MAX_LENGTH) return null;
    try {
      const message = JSON.parse(text);
      const shape = this.#shapes.get(message.type);
      return shape && Object.entries(shape).every(([key, fits]) => fits(message[key])) ? message : null;
    } catch {
      return null;
    }
  }
}

/** @type {Channel<ToPage>} */
export const toPage = new Channel("webmorph:to-page", {
  offers: { script: isText, round: Number.isInteger, offers: Array.isArray },
  result: { id: Number.isInteger, result: isObject },
});

/** @type {Channel<FromPage>} */
export const fromPage = new Channel("webmorph:from-page", {
  hello: {},
  call: { script: isText, id: Number.isInteger, name: isText, input: isObject },
  cancel: { id: Number.isInteger },
  requests: { open: Number.isInteger },
  registered: {
    round: Number.isInteger,
    host: (host) => host === "native" || host === "local" || host === "none",
    names: (names) => Array.isArray(names) && names.every(isText),
  },
});

/** Runs `start` only the first time that its script is injected into this world of the page. */
export function once(/** @type {() => void} */ start) {
  const mark = Symbol.for("webmorph.extension");
  if (Object.hasOwn(window, mark)) return;
  Object.defineProperty(window, mark, { value: true });
  start();
}
