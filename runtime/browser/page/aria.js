// Roles, accessible names and descriptions: the part of the W3C's computation that controls need.

import { attribute, call, closest, matches, read, select, tagOf, textOf } from "./dom.js";
import { tidy } from "./text.js";

const MAX_DESCRIPTION_LENGTH = 300;
/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button",
  checkbox: "checkbox",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};

/** @returns {string} */
export function roleOf(/** @type {Element} */ element) {
  const [explicit] = tidy(attribute(element, "role"), 40).toLowerCase().split(" ");
  if (explicit) return explicit;
  switch (tagOf(element)) {
    case "input":
      return attribute(element, "list") ? "combobox" : (INPUT_ROLES[read(element, "type")] ?? "textbox");
    case "select":
      return read(element, "multiple") ? "listbox" : "combobox";
    case "textarea":
      return "textbox";
    case "button":
      return "button";
    case "a":
      return matches(element, "[href]") ? "link" : "generic";
    default:
      return "generic";
  }
}

export function isField(/** @type {Element} */ element) {
  return matches(element, "select, textarea, input:not([type=button], [type=image], [type=reset], [type=submit])");
}

/** The name that an author gave in so many words, as forms, groups and dialogs need. */
export function ariaNameOf(/** @type {Element} */ element) {
  return referencedText(element, "aria-labelledby") || tidy(attribute(element, "aria-label"));
}

export function nameOf(/** @type {Element} */ element) {
  const name = ariaNameOf(element) || labelOf(element) || contentOf(element);
  return name || tidy(attribute(element, "title") || attribute(element, "placeholder"));
}

export function descriptionOf(/** @type {Element} */ element) {
  const described = referencedText(element, "aria-describedby", MAX_DESCRIPTION_LENGTH);
  return (
    described || tidy(attribute(element, "aria-description") || attribute(element, "title"), MAX_DESCRIPTION_LENGTH)
  );
}

/** The name of the fieldset or ARIA group that a control is in. */
export function groupNameOf(/** @type {Element} */ element) {
  const group = closest(element, "fieldset, [role=group], [role=radiogroup]");
  if (!group) return "";
  const [legend] = select(group, ":scope > legend");
  return ariaNameOf(group) || (legend ? textOf(legend) : "");
}

function labelOf(/** @type {Element} */ element) {
  return tidy([...(read(element, "labels") ?? [])].map((label) => textOf(label)).join(" "));
}

function contentOf(/** @type {Element} */ element) {
  if (isField(element)) return "";
  return tagOf(element) === "input" ? tidy(attribute(element, "alt") || attribute(element, "value")) : textOf(element);
}

function referencedText(/** @type {Element} */ element, /** @type {string} */ relation, limit = 120) {
  const ids = attribute(element, relation).split(/\s+/, 10).filter(Boolean);
  const referenced = ids.map((id) => call(call(element, "getRootNode"), "getElementById", id)).filter(Boolean);
  return tidy(referenced.map((other) => attribute(other, "aria-label") || textOf(other, limit)).join(" "), limit);
}
