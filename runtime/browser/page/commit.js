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
  const { element } = /** @type {{element: Element}} */ (found.at(-1));
  const form = formOf(element);
  const sent = (/** @type {string} */ name) =>
    (attribute(element, `form${name}`) || (form ? attribute(form, name) : "")).trim();
  const { baseURI, URL: here } = element.ownerDocument;
  return { method: sent("method"), action: sent("action") ? (URL.parse(sent("action"), baseURI)?.href ?? "") : here };
}

/**
 * What speaks against sending the form as it is filled in: the page's own validation, or a value that it has changed.
 * @param {{target: Target, fields: {target: Target, value: string}[]}} commit
 */
export function objections({ target, fields: given }) {
  const found = findTarget(target);
  if ("error" in found) return found;
  const { element } = found;
  if (element.matches(":disabled, [aria-disabled=true]")) return { objections: ["Its button is disabled."] };
  const form = formOf(element);
  const isChecked = form && !read(form, "noValidate") && !read(element, "formNoValidate");
  const fields = isChecked ? [...read(form, "elements")] : [];
  const invalid = fields.filter((field) => field.willValidate && !field.validity.valid);
  const complaints = invalid.map((field) => `${nameOf(field)}: ${field.validationMessage}`);
  return { objections: [...complaints, ...given.flatMap(alterationOf)].slice(0, 5) };
}

function nameOf(/** @type {HTMLInputElement} */ field) {
  return field.labels?.[0]?.firstChild?.textContent?.trim() || attribute(field, "name");
}

/** The person agreed to these values, and to no others. */
function alterationOf(/** @type {{target: Target, value: string}} */ { target, value }) {
  const found = findTarget(target);
  if ("error" in found) return [`${target.fingerprint.name}: it is gone.`];
  const element = /** @type {HTMLInputElement} */ (found.element);
  const held = valueOf(element);
  const isSame = held === null || held === value.replace(/\r\n?/g, "\n") || (element.type === "number" && +held === +value);
  return isSame ? [] : [`${nameOf(element)}: it became ${JSON.stringify(held)}.`];
}

/** Null for a group of boxes, in which other boxes may rightly be ticked too. */
function valueOf(/** @type {HTMLInputElement} */ field) {
  const group = field.name && field.form ? [...read(field.form, "elements")].filter(({ name }) => name === field.name) : [];
  if (field.type === "radio") return group.find(({ checked }) => checked)?.value ?? null;
  if (field.type !== "checkbox") return field.value ?? null;
  return group.filter(({ type }) => type === "checkbox").length > 1 ? null : String(field.checked);
}
