// The one place where a tool reaches the network. Whatever its definition says, it reads this origin as a stranger.

/** @import { Json } from "../reading/json.js" */

import { actingPart } from "../addresses/acting.js";
import { pathOf } from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { EXCHANGE } from "../lore.js";
import { parseJson } from "../reading/json.js";
import { encodingOf } from "../text/decoding.js";

/** @typedef {{url: string, method: string, headers: [string, string][], body: string, form: [string, string][]}} Request */
/** @typedef {{start: string, mayPost: boolean, signal: AbortSignal}} Terms `start` is where discovery started. */

export class Answer {
  /** @type {{value: Json | undefined} | undefined} */
  #parsed;
  #response;

  /** @param {Response} response @param {string} text @param {string} encoding */
  constructor(response, text, encoding) {
    this.#response = response;
    this.url = response.url;
    this.status = response.status;
    this.ok = response.ok;
    this.redirected = response.redirected;
    this.text = text;
    this.encoding = encoding;
  }

  header(/** @type {string} */ name) {
    return this.#response.headers.get(name) ?? "";
  }

  /** Undefined if it is no JSON. */
  get json() {
    return (this.#parsed ??= { value: parseJson(this.text) }).value;
  }

  /** For reading a piece of markup that this answer holds. */
  holding(/** @type {string} */ markup) {
    return new Answer(this.#response, markup, "utf-8");
  }
}

export async function send(/** @type {Request} */ request, /** @type {Terms} */ terms) {
  check(request, terms);
  const headers = new Headers(request.headers);
  if (!headers.has("accept")) headers.set("accept", EXCHANGE.HEADERS.get("Accept") ?? "");
  // A site may answer in its visitor's language, and a tool knows only the labels of the one that it was made from.
  if (!headers.has("accept-language")) headers.set("accept-language", "*");
  /** @type {RequestInit} */
  const options = {
    method: request.method,
    headers,
    body: request.method === "GET" ? null : request.body || new URLSearchParams(request.form),
    // Without cookies it gets the pages that it was validated on, and can neither read nor act as the visitor.
    credentials: "omit",
    cache: "no-store", // The cache holds the visitor's own pages.
    mode: "same-origin",
    signal: terms.signal,
  };
  try {
    const response = await fetch(request.url, options);
    checkHarmless(response.url, terms);
    const body = await bodyOf(response);
    const encoding = encodingOf(body, response.headers.get("content-type") ?? "");
    return new Answer(response, new TextDecoder(encoding).decode(body), encoding);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw await failureOf(request.url, options);
  }
}

function check(/** @type {Request} */ { url, method, headers }, /** @type {Terms} */ terms) {
  if (URL.parse(url)?.origin !== location.origin) {
    throw new CallError("OUT_OF_SCOPE", `${url} is not on ${location.origin}, which is all that these tools read.`);
  }
  // Some servers take a request's method from a header.
  if ((method !== "GET" && !terms.mayPost) || headers.some(([name]) => /method/i.test(name))) {
    throw new CallError(
      "PERMISSION_DENIED",
      `This request to ${url} could change the site, and these tools only read.`,
    );
  }
  checkHarmless(url, terms);
}

/** The folder that discovery started in was the operator's choice, whatever it is called. */
function checkHarmless(/** @type {string} */ url, /** @type {Terms} */ { start }) {
  const home = pathOf(start).replace(/\/*$/, "/");
  const judged = home !== "/" && pathOf(url).startsWith(home) ? url.replace(home, "/") : url;
  const part = url !== start && actingPart(judged);
  if (part) {
    const message = `${url} looks as if it signs in or acts (${part}), and these tools only read.`;
    throw new CallError("PERMISSION_DENIED", `${message} A person must open it themselves.`);
  }
}

async function bodyOf(/** @type {Response} */ response) {
  const type = response.headers.get("content-type")?.toLowerCase() ?? "";
  const reader = response.body?.getReader();
  const chunks = [];
  let size = 0;
  while (reader && (EXCHANGE.READABLE_TYPE.search(type) || response.url.endsWith(".txt"))) {
    const { value } = await reader.read();
    if (!value || (size += value.length) > EXCHANGE.MAX_PAGE_BYTES) break;
    chunks.push(value);
  }
  await reader?.cancel();
  if (size > EXCHANGE.MAX_PAGE_BYTES) throw new CallError("RUNTIME_ERROR", `${response.url} is too large to read.`);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A browser does not say why a request failed. Asking again shows whether it was a redirect that it would not follow. */
async function failureOf(/** @type {string} */ url, /** @type {RequestInit} */ options) {
  const again = await fetch(url, { ...options, redirect: "manual" }).catch(() => null);
  if (again?.type === "opaqueredirect") {
    const causes = `It leads off ${location.origin}, or round in a circle, as where a site insists on a cookie.`;
    return new CallError("OUT_OF_SCOPE", `${url} redirects to no page that these tools can read. ${causes}`);
  }
  const causes = "The site may be down, or this page's content security policy may lack `connect-src 'self'`.";
  return new CallError("RUNTIME_ERROR", `${url} could not be fetched. ${causes}`);
}
