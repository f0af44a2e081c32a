// What must hold before a control that writes is operated. Neither function changes the page.

/** @import { Target } from "./types.js" */

import { attribute, read } from "./dom.js";
import { findTarget } from "./locate.js";
import { formOf } from "./survey.js";

/** Finds every control, and says where the last one's form goes. @param {Target[]} targets */
export function examine(targets) {
  const found = targets.map(findTarget);
  const refusal = found.find((each) => "error" in each);
  if (refusal) return refusal;
  const { element } = found.at(-1);
  const form = formOf(element);
  const sent = (name) => (attribute(element, `form${name}`) || (form ? attribute(form, name) : "")).trim();
  const { baseURI, URL: here } = element.ownerDocument;
  return { method: sent("method"), action: sent("action") ? (URL.parse(sent("action"), baseURI)?.href ?? "") : here };
}

/** What the page's own validation has against sending the control's form as it is filled in. @param {Target} target */
export function objections(target) {
  const found = findTarget(target);
  if ("error" in found) return found;
  const { element } = found;
  if (element.matches(":disabled, [aria-disabled=true]")) return { objections: ["Its button is disabled."] };
  const form = formOf(element);
  const isChecked = form && !read(form, "noValidate") && !element.formNoValidate;
  const fields = isChecked ? [...read(form, "elements")] : [];
  const invalid = fields.filter((field) => field.willValidate && !field.validity.valid);
  const nameOf = (field) => field.labels?.[0]?.textContent.trim() || attribute(field, "name");
  return { objections: invalid.slice(0, 5).map((field) => `${nameOf(field)}: ${field.validationMessage}`) };
}
