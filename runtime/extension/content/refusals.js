/** @import { Refusal } from "../shared/types.js" */

import { CallError } from "../../webmcp/page/errors.js";

/**
 * What was found, or else the end of the call.
 * @template {object} Found
 * @param {Found | Refusal} found
 * @returns {Found}
 */
export function orRefuse(found) {
  if (!("error" in found)) return found;
  if (found.error !== "changed") {
    throw new CallError(
      "LOCATOR_MISSING",
      `The control is not in this page: ${found.detail}. Go to a page that has it.`,
    );
  }
  throw new CallError("SITE_CHANGED", `The control has changed: ${found.detail}. Ask the person to review it again.`);
}
