// Runs an exported tool's program, as runtime/interpreter does. It needs only `fetch` and `DOMParser`, so an extension's
// content script can call it too.

/** @import { Definition, Definitions, Field } from "./definitions.js" */
/** @import { Input } from "./input.js" */
/** @import { Item } from "./reading/fields.js" */

import { parseCursor } from "./calling/cursors.js";
import { answerDetail } from "./calling/details.js";
import { Execution } from "./calling/execution.js";
import { answerList } from "./calling/lists.js";
import { wireValues } from "./calling/requests.js";
import { routeFor } from "./calling/routes.js";
import { CallError } from "./errors.js";
import { checkedInput } from "./input.js";
import { TOOL, TOOLS } from "./lore.js";
import { breachOf } from "./schema.js";

/** What a host needs to know of a tool, less how to run it. */
export function listingOf(/** @type {Definition} */ { name, description, inputSchema }) {
  return { name, description, inputSchema, annotations: { readOnlyHint: true, untrustedContentHint: true } };
}

/** Whether it needs `mayPost`. */
export function posts(/** @type {Definition} */ { program }) {
  const routes = [program, ...program.translations].flatMap((each) => each.routes);
  return routes.some(({ steps }) => steps.some((step) => step.type === "http" && step.method === "POST"));
}

/**
 * @param {Definitions} definitions As `readDefinitions` gives them.
 * @param {Definition} tool One of them.
 * @param {unknown} input
 * @param {{signal?: AbortSignal, mayPost?: boolean}} [options] Nothing in a definition proves that its POST only reads,
 *   so `mayPost` is for those that the site's owner vouches for.
 * @returns {Promise<object>} It fits the tool's output schema.
 * @throws {CallError} Or the signal's reason.
 */
export async function runTool(definitions, tool, input, { signal, mayPost = false } = {}) {
  const deadline = AbortSignal.timeout(TOOLS.TIMEOUT * 1000);
  const terms = { start: definitions.url, mayPost, signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]) };
  try {
    const { own, given } = parted(tool, checkedInput(tool.inputSchema, input));
    const cursor = parseCursor(String(own.cursor ?? ""));
    const { route, rest } = routeFor(tool.program, given, cursor);
    const result = await answer(new Execution(route, wireValues(route, rest), cursor, terms), tool, own);
    const breach = breachOf(result, tool.outputSchema);
    if (breach !== null)
      throw new CallError("OUTPUT_INVALID", `The answer breaks the tool's schema at ${breach || "/"}.`);
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    if (deadline.aborted) throw new CallError("TIMEOUT", `The site took over ${TOOLS.TIMEOUT} s. Try again later.`);
    throw error instanceof CallError ? error : new CallError("RUNTIME_ERROR", `This tool's program failed: ${error}`);
  }
}

/** The inputs that say how much to give, and the site's. An old tool may have bound such a name to the site. */
function parted(/** @type {Definition} */ { program }, /** @type {Input} */ input) {
  const bound = program.routes.flatMap(({ bindings }) => bindings.map((binding) => binding.input));
  const { own = [], given = [] } = Object.groupBy(Object.entries(input), ([name]) =>
    TOOL.OWN_INPUTS.has(name) && !bound.includes(name) ? "own" : "given",
  );
  return { own: Object.fromEntries(own), given: Object.fromEntries(given) };
}

function answer(/** @type {Execution} */ execution, /** @type {Definition} */ { program }, /** @type {Input} */ own) {
  const { records } = execution;
  const lost = Object.fromEntries(program.lost.map((name) => [name, null]));
  if (!records) return answerDetail(execution, lost, String(own.find ?? ""));
  const kept = own.fields && keptOf(records.fields, ["title", "url", ...program.identifiers, ...[own.fields].flat()]);
  /** @param {Item} item */
  const trimmed = (item) => Object.entries({ ...lost, ...item }).filter(([name]) => !kept || kept.includes(name));
  const limit = Number(own.limit ?? Infinity);
  return answerList(execution, records, (items) => items.slice(0, limit).map(trimmed).map(Object.fromEntries));
}

/** A sum means nothing without its currency. */
function keptOf(/** @type {Field[]} */ fields, /** @type {unknown[]} */ asked) {
  const hasMoney = fields.some(({ name, type }) => type === "money" && asked.includes(name));
  return [...asked, ...fields.flatMap(({ name, type }) => (hasMoney && type === "currency" ? [name] : []))];
}
