// Numbers, times and sentences, as a person reads them.

import { h } from "./dom.js";

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(url: string) => string} */
export const bare = (url) => url.replace(/^https?:\/\//, "").replace(/\/$/, "");

/** @type {(url: string) => string} */
export const pathOf = (url) => url.replace(/^https?:\/\/[^/]+(?=\/)/, "");

/** @param {number} seconds */
export function duration(seconds) {
  if (!seconds) return "0 s";
  if (seconds < 1) return `${Math.max(1, Math.round(seconds * 1000))} ms`;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

/** @type {(time: string) => string} */
export const when = (time) => DATE.format(new Date(time));

/** @type {(time: string) => string} */
export const clock = (time) => CLOCK.format(new Date(time));

/**
 * A message, with what stands between backticks as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
