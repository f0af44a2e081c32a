// The list of events. However many there are, it holds one window of them and draws only those in sight.

import { fill, h } from "../kit/dom.js";
import { merged } from "../kit/pace.js";
import { empty } from "../kit/states.js";
import { clock, counted } from "../kit/words.js";

/** @import {Line} from "../types.js" */
/** @typedef {{total: number, start: number, nearest: number, lines: Line[]}} Window */

const ROW = 28;
const MOST_ROWS = 60;
const MARGIN = 30; // Rows that are fetched above those in sight.
const TALLEST = 8_000_000; // Browsers limit an element's height, so beyond this a row scrolls by less than its own.

/**
 * @param {(query: {start: number} | {around: number}) => Promise<Window>} ask
 * @param {(position: number) => void} choose
 * @param {(error: unknown) => void} fail
 */
export function lineList(ask, choose, fail) {
  const [count, none, rows] = [h("span", { role: "status" }, "Events"), h("div"), h("div", "rows")];
  const spacer = h("div", {}, rows);
  const box = h(
    "div",
    { class: "lines", role: "listbox", "aria-label": "Events", tabindex: 0, scroll: draw, keydown },
    spacer,
  );
  /** @type {Window} */
  let held = { total: 0, start: 0, nearest: 0, lines: [] };
  let [position, index, isStale] = [0, 0, true];
  /** @type {{position: number} | {index: number} | null} */
  let sought = null;

  const inSight = () => Math.min(MOST_ROWS, Math.floor(box.clientHeight / ROW) || 1);
  const hidden = () => Math.max(0, held.total - inSight());
  const room = () => Math.max(1, box.scrollHeight - box.clientHeight);
  const top = () => Math.round((box.scrollTop / room()) * hidden());

  const fetchWindow = merged(async () => {
    const target = sought;
    [sought, isStale] = [null, false];
    const from = target && "index" in target ? target.index : top();
    try {
      held = await ask(
        target && "position" in target ? { around: target.position } : { start: Math.max(0, from - MARGIN) },
      );
    } catch (error) {
      return fail(error);
    }
    count.textContent = counted(held.total, "event");
    box.hidden = !held.total;
    fill(none, !held.total && empty("No event matches", "Loosen a filter, or clear the words to find."));
    spacer.style.height = `${Math.min(TALLEST, held.total * ROW)}px`;
    if (target && "index" in target) step(target.index);
    else if (target) bringIntoSight((index = held.nearest), true);
    draw();
  });

  function draw() {
    const [first, last] = [top(), Math.min(held.total, top() + inSight())];
    if (first < held.start || last > held.start + held.lines.length) return void fetchWindow();
    const shown = held.lines.slice(first - held.start, last - held.start);
    fill(
      rows,
      shown.map((line, at) => row(line, first + at)),
    );
    if (shown.some((line) => line.position === position)) box.setAttribute("aria-activedescendant", `line-${position}`);
    else box.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {Line} line
   * @param {number} at
   */
  function row(line, at) {
    const aria = {
      role: "option",
      "aria-selected": line.position === position,
      "aria-posinset": at + 1,
      "aria-setsize": held.total,
    };
    const state = `${line.is_trouble ? "trouble" : ""} ${line.position > position ? "later" : ""}`;
    const cells = [
      line.position,
      clock(line.time),
      line.actor,
      line.type,
      line.gist.replace(/https?:\/\/[^/ ]+(?=\/)/g, ""),
    ];
    return h(
      "div",
      { ...aria, id: `line-${line.position}`, class: `line ${state}`, click: () => step(at) },
      cells.map((cell) => h("span", {}, cell)),
    );
  }

  /**
   * @param {number} at
   * @param {boolean} centres
   */
  function bringIntoSight(at, centres) {
    if (at >= top() && at < top() + inSight()) return;
    const first = centres ? at - Math.floor(inSight() / 2) : at < top() ? at : at - inSight() + 1;
    box.scrollTop = (first / Math.max(1, hidden())) * room();
  }

  /** @param {number} to An index among the events that match. */
  function step(to) {
    if (!held.total) return;
    index = Math.max(0, Math.min(held.total - 1, to));
    const line = held.lines[index - held.start];
    bringIntoSight(index, false);
    if (line) return choose(line.position);
    sought = { index };
    fetchWindow();
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const by = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -inSight(),
      PageDown: inSight(),
      Home: -held.total,
      End: held.total,
    }[event.key];
    if (!by) return;
    event.preventDefault();
    step(index + by);
  }

  /**
   * @param {number} to
   * @param {boolean} reveals
   */
  function show(to, reveals) {
    if (reveals && (to !== position || isStale)) sought = { position: to };
    position = to;
    if (sought) fetchWindow();
    else draw();
  }

  new ResizeObserver(draw).observe(box);
  const node = h(
    "section",
    { class: "card events", "aria-label": "The events" },
    h("header", {}, h("h2", {}, count)),
    box,
    none,
  );
  return { node, show, forget: () => void (isStale = true) };
}
