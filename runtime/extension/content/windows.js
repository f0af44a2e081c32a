// A form may send its answer to another window, where a call could not read it.

import { attribute, call, select } from "../../browser/page/dom.js";
import { formOf } from "../../browser/page/survey.js";

const OWN_TARGETS = ["", "_self", "_parent", "_top"];

/** Keeps the answer in this window until the signal is aborted. A frame of the page is as good. */
export function keepAnswerHere(/** @type {Element} */ control, /** @type {AbortSignal} */ signal) {
  const [form, page] = [formOf(control), control.ownerDocument];
  if (!form) return;
  const [element, name] = attribute(control, "formtarget") ? [control, "formtarget"] : [form, "target"];
  const [base] = select(page, "base[target]");
  const target = attribute(element, name) || (base ? attribute(base, "target") : "");
  const frames = select(page, "iframe[name]").map((frame) => attribute(frame, "name"));
  if (OWN_TARGETS.includes(target.toLowerCase()) || frames.includes(target)) return;

  const was = attribute(element, name);
  call(element, "setAttribute", name, "_self");
  signal.addEventListener("abort", () =>
    was ? call(element, "setAttribute", name, was) : call(element, "removeAttribute", name),
  );
}
