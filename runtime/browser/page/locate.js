// Describing a control so that it can be found on another visit, and finding it.

/** @import { Fingerprint, Locator, Target } from "./types.js" */

import { isField, roleOf } from "./aria.js";
import { attribute, isRendered, matches, read, tagOf } from "./dom.js";
import { areGrouped } from "./fields.js";
import { followPath, pathTo } from "./paths.js";
import { Survey, formOf } from "./survey.js";
import { identifierIn, looksGenerated, tidy, withoutCounts } from "./text.js";

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const MAX_FIELDS = 50;

/**
 * Keeps only the locators that find this very control now.
 * @param {Element} control
 * @param {Survey} survey
 * @returns {Target}
 */
export function targetOf(control, survey) {
  const fingerprint = fingerprintOf(control, survey);
  /** @type {Locator[]} */
  const attributes = [
    { by: "test_id", value: testIdOf(control) },
    { by: "id", value: attribute(control, "id") },
    { by: "name", value: attribute(control, "name") },
  ];
  const locators = attributes.filter(({ value }) => value && value === tidy(value) && !looksGenerated(value));
  if (fingerprint.name) locators.push({ by: "role", value: fingerprint.role });
  locators.push({ by: "path", value: pathTo(control) });
  return { locators: locators.filter((locator) => findOne(locator, fingerprint, survey) === control), fingerprint };
}

export function findTarget(/** @type {Target} */ target) {
  return findTargetIn(new Survey(), target);
}

/**
 * @param {Survey} survey
 * @param {Target} target
 * @returns {{element: Element} | {error: "missing" | "changed" | "no_hit", detail: string}}
 */
export function findTargetIn(survey, { locators, fingerprint }) {
  for (const locator of locators) {
    const element = findOne(locator, fingerprint, survey);
    if (!element) continue;
    // No later locator gets a turn: it could only find a look-alike of a control that has changed.
    const now = fingerprintOf(element, survey);
    const detail = differenceBetween(locator.by === "first" ? { ...fingerprint, name: now.name } : fingerprint, now);
    return detail ? { error: "changed", detail } : { element };
  }
  if (locators[0]?.by === "first") return { error: "no_hit", detail: "" };
  const tried = locators.map(({ by }) => by).join(", ");
  return { error: "missing", detail: `no single ${fingerprint.role} "${fingerprint.name}" was found by ${tried}` };
}

function findOne(/** @type {Locator} */ locator, /** @type {Fingerprint} */ wanted, /** @type {Survey} */ survey) {
  const [first, ...others] = findAll(locator, wanted, survey);
  return first && others.every((other) => areGrouped(first, other)) ? first : null;
}

/** @returns {Element[]} */
function findAll(/** @type {Locator} */ locator, /** @type {Fingerprint} */ wanted, /** @type {Survey} */ survey) {
  const { by, value } = locator;
  switch (by) {
    case "test_id":
      return survey.controls.filter((control) => testIdOf(control) === value);
    case "id":
    case "name":
      return survey.controls.filter((control) => attribute(control, by) === value);
    case "role":
      return survey.controls.filter((control) => roleOf(control) === value && isNamed(wanted, survey.nameOf(control)));
    case "path":
      return followPath(value).filter(isRendered);
    case "first":
      return followPath(value).filter(isRendered).slice(0, 1);
  }
}

function testIdOf(/** @type {Element} */ element) {
  return TEST_IDS.map((name) => attribute(element, name)).find(Boolean) ?? "";
}

/** @returns {Fingerprint} */
function fingerprintOf(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const form = formOf(control);
  const fields = form ? fieldNamesOf(form) : [];
  return { tag: tagOf(control), role: roleOf(control), name: survey.nameOf(control), fields };
}

/** Hidden fields are left out: they carry tokens and state, which come and go while the form stays what it was. */
function fieldNamesOf(/** @type {HTMLFormElement} */ form) {
  const fields = [...read(form, "elements")].filter(
    (control) => isField(control) && !matches(control, "[type=hidden]"),
  );
  const names = fields.map((field) => tidy(attribute(field, "name"))).filter((name) => name && !looksGenerated(name));
  return [...new Set(names)].sort().slice(0, MAX_FIELDS);
}

function isNamed(/** @type {Fingerprint} */ wanted, /** @type {string} */ name) {
  if (name === wanted.name) return true;
  // The number after a choice is how many results it has.
  const isChoice = wanted.role === "checkbox" || wanted.role === "radio";
  return (
    withoutCounts(name) === withoutCounts(wanted.name) && (isChoice || identifierIn(name) === identifierIn(wanted.name))
  );
}

/** In words, or "" if it is the same control. */
function differenceBetween(/** @type {Fingerprint} */ was, /** @type {Fingerprint} */ now) {
  if (was.tag !== now.tag) return `it was <${was.tag}> and is now <${now.tag}>`;
  if (was.role !== now.role) return `its role was ${was.role} and is now ${now.role}`;
  if (!isNamed(was, now.name)) return `it was labelled "${was.name}" and is now labelled "${now.name}"`;
  const [before, after] = [was, now].map(({ fields = [] }) => [...fields].sort().join(", "));
  return before === after ? "" : `its form had the fields [${before}] and now has [${after}]`;
}
