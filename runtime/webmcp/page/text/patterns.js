// Python's regular expressions, so that both interpreters can read by the same ones. There `\w`, `\d` and `\b` know
// every script, and here they know only ASCII.

const WORD = "\\p{L}\\p{N}_";
const LETTER = "\\p{L}\\p{Nl}\\p{No}";
/** @type {Record<string, string>} */
const IN_CLASS = { "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}" };
/** @type {Record<string, string>} */
const OUTSIDE_CLASS = {
  ...IN_CLASS,
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\b": `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`,
  "\\Z": "(?![^])",
  "[^\\W\\d_]": `[${LETTER}]`,
  "[^\\W\\d]": `[${LETTER}_]`,
  "]": "\\]",
};
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<|\(\?>|[()\]]/gsu;

export class Pattern {
  /** @type {Map<string, RegExp>} Compiled when first used, since a page that includes the script may never call. */
  #compiled = new Map();

  /** @param {string} source @param {string} [flags] Any of `i`, `m`, `s`, and `a` for ASCII. */
  constructor(source, flags = "") {
    this.source = source;
    this.flags = flags;
  }

  search(/** @type {string} */ text) {
    return this.#as("").exec(text);
  }

  match(/** @type {string} */ text) {
    return this.#as("y").exec(text);
  }

  fullmatch(/** @type {string} */ text) {
    return this.#as("y", "(?![^])").exec(text);
  }

  all(/** @type {string} */ text) {
    return [...text.matchAll(this.#as("g"))];
  }

  /** @param {string} text @param {string | ((...groups: string[]) => string)} by As a string, it may hold `\1`. */
  replace(text, by) {
    if (typeof by !== "string") return text.replace(this.#as("g"), by);
    return text.replace(this.#as("g"), by.replace(/\\(\d)/g, "$$$1"));
  }

  #as(/** @type {string} */ mode, ending = "") {
    const expression =
      this.#compiled.get(mode + ending) ??
      new RegExp(`(?:${translated(this.source, this.flags)})${ending}`, `u${mode}${this.flags.replace("a", "")}`);
    this.#compiled.set(mode + ending, expression);
    expression.lastIndex = 0;
    return expression;
  }
}

/** For a `Pattern` or a `RegExp` that is to find just this text. */
export function literally(/** @type {string} */ text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** An atomic group becomes a look-ahead and a reference to it, which takes a group's number. */
function translated(/** @type {string} */ source, /** @type {string} */ flags) {
  /** @type {string[]} */
  const closers = [];
  /** @param {string} token @param {Record<string, string>} meanings */
  const meaningOf = (token, meanings) => {
    if (/^\\[^A-Za-z\d]$/u.test(token)) return `\\u{${token.codePointAt(1)?.toString(16)}}`;
    return flags.includes("a") && /\\[wWdDb]/.test(token) ? token : (meanings[token] ?? token);
  };
  return source.replace(TOKEN, (token, at) => {
    if (token === ")") return closers.pop() ?? token;
    if (token[0] === "(") closers.push(token === "(?>" ? `))\\k<atom${at}>)` : ")");
    if (token === "(?>") return `(?:(?=(?<atom${at}>`;
    if (token === "(?P<") return "(?<";
    const isClass = token[0] === "[" && !(token in OUTSIDE_CLASS);
    return isClass ? token.replace(/\\./gsu, (each) => meaningOf(each, IN_CLASS)) : meaningOf(token, OUTSIDE_CLASS);
  });
}
