/**
 * @typedef {"INPUT_INVALID" | "OUT_OF_SCOPE" | "NOT_FOUND" | "SITE_CHANGED" | "OUTPUT_INVALID" | "BLOCKED"
 *   | "PERMISSION_DENIED" | "TIMEOUT" | "RUNTIME_ERROR" | "LOCATOR_MISSING"} ErrorCode
 */

/** A call has failed, and the message says what to do. */
export class CallError extends Error {
  /** @param {ErrorCode} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** A failure as MCP has it. A host would hide the message of one that is thrown. */
export function errorResult(/** @type {unknown} */ error) {
  const text = error instanceof CallError ? `${error.code}: ${error.message}` : `RUNTIME_ERROR: ${error}`;
  return { isError: true, content: [{ type: "text", text }] };
}
