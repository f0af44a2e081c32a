// From a step and a caller's input to a request, which the caller cannot steer anywhere else.

/** @import { Pairs } from "../addresses/urls.js" */
/** @import { CallerUrl, Http, Route } from "../definitions.js" */
/** @import { Input } from "../input.js" */
/** @import { Answer, Request } from "./fetching.js" */

import { fill, unescapedPlus } from "../addresses/escaping.js";
import { fits, keyIn, twinOf } from "../addresses/templates.js";
import { originOf, resolve, segmentsOf } from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { WIRE } from "../lore.js";
import { caseless, plain, shorten, transliterated } from "../text/words.js";
import { overlaid, spread, submission } from "./wire.js";

/** @typedef {Map<string, string>} Values Each input as the site wants it written. */

/** @returns {Values} */
export function wireValues(/** @type {Route} */ route, /** @type {Input} */ input) {
  const values = new Map();
  for (const [name, value] of Object.entries(input)) {
    const binding = route.bindings.find((each) => each.input === name);
    if (value === false && (!binding || binding.options.length)) continue; // A box that is not ticked sends nothing.
    if (!binding) {
      const reason = route.when ? `The site cannot combine it with \`${route.when}\`` : "This route cannot honour it";
      throw new CallError("INPUT_INVALID", `\`${name}\` must be left out. ${reason}.`);
    }
    const options = new Map(binding.options.map(([label, wire]) => [caseless(label), wire]));
    const labels = [value].flat().map(String);
    const written = labels.map((label) => options.get(caseless(label)) ?? spelt(name, label, binding.spelling));
    values.set(name, written.join(WIRE.SEVERAL));
  }
  return values;
}

function spelt(/** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ spelling) {
  if (spelling !== "slug") return spelling === "underscores" ? label.replaceAll(" ", "_") : label;
  const latin = transliterated(label);
  if (/(?![a-z])\p{L}/u.test(latin)) throw new CallError("INPUT_INVALID", `Give \`${name}\` in Latin letters.`);
  return (latin.match(/[a-z0-9]+/g) ?? []).join("-");
}

/** @param {Http} step @param {Values} values @param {Pairs} turn Asks for a later page. @returns {Request} */
export function requestFor(step, values, turn) {
  const { method, headers, body } = step;
  if (typeof step.url !== "string")
    return { url: twinFor(step.url, values), method: "GET", headers, body: "", form: [] };
  let url = step.url;
  for (const [name, value] of placedValues(step, values)) {
    if (!url.split(`{${name}}`)[0].includes("?")) checkSegment(name, value);
    url = fill(url, name, value.replaceAll(WIRE.SEVERAL, ","));
  }
  /** @type {Pairs} */
  let constants = step.parameters.flatMap((each) => (each.type === "constant" ? [[each.key, each.value]] : []));
  const sent = sentInputs(step, values);
  for (const { key, input, companions } of sent) {
    const rival = sent.find((other) => other.key === key && other.input !== input);
    if (rival)
      throw new CallError("INPUT_INVALID", `The site cannot combine \`${rival.input}\` with \`${input}\`. Give one.`);
    constants = overlaid(constants, companions);
  }
  const chosen = sent.flatMap(({ key, value, delimiter }) => spread(key, value, delimiter));
  return submission({ url, method, headers, body, form: [] }, overlaid(constants, [...chosen, ...turn]));
}

/** The inputs that are part of the URL itself. */
export function placedValues(/** @type {Http} */ { url }, /** @type {Values} */ values) {
  return [...values].filter(([name]) => typeof url === "string" && url.includes(`{${name}}`));
}

/** The parameters whose inputs are given, each with its value. */
export function sentInputs(/** @type {Http} */ { parameters }, /** @type {Values} */ values) {
  return parameters.flatMap((each) =>
    each.type === "input" && values.has(each.input) ? [{ ...each, value: values.get(each.input) ?? "" }] : [],
  );
}

/** The URL that the caller gave, if it is one that the step takes. */
export function callerUrl(/** @type {CallerUrl} */ { input, accepts }, /** @type {Values} */ values) {
  const given = values.get(input) ?? "";
  const [first] = accepts.templates;
  const url = resolve(given, given.startsWith("/") ? originOf(first) : undefined);
  const way = "Pass an item's `url` as it was given.";
  if (!url) throw new CallError("INPUT_INVALID", `\`${input}\` must be a URL like ${first}. ${way}`);
  if (url.split("/")[2].includes("@") || !fits(url, accepts)) {
    const like = accepts.templates.slice(0, 3).join(" or ");
    throw new CallError(
      "OUT_OF_SCOPE",
      `This tool reads only pages like ${like}, and ${shorten(url, 200)} is not one. ${way}`,
    );
  }
  return url;
}

function twinFor(/** @type {CallerUrl} */ wanted, /** @type {Values} */ values) {
  const url = callerUrl(wanted, values);
  if (/\{\d*\}/.test(wanted.becomes.split("?")[0])) {
    for (const name of [keyIn(url, wanted.accepts), ...segmentsOf(url)]) checkSegment("url", name);
  }
  return twinOf(url, wanted.accepts, wanted.becomes);
}

/** An escaped slash or a dot segment is a way out of the folder on some servers. */
function checkSegment(/** @type {string} */ name, /** @type {string} */ value) {
  if (/^\.*(;|$)|[/\\]/.test(value)) {
    throw new CallError("INPUT_INVALID", `\`${name}\` must be a name, and no path. Try one of its examples.`);
  }
}

/**
 * Sites send a visitor who asks for what is not there to some other page, which must not pass for the answer.
 * @param {Http} step @param {Route} route @param {Values} values @param {Answer} answer
 */
export function misdirection(step, route, values, { url, redirected }) {
  const rule = typeof step.url === "string" ? route.pages : ruleFor(step.url, values);
  if (!redirected || step.method === "POST" || !rule || fits(url, rule)) return null;
  const arrival = plain(unescapedPlus(url));
  if (typeof step.url === "string" && [...values.values()].some((value) => arrival.includes(plain(value)))) return null;
  if (typeof step.url !== "string" || placedValues(step, values).length) {
    return new CallError("NOT_FOUND", `The site has no such page, and sent us to ${url} instead. Check what you gave.`);
  }
  return new CallError("SITE_CHANGED", `The site sent us to ${url}, which is not this list. The site has changed.`);
}

function ruleFor(/** @type {CallerUrl} */ wanted, /** @type {Values} */ values) {
  const { becomes, accepts } = wanted;
  if (!becomes) return accepts;
  return {
    templates: [becomes.includes("{page}") ? twinFor(wanted, values) : becomes.replace(/\{\d+\}/g, "{}")],
    keys: [],
  };
}
