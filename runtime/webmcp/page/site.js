// The entry of the script that a site's owner includes. By including it, they vouch for its definitions.

import { readDefinitions } from "./definitions.js";
import { errorResult } from "./errors.js";
import { register } from "./host.js";
import { listingOf, runTool } from "./runner.js";

/** A name that is taken stays with the tool that has it, so a second copy of the script registers nothing. */
export async function offer(/** @type {unknown} */ parsed) {
  const definitions = readDefinitions(parsed, location.origin);
  const registered = definitions.tools.map((tool) =>
    register({
      ...listingOf(tool),
      execute: (input, call) =>
        runTool(definitions, tool, input, { signal: call?.signal, mayPost: true }).catch(errorResult),
    }),
  );
  await Promise.all(registered);
}
