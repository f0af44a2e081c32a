// Controls as things to fill in or choose from.

/** @import { Field, InputType, Option } from "./types.js" */
/** @import { Survey } from "./survey.js" */

import { groupNameOf, isField } from "./aria.js";
import { attribute, call, matches, read, tagOf } from "./dom.js";
import { leadsWithSearch, mentionsSecret } from "./risk.js";
import { formOf } from "./survey.js";
import { tidy } from "./text.js";

const MAX_OPTIONS = 300;
const MAX_VALUE_LENGTH = 300;
const SECRET_AUTOCOMPLETE = /password|one-time-code|\bcc-/i;
/** @type {Record<string, InputType>} */
const INPUT_TYPES = { checkbox: "checkbox", date: "date", number: "number", radio: "radio", range: "number" };

/** The fields that a caller may set, among these controls. @returns {Field[]} */
export function fieldsAmong(/** @type {Element[]} */ controls, /** @type {Survey} */ survey) {
  /** @type {Element[][]} */
  const groups = [];
  for (const control of controls.filter((control) => isSettable(control) && !isSecret(control, survey))) {
    const group = isChoice(control) && groups.findLast(([first]) => areGrouped(first, control));
    if (group) group.push(control);
    else groups.push([control]);
  }
  return groups.map((members) => fieldOf(members, survey));
}

/** Whether two controls are members of one radio or checkbox group. */
export function areGrouped(/** @type {Element} */ one, /** @type {Element} */ other) {
  const name = attribute(one, "name");
  return (
    name !== "" &&
    name === attribute(other, "name") &&
    isChoice(one) &&
    read(one, "type") === read(other, "type") &&
    formOf(one) === formOf(other) &&
    call(one, "getRootNode") === call(other, "getRootNode")
  );
}

/** A password, or what is as good as one. A "show password" button makes one a text box, so the type is not enough. */
export function isSecret(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  if (matches(control, "input[type=password]")) return true;
  if (!isField(control) || isChoice(control)) return false;
  if (mentionsSecret(`${attribute(control, "name")} ${attribute(control, "id")}`)) return true;
  // Search boxes claim to be for a new password, to keep the browser's suggestions away.
  const name = survey.nameOf(control);
  if (leadsWithSearch(name) || matches(control, "[type=search]")) return false;
  return mentionsSecret(name) || SECRET_AUTOCOMPLETE.test(attribute(control, "autocomplete"));
}

/** Whether a field is chosen from, not typed in. */
export function isMenu(/** @type {Field} */ field) {
  return ["select", "radio", "checkbox"].includes(field.type);
}

function isChoice(/** @type {Element} */ control) {
  return matches(control, "input[type=radio], input[type=checkbox]");
}

function isSettable(/** @type {Element} */ control) {
  return isField(control) && !matches(control, ":disabled, [readonly], [type=file], [type=color]");
}

/** @returns {Field} */
function fieldOf(/** @type {Element[]} */ members, /** @type {Survey} */ survey) {
  const [element] = members;
  const type = tagOf(element) === "select" ? "select" : (INPUT_TYPES[read(element, "type")] ?? "text");
  const label = members.length > 1 || type === "radio" ? groupNameOf(element) : survey.nameOf(element);
  const options = optionsOf(members, survey).filter(
    ({ value }) => value.length <= MAX_VALUE_LENGTH && value.isWellFormed(),
  );
  const distinct = [...new Map(options.map((option) => [option.value, option])).values()];
  return { element, type, label: label.replace(/[\s:*]+$/, ""), options: distinct };
}

/** @returns {Option[]} */
function optionsOf(/** @type {Element[]} */ members, /** @type {Survey} */ survey) {
  const [first] = members;
  if (isChoice(first)) {
    return members.slice(0, MAX_OPTIONS).map((box) => ({ value: read(box, "value"), label: survey.nameOf(box) }));
  }
  if (tagOf(first) !== "select") return [];
  const options = [...read(first, "options")].slice(0, MAX_OPTIONS).filter((option) => !matches(option, ":disabled"));
  return options.map((option) => ({ value: option.value, label: tidy(option.label, 80) }));
}
