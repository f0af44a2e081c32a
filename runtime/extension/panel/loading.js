// A file from `webmorph export --format webmcp`. It is data that anyone may have written, and it approves nothing.

/** @import { ExportedTool } from "../shared/types.js" */

import { readDefinitions } from "../../webmcp/page/definitions.js";
import { posts } from "../../webmcp/page/runner.js";
import { amend } from "../shared/decisions.js";
import { undecided } from "./review.js";

const MAX_MEGABYTES = 2;

/**
 * In place of the last file's tools. A decision outlives that only if its tool is exactly what it was.
 * @param {string} origin
 * @param {File} file
 * @returns {Promise<string[]>} The names of the tools that were left out, because they POST.
 * @throws {Error} With a message for the person.
 */
export async function load(origin, file) {
  const { tools, posting } = toolsIn(await jsonIn(file), origin);
  await amend(origin, (decisions) => {
    const earlier = new Map(decisions.map((each) => [each.tool.kind === "exported" && each.tool.definitions, each]));
    const loaded = tools.map((tool) => earlier.get(tool.definitions) ?? undecided(tool));
    return [...decisions.filter(({ tool }) => tool.kind !== "exported"), ...loaded];
  });
  return posting;
}

async function jsonIn(/** @type {File} */ file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`It is larger than ${MAX_MEGABYTES} MiB.`);
  try {
    return JSON.parse(await file.text());
  } catch {
    throw new Error("It is no JSON. Choose the .json file that `webmorph export SITE --format webmcp` writes.");
  }
}

/** @param {any} parsed @param {string} origin */
function toolsIn(parsed, origin) {
  const defined = readDefinitions(parsed, origin).tools;
  /** @type {ExportedTool[]} */
  const tools = defined.map(({ name, description, inputSchema, program }, index) => {
    const steps = [program, ...program.translations].flatMap(({ routes }) => routes.flatMap((route) => route.steps));
    const urls = steps.flatMap((step) =>
      step.type === "http" ? (typeof step.url === "string" ? step.url : step.url.accepts.templates) : [],
    );
    return {
      kind: "exported",
      name,
      description: description || name,
      schema: { ...inputSchema, type: "object", properties: inputSchema.properties ?? {} },
      risk: "read",
      evidence: [...new Set(urls)].map((url) => `GET ${url}`),
      definitions: JSON.stringify({ ...parsed, tools: [parsed.tools[index]], left_out: [] }),
    };
  });
  // Nothing in a file proves that its POST only reads.
  const { reading = [], posting = [] } = Object.groupBy(tools, (_, at) => (posts(defined[at]) ? "posting" : "reading"));
  return { tools: reading, posting: posting.map(({ name }) => name) };
}
