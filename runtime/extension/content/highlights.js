// Marks on the candidates. They are animations, which leave the DOM alone and which no security policy forbids.

/** @import { Risk } from "../../browser/page/types.js" */

import { call } from "../../browser/page/dom.js";
import { formOf } from "../../browser/page/survey.js";

/** @type {Record<Risk, string>} */
const COLOURS = { read: "#12805c", write: "#c77700", sensitive: "#8a3ffc", destructive: "#d12424" };

/** @type {{element: Element, colour: string, mark: Animation}[]} */
let marked = [];
/** @type {Animation | undefined} */
let pointer;

/** In place of the marks so far. @param {{tool: {kind: string, risk: Risk}, control: Element}[]} candidates */
export function highlight(candidates) {
  for (const animation of [pointer, ...marked.map(({ mark }) => mark)]) animation?.cancel();
  marked = candidates.map(({ tool: { kind, risk }, control }) => {
    const element = (kind === "form" && formOf(control)) || control;
    const colour = COLOURS[risk];
    return { element, colour, mark: hold(element, { outline: `2px dashed ${colour}`, outlineOffset: "3px" }) };
  });
}

/** Makes one stand out, or none. */
export function pointAt(/** @type {number | null} */ index) {
  pointer?.cancel();
  if (index === null || !marked[index]) return;
  const { element, colour } = marked[index];
  pointer = hold(element, { outline: `4px solid ${colour}` });
  call(element, "scrollIntoView", { block: "nearest", behavior: "smooth" });
}

/** @returns {Animation} */
function hold(/** @type {Element} */ element, /** @type {Keyframe} */ style) {
  return call(element, "animate", [style, style], { fill: "forwards" });
}
