// A call's result, beside the page that it came from.

import { code, folded, muted, scroller, table } from "../kit/display.js";
import { fill, h } from "../kit/dom.js";
import { empty, notice } from "../kit/states.js";
import { counted, duration, pathOf, when } from "../kit/words.js";
import { evidenceOf } from "./evidence.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Json, Trial} from "../types.js" */

/**
 * @param {Trial} trial
 * @param {(item: Json) => HTMLElement[]} [usesOf] Controls for the item that is chosen.
 * @param {Child} [controls]
 */
export function outcomeOf({ result, failure, pages, seconds, recorded }, usesOf = () => [], controls) {
  const evidence = pages.length ? evidenceOf(pages) : null;
  const marked = new Map(pages.flatMap((page) => Object.entries(page.fields ?? {})));
  const items = Array.isArray(result?.items) ? result.items : null;
  const uses = h("div", "row uses");

  /** @param {string} name */
  function label(name) {
    if (!marked.has(name)) return h("span", {}, name);
    const swatch = { class: `swatch hue-${marked.get(name)?.hue}` };
    if (items) return h("span", swatch, name);
    const click = () => evidence?.pointAtField(name);
    return h("button", { ...swatch, type: "button", title: "Show it on the page", click }, name);
  }

  /** @param {number} index */
  function onChoice(index) {
    evidence?.pointAtItem(index);
    fill(uses, usesOf(items?.[index]));
  }

  if (items?.length) fill(uses, usesOf(items[0]));
  const size = items
    ? counted(items.length, "item") + (result?.total > items.length ? ` of ${result?.total}` : "")
    : "Result";
  const source = recorded ? `its example, as recorded ${when(recorded)}` : `live, in ${duration(seconds ?? 0)}`;
  const own = h(
    "section",
    { class: "result", "aria-label": "Result" },
    h(
      "header",
      {},
      h("h2", {}, failure ? "No result" : size),
      h("span", { class: "muted", role: "status" }, source),
      controls,
    ),
    failure && notice("bad", failure.code, failure.message),
    result?.fallback && notice("warn", "", result.fallback),
    result && [
      items ? itemTable(items, label, onChoice) : thing(result, label),
      h("footer", {}, folded("As an agent gets it", code("the result", result)), uses),
    ],
  );
  return h("div", evidence ? "outcome paired" : "outcome", own, evidence?.node);
}

/**
 * @param {Json[]} items
 * @param {(name: string) => HTMLElement} label
 * @param {(index: number) => void} onChoice The first is chosen to begin with.
 */
function itemTable(items, label, onChoice) {
  if (!items.length) return empty("No hits", "The site says that it has nothing for these inputs. Try others.");
  const names = [...new Set(items.flatMap(Object.keys))].sort(
    (one, other) => Number(one === "url") - Number(other === "url"),
  );
  const node = table(
    "Items",
    names.map(label),
    items.map((item) => names.map((name) => cell(item[name]))),
  );
  const rows = [...node.querySelectorAll("tbody tr")];
  let current = 0;
  rows[current].ariaCurrent = "true";
  /** @param {number} index */
  function choose(index) {
    if (!rows[index]) return;
    rows[current].removeAttribute("aria-current");
    rows[(current = index)].ariaCurrent = "true";
    rows[index].firstElementChild?.scrollIntoView({ block: "nearest" });
    onChoice(index);
  }
  rows.forEach((row, index) => row.addEventListener("click", () => choose(index)));
  node.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(current + step);
  });
  return node;
}

/**
 * @param {Json} result
 * @param {(name: string) => HTMLElement} label
 */
function thing(result, label) {
  const { content, next_cursor, fallback, ...fields } = result;
  const pairs = Object.entries(fields).map(([name, value]) => [h("dt", {}, label(name)), h("dd", {}, cell(value))]);
  const text =
    "content" in result && h("div", "text", label("content"), content ? h("pre", {}, content) : muted("Empty."));
  return scroller("Fields", h("dl", "pairs", pairs), text);
}

/** @param {unknown} value */
function cell(value) {
  if (value == null) return h("span", "muted", "null");
  const isPlain = !(value instanceof Object) || (Array.isArray(value) && !value.some((each) => each instanceof Object));
  const text = isPlain ? [value].flat().join(", ") : JSON.stringify(value);
  return h("bdi", { class: `datum ${typeof value}`, title: text }, pathOf(text));
}
