// Reading the page that a form leads to, without going there.

/** @import { Destination } from "./departure.js" */
/** @import { Outcome } from "./outcomes.js" */

import { attribute, read, select } from "../../browser/page/dom.js";
import { Answer } from "../../webmcp/page/calling/fetching.js";
import { CallError } from "../../webmcp/page/errors.js";
import { treeOf } from "../../webmcp/page/markup/furniture.js";
import { wallOf } from "../../webmcp/page/reading/walls.js";
import { encodingOf } from "../../webmcp/page/text/decoding.js";
import { Before, saysBusy } from "./calm.js";
import { fetched } from "./outcomes.js";
import { contentOf } from "./shown.js";

const MAX_BYTES = 5_000_000;
const PATIENCE_MS = 20_000;
const MOST_REFRESHES = 3;
const REFRESH_AT_ONCE = /^\s*[0-3]\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;
const TEXT = /^text\/|json|xml/i;

/**
 * @param {Destination} destination
 * @param {AbortSignal} cancelled
 * @param {number} [refreshes] How many pages have sent us on so far.
 * @returns {Promise<Outcome | null>} Null if only going there can show the answer.
 */
export async function readInPlace({ url, body }, cancelled, refreshes = 0) {
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(PATIENCE_MS)]);
  const answer = await download(url, { method: body ? "POST" : "GET", body, signal });
  checkNotRefused(answer);
  const type = answer.header("Content-Type").toLowerCase() || "text/html";
  if (!TEXT.test(type)) return fetched(answer.url, "", [`A file of the type ${type}, which is not read.`]);
  if (!type.includes("html")) return fetched(answer.url, "", answer.text.split("\n"));

  const page = parsed(answer.text);
  const onward = refreshOf(page, answer.url);
  if (onward) {
    if (refreshes < MOST_REFRESHES) return readInPlace({ url: onward, body: null }, signal, refreshes + 1);
    throw new CallError("RUNTIME_ERROR", "The site keeps sending its visitor on to other pages. Try again later.");
  }
  const [title, lines] = [read(page, "title"), linesOf(page, answer.url)];
  const says = !body && select(page, "script").length ? await whatServerSays(url, lines, signal) : "an answer";
  if (says === "an answer") return fetched(answer.url, title, lines);
  // "No results for pear" only repeats the query too, and is not worth taking the person's tab away for.
  return (await drawInFrame(url, signal)) ?? (says === "the query" ? fetched(answer.url, title, lines, "undrawn") : null);
}

/** Where a page sends its visitor straight on to. */
function refreshOf(/** @type {Document} */ page, /** @type {string} */ url) {
  const [meta] = select(page, "meta[http-equiv=refresh i]:not(noscript *)");
  const [, address] = (meta && REFRESH_AT_ONCE.exec(attribute(meta, "content"))) ?? [];
  const onward = address && URL.parse(address, url)?.href;
  return onward && onward !== url ? onward : null;
}

/** With the person's cookies, as their own search would be. @param {string} url @param {RequestInit} options */
async function download(url, options) {
  try {
    // A redirect to another origin fails.
    const response = await fetch(url, { ...options, mode: "same-origin", headers: { Accept: "text/html, */*;q=0.8" } });
    const type = response.headers.get("Content-Type") ?? "text/html";
    const blob = TEXT.test(type) ? await response.blob() : new Blob();
    const bytes = new Uint8Array(await blob.slice(0, MAX_BYTES).arrayBuffer());
    const encoding = encodingOf(bytes, type);
    return new Answer(response, new TextDecoder(encoding).decode(bytes), encoding);
  } catch {
    if (options.signal?.aborted) throw new CallError("TIMEOUT", "The site did not answer in time. Try again later.");
    throw new CallError("RUNTIME_ERROR", "The site could not be reached, or it redirected elsewhere. Try again later.");
  }
}

/** A sign-in box may stand beside a short answer, so it is a wall only where the site has sent us on to it. */
function checkNotRefused(/** @type {Answer} */ answer) {
  const { status, ok, redirected } = answer;
  const wall = wallOf(treeOf(answer));
  if (wall === "challenge" || status === 429) {
    throw new CallError("BLOCKED", "The site checks for bots, or limits requests. Ask the person to look at it.");
  }
  if (status === 401 || status === 403 || (wall && redirected)) {
    throw new CallError("PERMISSION_DENIED", "The site refused, or wants a sign-in. Ask the person to look at it.");
  }
  if (status === 404 || status === 410) throw new CallError("NOT_FOUND", "The site has no such page. Check the input.");
  if (!ok) throw new CallError("RUNTIME_ERROR", `The site answered with status ${status}. Try again later.`);
}

function parsed(/** @type {string} */ html) {
  return new DOMParser().parseFromString(html, "text/html");
}

function linesOf(/** @type {Document} */ page, /** @type {string} */ url) {
  const [base] = select(page, "base[href]");
  return contentOf(page, (base && URL.parse(attribute(base, "href"), url)?.href) || url);
}

/**
 * What the server's page says that it does not say without the query. Short of an answer, scripts may draw one.
 * @param {string} url @param {string[]} lines @param {AbortSignal} signal
 * @returns {Promise<"nothing" | "the query" | "an answer">}
 */
async function whatServerSays(url, lines, signal) {
  const bare = url.replace(/[?#].*/s, "");
  if (!lines.length || lines.some(saysBusy)) return "nothing";
  if (bare === url) return "an answer";
  const { text } = await download(bare, { signal });
  const usual = linesOf(parsed(text), bare);
  if (usual.join() === lines.join()) return "nothing";
  const [known, words] = [new Set(usual), [...new URL(url).searchParams.values()].filter(Boolean)];
  const isEcho = (/** @type {string} */ line) => !line.includes("](") && words.some((word) => line.includes(word));
  const news = lines.filter((line) => !known.has(line));
  return news.length > 0 && news.every(isEcho) ? "the query" : "an answer";
}

/** Out of sight, and unable to submit a form, open a window or move this one. @returns {Promise<Outcome | null>} */
async function drawInFrame(/** @type {string} */ url, /** @type {AbortSignal} */ signal) {
  const frame = Object.assign(document.createElement("iframe"), { src: url, inert: true, ariaHidden: "true" });
  frame.sandbox.add("allow-scripts", "allow-same-origin");
  frame.style.cssText = "position: fixed; inset: 0; width: 100vw; height: 100vh; opacity: 0; pointer-events: none";
  try {
    await new Promise((resolve) => {
      frame.addEventListener("load", resolve);
      signal.addEventListener("abort", resolve);
      read(document, "documentElement").append(frame);
    });
    if (signal.aborted) throw new CallError("TIMEOUT", "The results did not load in time. Try again later.");
    const page = frame.contentDocument;
    if (!page || page.URL === "about:blank") return null; // The site forbids frames.
    const state = await new Before(page).calm(signal);
    return fetched(url, read(page, "title"), contentOf(page), state === "busy" || signal.aborted ? "busy" : "changed");
  } finally {
    frame.remove();
  }
}
