// Reading one thing: from its page, or from an answer that was made for programs.

/** @import { Answer } from "../calling/fetching.js" */
/** @import { Data, Detail } from "../definitions.js" */
/** @import { Tree } from "../markup/tree.js" */
/** @import { Item } from "./fields.js" */
/** @import { Json } from "./json.js" */

import { CallError } from "../errors.js";
import { ANSWERS, NOTICES } from "../lore.js";
import { ownLabelled } from "../markup/belonging.js";
import { treeOf } from "../markup/furniture.js";
import { toMarkdown } from "../markup/markdown.js";
import { lengthOf } from "../text/words.js";
import { asMarkdown, hasMostOf, jsonValues } from "./data.js";
import { complaintOf, lostToError, notFound, reportsError, unreadable } from "./failures.js";
import { fieldValue, isFilled } from "./fields.js";
import { at, isSomething, writeJson } from "./json.js";
import { saysGone, saysNothing } from "./nothing.js";
import { changed, complaintIn } from "./notices.js";
import { nextPage } from "./paging.js";
import { mayBeOnSale } from "./prices.js";
import { refusalIn, wallOf } from "./walls.js";

/** @returns {Item} Its `next_cursor` is the URL of its next page. */
export function extractDetail(/** @type {Answer} */ answer, /** @type {Detail} */ detail) {
  const tree = treeOf(answer);
  const found = detail.fields.map(({ selector }) => (selector ? tree.select(selector) : []));
  const labelled = detail.fields.some(({ label }) => label) ? ownLabelled(tree, found[0][0]) : new Map();
  const values = Object.fromEntries(
    detail.fields.map((field, place) => [field.name, fieldValue(field, found[place], labelled, tree)]),
  );
  const hasFields = detail.expected.some((name) => isFilled(values[name]));
  if (answer.ok && (saysNothing(tree, detail.nothing) || (saysGone(tree) && !hasFields))) {
    throw new CallError("NOT_FOUND", `The site says that it has nothing at ${tree.url}. Check the URL.`);
  }
  if (!answer.ok || !values.title || !isLaidOut(tree, detail, hasFields) || isWalled(tree, hasFields)) {
    throw refusalIn(tree) ?? changed(tree, "is not laid out like the pages this tool reads");
  }
  const place = detail.fields.findIndex(({ name, type }) => name === "price" && type === "money");
  const [tag] = found[place] ?? [];
  if (tag && values.price && mayBeOnSale(tag, Number(values.price), detail.fields[place].notation)) values.price = null;
  const omitted = [...detail.omit.flatMap((selector) => tree.select(selector)), ...found[0].slice(0, 1)];
  const content = toMarkdown(tree.select(detail.content), omitted, tree);
  return { title: values.title, url: tree.url, ...values, content, next_cursor: nextPage(tree) };
}

/** A notice may stand where the thing should. The site's layout gives that a title and a frame too. */
function isLaidOut(/** @type {Tree} */ tree, /** @type {Detail} */ detail, /** @type {boolean} */ hasFields) {
  const content = tree.select(detail.content);
  if (!content.length && !tree.first(detail.frame)) return false;
  if (hasFields || lengthOf(content.map(({ text }) => text)) > NOTICES.LONGEST_NOTICE) return true;
  return !detail.expected.length && !complaintIn(tree);
}

/** A thing's own page may have a form to sign in on too, but then it has its fields. */
function isWalled(/** @type {Tree} */ tree, /** @type {boolean} */ hasFields) {
  const wall = wallOf(tree);
  return wall === "login" ? !hasFields && !tree.first("form textarea") : wall !== null;
}

/** @returns {Item} */
export function extractData(/** @type {Answer} */ answer, /** @type {Data} */ data) {
  const found = data.markdown ? markdownData(answer.text) : data.is_json ? answer.json : answer.text;
  if (answer.ok) checkSucceeded(found, data);
  const values = jsonValues(found, data.fields, answer);
  const content = data.content === null ? null : at(found, data.content);
  // One thing may lack its title, if it has the rest.
  const hasRest = Object.values(values).some(isFilled) && hasMostOf(found, data.fields);
  // A site that answers every unknown path with its shell must not have that taken for a piece of text.
  const isShell = /^\s*<(!doctype|html)/i.test(answer.text);
  if (!answer.ok || isShell || content === undefined || (data.fields.length && !values.title && !hasRest)) {
    throw unreadable(answer, "lacks the data that this tool reads");
  }
  for (const name of ["title", "url"]) if (!values[name]) delete values[name];
  return data.content === null ? values : { ...values, content: asMarkdown(asText(content), answer) };
}

/** A thing may have a field that is called `error`. */
function checkSucceeded(/** @type {Json | undefined} */ found, /** @type {Data} */ { root, fields }) {
  const isHollow = (/** @type {Json | undefined} */ value) => typeof value === "object" && !isSomething(value);
  const isVoid = root !== null && (isHollow(at(found, root)) || (isHollow(found) && !(found instanceof Map)));
  const present = fields.filter(({ selector }) => at(found, selector) !== undefined).length;
  if (reportsError(found) && (isVoid || present <= fields.length / 2 || lostToError(found, fields))) {
    throw complaintOf(found);
  }
  if (isVoid) throw notFound(found);
}

function asText(/** @type {Json} */ value) {
  return value instanceof Map || Array.isArray(value)
    ? `\`\`\`json\n${writeJson(value, " ")}\n\`\`\``
    : String(value ?? "");
}

/** The title, from front matter or else the first heading, and the text after both. */
function markdownData(/** @type {string} */ written) {
  const [matter = ""] = ANSWERS.FRONT_MATTER.match(written.trimStart()) ?? [];
  const text = written.trimStart().slice(matter.length);
  const heading = ANSWERS.HEADING.search(text.slice(0, 2000));
  const title = ANSWERS.NAMED.search(matter)?.[1] ?? heading?.[1] ?? "";
  const opens = heading && !text.slice(0, heading.index).trim();
  return new Map([
    ["title", title.replace(/^["' \r]+|["' \r]+$/g, "")],
    ["content", opens ? text.slice(heading.index + heading[0].length) : text],
  ]);
}
