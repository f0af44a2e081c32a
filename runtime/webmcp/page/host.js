// The one module that touches `document.modelContext`. It belongs in the page's own world, where clients look for it.

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} [title]
 * @property {string} description
 * @property {object} [inputSchema] No host checks an input against it.
 * @property {Record<string, boolean>} [annotations] Such as `readOnlyHint` and `untrustedContentHint`.
 * @property {(input: Record<string, unknown>, call: {signal: AbortSignal}) => unknown} execute
 *   A client gets what it returns as text. A host hides what it throws, so a failure is best returned.
 */

/** @typedef {Omit<Tool, "execute"> & {origin: string, window: Window}} ListedTool */
/** @typedef {{signal?: AbortSignal}} Abortable */
/** @typedef {Pick<LocalHost, "registerTool" | "getTools" | "executeTool"> & {isLocalHost?: true}} Host */

const TOOL_NAME = /^[\w.-]{1,128}$/;

/**
 * Offers a tool until the signal is aborted.
 * @param {Tool} tool
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} False if the name is taken: the tool that has it stays.
 */
export async function register(tool, signal) {
  const host = theHost();
  try {
    await host.registerTool(tool, { signal });
    return true;
  } catch (error) {
    // A taken name is refused with the same kind of error as a malformed tool.
    if ((await host.getTools()).some(({ name }) => name === tool.name)) return false;
    throw error;
  }
}

/** Who keeps the tools. The browser's own agent sees only a native host; a local one serves scripts and extensions. */
export function hostKind() {
  return theHost().isLocalHost ? "local" : "native";
}

/**
 * What the page has registered. It installs no host, and one of the page's own making may answer anything.
 * @returns {unknown}
 */
export function pageTools() {
  return presentHost()?.getTools() ?? [];
}

function presentHost() {
  // The prototype is asked first, because an element of the same name would hide the browser's own host.
  return Reflect.get(Document.prototype, "modelContext", document) ?? Reflect.get(document, "modelContext");
}

/** @returns {Host} */
function theHost() {
  const host = presentHost();
  if (typeof host?.registerTool === "function") return host;
  const local = new LocalHost();
  Object.defineProperty(document, "modelContext", { value: local, configurable: true });
  return local;
}

/** Stands in where the browser has no WebMCP, and answers as Chromium's own host does. */
class LocalHost extends EventTarget {
  /** @type {Map<string, Tool>} */
  #tools = new Map();

  /** @returns {true} */
  get isLocalHost() {
    return true;
  }

  get [Symbol.toStringTag]() {
    return "WebMorphLocalHost";
  }

  /** @param {Tool} tool @param {Abortable} [options] */
  async registerTool(tool, { signal } = {}) {
    const { name, description, execute } = tool;
    if (typeof name !== "string" || typeof execute !== "function") throw new TypeError("Not a tool");
    if (!TOOL_NAME.test(name)) throw new DOMException("Invalid tool name", "InvalidStateError");
    if (this.#tools.has(name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
    if (!description) throw new DOMException("Description is required", "InvalidStateError");
    signal?.throwIfAborted();
    this.#tools.set(name, { ...copyOf(tool), execute });
    signal?.addEventListener("abort", () => this.#unregister(name), { once: true });
    this.dispatchEvent(new Event("toolchange"));
  }

  /** @returns {Promise<ListedTool[]>} */
  async getTools() {
    const tools = [...this.#tools.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
    return tools.map((tool) => ({ title: "", ...copyOf(tool), origin: location.origin, window }));
  }

  /** @param {ListedTool} listed @param {object} [input] @param {Abortable} [options] @returns {Promise<string>} */
  async executeTool(listed, input = {}, { signal = new AbortController().signal } = {}) {
    if (typeof listed?.name !== "string") throw new TypeError("The tool must be one that getTools() listed");
    if (typeof input !== "object" || input === null) throw new TypeError("The input must be an object");
    const tool = this.#tools.get(listed.name);
    if (!tool) throw new DOMException(`No tool is called ${listed.name}`, "UnknownError");
    signal.throwIfAborted();
    let result;
    try {
      result = await tool.execute(JSON.parse(JSON.stringify(input)), { signal });
    } catch {
      signal.throwIfAborted();
      throw new DOMException("Tool was executed but the invocation failed", "UnknownError");
    }
    signal.throwIfAborted();
    return (typeof result === "object" ? JSON.stringify(result) : String(result)) || "Operation succeeded";
  }

  #unregister(/** @type {string} */ name) {
    this.#tools.delete(name);
    this.dispatchEvent(new Event("toolchange"));
  }
}

/** @param {Tool} tool @returns {Omit<Tool, "execute">} */
function copyOf({ name, title, description, inputSchema, annotations }) {
  return JSON.parse(JSON.stringify({ name, title, description, inputSchema, annotations }));
}
