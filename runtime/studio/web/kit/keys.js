// Single keys. An element takes one by naming it in `aria-keyshortcuts`, so each works only where it makes sense.

import { button, dialog } from "./controls.js";
import { h } from "./dom.js";

const KEYS = [
  ["1 2 3 4", "Tools, Runs, Site, Log"],
  ["j k", "The next or previous tool, or site"],
  ["/", "The main field of the page"],
  ["↑ ↓", "Step through a result's rows, or the log's events"],
  ["?", "This list"],
];

export function keysButton() {
  const list = () =>
    KEYS.map(([keys, use]) => [
      h(
        "dt",
        {},
        keys.split(" ").map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, use),
    ]);
  const control = button("Shortcuts", () => dialog("Shortcuts", h("dl", "keys", list())), "quiet");
  control.ariaKeyShortcuts = "?";
  return control;
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = "jk".includes(event.key) ? neighbour(event.key === "j" ? 1 : -1) : taker(event.key);
    if (!target) return;
    event.preventDefault();
    target.focus();
    if (!target.closest("[data-steps=focus]")) target.click();
  });
}

/** @param {string} key */
function taker(key) {
  const takers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[aria-keyshortcuts]")]);
  return takers.find((each) => each.ariaKeyShortcuts === key);
}

/** @param {number} step */
function neighbour(step) {
  const links = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-steps] a")]);
  const from = links.find((link) => link === document.activeElement) ?? links.find((link) => link.ariaCurrent);
  return links[from ? links.indexOf(from) + step : 0];
}
