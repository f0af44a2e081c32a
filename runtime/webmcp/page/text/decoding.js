// From bytes to text: as a browser decodes, unless the bytes themselves refute what the site declares.

const UTF_8 = "utf-8";
const DECLARED = /<meta[^>]+charset\s*=\s*["']?\s*([\w-]+)|<\?xml[^>]+encoding\s*=\s*["']([\w-]+)/i;
const SNIFFED_BYTES = 4096;
/** @type {Map<string, Map<string, number[]>>} */
const alphabets = new Map();

export function encodingOf(/** @type {Uint8Array} */ body, /** @type {string} */ contentType) {
  const start = String.fromCharCode(...body.subarray(0, SNIFFED_BYTES));
  if (start.startsWith("\xff\xfe")) return "utf-16le";
  if (start.startsWith("\xfe\xff")) return "utf-16be";
  const [, inMeta, inProlog] = DECLARED.exec(start) ?? [];
  const declared = [/charset=["']?([\w-]+)/i.exec(contentType)?.[1], inMeta ?? inProlog].flatMap(narrowEncoding);
  if (body.every((byte) => byte < 0x80)) return declared[0] ?? UTF_8;
  if (isUtf8(body)) return UTF_8;
  // Many a server calls every page Western, whatever the page says of itself.
  return declared.find((name) => name !== UTF_8 && name !== "windows-1252") ?? "windows-1252";
}

/** @returns {string[]} Its standard name, if it is known and writes ASCII as ASCII. */
function narrowEncoding(/** @type {string | undefined} */ label) {
  try {
    return [new TextDecoder(label ?? "").encoding].filter((name) => !name.startsWith("utf-16"));
  } catch {
    return [];
  }
}

/** Legacy text is valid UTF-8 only here and there, and UTF-8 may have a stray byte or a character cut in half. */
function isUtf8(/** @type {Uint8Array} */ body) {
  const beyondAscii = new TextDecoder().decode(body).replace(/\p{ASCII}+/gu, "");
  return beyondAscii.split("\ufffd").length - 1 <= beyondAscii.length / 4;
}

/** A browser writes a link's query in its page's encoding, and the rest of it in UTF-8. */
export function withQueryIn(/** @type {string} */ encoding, /** @type {string} */ href) {
  if (encoding.startsWith("utf-")) return href;
  /** @param {string} letter */
  const escaped = (letter) =>
    alphabetOf(encoding)
      .get(letter)
      ?.map((byte) => `%${byte.toString(16).toUpperCase()}`)
      .join("") ?? encodeURIComponent(`&#${letter.codePointAt(0)};`);
  return href.replace(/^([^?#]*\?)([^#]*)/, (_, path, query) => path + query.replace(/\P{ASCII}/gu, escaped));
}

/** A page's scripts can decode a legacy encoding and not encode it, so every sequence of one or two bytes is tried. */
function alphabetOf(/** @type {string} */ encoding) {
  const known = alphabets.get(encoding);
  if (known) return known;
  const decoder = new TextDecoder(encoding);
  /** @type {Map<string, number[]>} */
  const alphabet = new Map();
  for (let lead = 0xff; lead >= 0x80; lead--) {
    const isLead = decoder.decode(Uint8Array.of(lead)) === "\ufffd";
    const sequences = isLead ? Array.from({ length: 0xc0 }, (_, at) => [lead, 0x40 + at]) : [[lead]];
    for (const bytes of sequences) alphabet.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  alphabets.set(encoding, alphabet);
  return alphabet;
}
