// From a site's HTML to an inert document, in which no script runs and nothing is loaded.

import { CallError } from "../errors.js";
import { DOM, UNCLOSED } from "../lore.js";

/** @typedef {{createHTML: (html: string) => string}} Policy */

const POLICY_NAME = "webmorph";
/** @type {Policy | undefined} It vouches for any text, so it must never leave this module. */
let policy;

export function parse(/** @type {string} */ html) {
  const closed = withFormattingClosed(html);
  policy ??= newPolicy();
  const markup = policy.createHTML(DOM.BARE_ROWS.match(closed) ? `<table>${closed}` : closed);
  try {
    return new DOMParser().parseFromString(markup, "text/html");
  } catch {
    const way = `Its owner must add \`${POLICY_NAME}\` to the \`trusted-types\` of its content security policy.`;
    throw new CallError("RUNTIME_ERROR", `This page forbids its scripts to parse HTML. ${way}`);
  }
}

/** Under Trusted Types, even an inert parser takes no plain string. @returns {Policy} */
function newPolicy() {
  const rules = { createHTML: (/** @type {string} */ html) => html };
  try {
    return Reflect.get(globalThis, "trustedTypes").createPolicy(POLICY_NAME, rules);
  } catch {
    return rules;
  }
}

/** A parser opens an unclosed tag again in every later block, so each is closed where its link or its block ends. */
function withFormattingClosed(/** @type {string} */ html) {
  const lower = html.toLowerCase();
  const count = (/** @type {string} */ text) => lower.split(text).length - 1;
  const names = UNCLOSED.FORMATTING.filter((name) => count(`<${name}>`) + count(`<${name} `) > count(`</${name}>`));
  if (!names.length) return html;
  const tags = UNCLOSED.TAG.all(html).flatMap(({ index, groups = {} }) =>
    groups.name ? [{ index, name: groups.name.toLowerCase(), isEnd: groups.end === "/" }] : [],
  );
  /** @type {Map<string, number[]>} */
  const opened = new Map(names.map((name) => [name, []]));
  for (const { index, name, isEnd } of tags) {
    if (isEnd) opened.get(name)?.pop();
    else opened.get(name)?.push(index);
  }
  const unclosed = new Set([...opened.values()].flat());
  let [result, done, waiting, isInNewLink] = ["", 0, "", false];
  for (const { index, name, isEnd } of tags) {
    if (waiting && (UNCLOSED.BLOCKS.has(name) || (name === "a" && isEnd && !isInNewLink))) {
      [result, done, waiting] = [result + html.slice(done, index) + waiting, index, ""];
    }
    if (name === "a") isInNewLink = waiting !== "" && !isEnd;
    else if (unclosed.has(index)) waiting = `</${name}>${waiting}`;
  }
  return result + html.slice(done);
}
