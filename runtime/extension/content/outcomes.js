// What a call of a control returns.

/**
 * @typedef {object} Outcome
 * @property {"shown" | "fetched" | "submitted"} outcome
 * @property {string} url
 * @property {string} [title]
 * @property {string} [appeared]
 * @property {string} [content]
 * @property {string} [note]
 */

import { read } from "../../browser/page/dom.js";
import { tidy } from "../../browser/page/text.js";
import { contentOf } from "./shown.js";

// In bytes of JSON. A result stays under 20 KB.
const ROOM = 16_000;
const MAX_URL_LENGTH = 2000;
const CUT = "[The rest is left out. Narrow the input, or read the page at `url`.]";
const NOTES = {
  changed: undefined,
  unchanged: "The page showed no change.",
  busy: "The page was still working, so this may not be all.",
  undrawn: "This is the page as it was served. Anything that its scripts would add may be missing.",
};

/** @param {string[]} appeared @param {keyof NOTES} state @param {number | null} failure A status. @returns {Outcome} */
export function shown(appeared, state, failure) {
  const news = within(ROOM / 2, appeared);
  return {
    outcome: "shown",
    url: location.href.slice(0, MAX_URL_LENGTH),
    title: tidy(read(document, "title")),
    appeared: news,
    content: within(ROOM - sizeOf(news), contentOf(document)),
    note: failure ? `One of the page's requests failed with status ${failure}, so this may not have worked.` : NOTES[state],
  };
}

/** @param {string} url @param {string} title @param {string[]} lines @param {keyof NOTES} state @returns {Outcome} */
export function fetched(url, title, lines, state = "changed") {
  return {
    outcome: "fetched",
    url: url.slice(0, MAX_URL_LENGTH),
    title: tidy(title),
    content: within(ROOM, lines),
    note: NOTES[state],
  };
}

/** @returns {Outcome} */
export function submitted(/** @type {string} */ url) {
  const note = "It was submitted, and the outcome is on the next page. Read that page, and do not call again.";
  return { outcome: "submitted", url: url.slice(0, MAX_URL_LENGTH), note };
}

function within(/** @type {number} */ room, /** @type {string[]} */ lines) {
  const kept = [];
  for (const line of lines) {
    // No character takes more than six bytes.
    if (sizeOf(line) > room) return [...kept, line.slice(0, room / 6).toWellFormed(), CUT].join("\n");
    room -= sizeOf(line);
    kept.push(line);
  }
  return kept.join("\n");
}

function sizeOf(/** @type {string} */ text) {
  return new TextEncoder().encode(JSON.stringify(text)).length;
}
