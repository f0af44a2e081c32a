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
const TEXT = /^text\/|json|xml/i;

/**
 * @param {Destination} destination
 * @param {AbortSignal} cancelled
 * @returns {Promise<Outcome | null>} Null if only going there can show the answer.
 */
export async function readInPlace({ url, body }, cancelled) {
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(PATIENCE_MS)]);
  const answer = await download(url, { method: body ? "POST" : "GET", body, signal });
  checkNotRefused(answer);
  const type = answer.header("Content-Type").toLowerCase() || "text/html";
  if (!TEXT.test(type)) return fetched(answer.url, "", [`A file of the type ${type}, which is not read.`]);
  if (!type.includes("html")) return fetched(answer.url, "", answer.text.split("\n"));

  const page = parsed(answer.text);
  const lines = linesOf(page, answer.url);
  const mayBeDrawn = !body && select(page, "script").length > 0;
  if (mayBeDrawn && (await isShell(url, lines, signal))) return drawInFrame(url, signal);
  return fetched(answer.url, read(page, "title"), lines);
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
 * Whether any answer is left to scripts: the server says nothing, or to wait, or the same as without the query.
 * @param {string} url @param {string[]} lines @param {AbortSignal} signal
 */
async function isShell(url, lines, signal) {
  const bare = url.replace(/[?#].*/s, "");
  if (!lines.length || lines.some(saysBusy)) return true;
  if (bare === url) return false;
  const { text } = await download(bare, { signal });
  return linesOf(parsed(text), bare).join() === lines.join();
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
    return fetched(url, read(page, "title"), contentOf(page), state === "busy" || signal.aborted);
  } finally {
    frame.remove();
  }
}
