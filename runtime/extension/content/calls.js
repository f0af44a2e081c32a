// Calls, which anything in the page may make. Each is judged by the decisions as they stand, and by nothing it says.

/** @import { Decision, ExportedTool } from "../shared/types.js" */
/** @import { Confirm } from "./operating.js" */

import { readDefinitions } from "../../webmcp/page/definitions.js";
import { CallError, errorResult } from "../../webmcp/page/errors.js";
import { checkedInput } from "../../webmcp/page/input.js";
import { runTool } from "../../webmcp/page/runner.js";
import { ask } from "./asking.js";
import { operate } from "./operating.js";

export class Calls {
  #decisions;
  /** @type {Map<number, AbortController>} */
  #open = new Map();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  constructor(/** @type {() => Promise<Decision[]>} */ decisions) {
    this.#decisions = decisions;
  }

  /**
   * One at a time, since they share the page's fields and the person's attention. It never rejects.
   * @param {number} id
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  make(id, name, input) {
    const call = new AbortController();
    this.#open.set(id, call);
    this.#last = this.#last
      .then(() => this.#run(name, input, call.signal))
      .catch(errorResult)
      .finally(() => {
        call.abort();
        this.#open.delete(id);
      });
    return this.#last;
  }

  cancel(/** @type {number} */ id) {
    this.#open.get(id)?.abort();
  }

  /** @param {string} name @param {Record<string, unknown>} input @param {AbortSignal} signal */
  async #run(name, input, signal) {
    const { id, tool } = await this.#approval((decision) => decision.tool.name === name);
    signal.throwIfAborted();
    const given = checkedInput(tool.schema, input);
    /** @type {Confirm} */
    const confirm = async (sending, isRepeated) => {
      await ask(id, { name, description: tool.description, risk: tool.risk, sending, isRepeated }, signal);
      await this.#approval((decision) => decision.id === id);
    };
    return tool.kind === "exported" ? runExported(tool, given, confirm, signal) : operate(tool, given, confirm, signal);
  }

  async #approval(/** @type {(decision: Decision) => boolean} */ isMeant) {
    const found = (await this.#decisions()).find((decision) => decision.verdict === "approved" && isMeant(decision));
    if (found) return found;
    throw new CallError("PERMISSION_DENIED", "This tool is not approved. Ask the person to approve it in WebMorph.");
  }
}

/** @param {ExportedTool} tool @param {Record<string, unknown>} input @param {Confirm} confirm @param {AbortSignal} signal */
async function runExported(tool, input, confirm, signal) {
  const definitions = readDefinitions(JSON.parse(tool.definitions), location.origin);
  if (tool.risk !== "read") {
    /** @type {[string, string][]} */
    const inputs = Object.entries(input).map(([name, value]) => [name, [value].flat().join("\n")]);
    const where = { page: location.href, button: "", request: tool.evidence.join("\n"), receiver: location.origin };
    await confirm({ ...where, inputs, others: [] }, false);
  }
  return runTool(definitions, definitions.tools[0], input, { signal });
}
