// Tools that the page declares through WebMCP.

/** @import { Schema, Widget } from "./types.js" */

import { pageTools } from "../../webmcp/page/host.js";
import { actingRiskOf } from "./risk.js";
import { readEach } from "./survey.js";
import { tidy } from "./text.js";

const MAX_TOOLS = 50;
const MAX_SCHEMA_LENGTH = 20_000;
// The host may be the page's own code, which need never answer.
const PATIENCE_MS = 1000;
const TOOL_NAME = /^[\w.-]{1,128}$/;

/** By name, since the order of registration can depend on the network. @returns {Promise<Widget[]>} */
export async function declaredTools() {
  const widgets = readEach(await registeredTools(), widgetOf);
  return widgets.sort((one, other) => (one.name < other.name ? -1 : 1)).slice(0, MAX_TOOLS);
}

/** @returns {Promise<any[]>} */
async function registeredTools() {
  let timer;
  try {
    const tools = await Promise.race([pageTools(), new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
    return Array.isArray(tools) ? tools : [];
  } catch {
    return [];
  } finally {
    clearTimeout(timer); // Or it would pass for the page's own, and the next action would wait for it.
  }
}

/** @returns {Widget | null} */
function widgetOf(/** @type {any} */ tool) {
  if (typeof tool.name !== "string" || !TOOL_NAME.test(tool.name)) return null;
  const saysReadOnly = tool.annotations?.readOnlyHint === true;
  return {
    kind: "declared",
    purpose: "other",
    name: tool.name, // Unchanged, since it is called by this name.
    description: tidy(String(tool.description ?? ""), 500),
    schema: schemaFrom(tool.inputSchema),
    risk: saysReadOnly ? "read" : (actingRiskOf(tool.name) ?? "write"),
    confidence: 1,
    evidence: ["document.modelContext", ...(saysReadOnly ? ["readOnlyHint"] : [])],
    inputs: [],
    button: null,
  };
}

/** Hosts give a schema as an object or as its JSON. @returns {Schema} */
function schemaFrom(/** @type {unknown} */ given) {
  const json = (typeof given === "string" ? given : JSON.stringify(given)) || "{}";
  if (json.length > MAX_SCHEMA_LENGTH) throw new RangeError("The schema is too large.");
  return { type: "object", properties: {}, ...JSON.parse(json, withoutLoneSurrogates) };
}

function withoutLoneSurrogates(/** @type {string} */ key, /** @type {unknown} */ value) {
  if (!key.isWellFormed()) return undefined;
  return typeof value === "string" ? value.toWellFormed() : value;
}
