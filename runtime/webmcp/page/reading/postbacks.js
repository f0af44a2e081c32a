// Noticing that a list goes on by sending the page's own form back. None is ever sent from here.

/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */

import { POSTBACKS } from "../lore.js";
import { isDecimal, wordsOf } from "../text/words.js";

/** Whether a form beside the records offers their next page, in place of a link. */
export function hasOnwardButton(/** @type {Tree} */ tree, /** @type {Part[]} */ listed) {
  const inside = new Set(listed.flatMap((part) => part.walk()));
  const controls = tree.select("form a, form button, form input").filter((control) => !inside.has(control));
  return controls.some((control) => isOperable(control) && isToldApart(control) && leadsOn(control));
}

function typeOf(/** @type {Part} */ control) {
  const declared = control.get("type").trim().toLowerCase();
  if (control.is("button")) return ["button", "reset"].includes(declared) ? declared : "submit";
  return control.is("input") ? declared : control.tag;
}

/** A script's call that names the control which was used, and perhaps what was asked of it. */
function callIn(/** @type {Part} */ control) {
  return POSTBACKS.SCRIPTED.search(`${control.get("href")} ${control.get("onclick")}`)?.groups;
}

function isOperable(/** @type {Part} */ control) {
  const isOff = control.attributes.has("disabled") || control.lineage().some(({ isHidden }) => isHidden);
  return !isOff && !control.isButton && (["submit", "image"].includes(typeOf(control)) || callIn(control));
}

/** Only a form that is nothing but a pager needs no name on its button. */
function isToldApart(/** @type {Part} */ control) {
  const fields = control.closest("form")?.findAll("input", "select") ?? [];
  return (
    callIn(control) || control.get("name") || fields.every((each) => each === control || typeOf(each) === "hidden")
  );
}

function leadsOn(/** @type {Part} */ control) {
  const label = (control.is("input") && control.get("value")) || control.accessibleName;
  const { target = "", argument = "" } = callIn(control) ?? {};
  const current = currentPage(control);
  const following = current ? String(current + 1) : "next";
  const around = wordsOf(control.parent?.get("class") ?? "");
  const isCalledNext = wordsOf(`${control.get("name")} ${target} ${control.get("class")}`).includes("next");
  return (
    ["page next", `page ${following}`].includes(wordsOf(argument).join(" ")) ||
    [label, control.get("title"), control.get("aria-label")].some((name) => POSTBACKS.ONWARD.fullmatch(name)) ||
    (around.includes("next") && around.some((word) => word.startsWith("pag"))) ||
    (isCalledNext && !/\p{L}/u.test(label)) ||
    label === following
  );
}

/** The one number of the control's pager that cannot be chosen, or 0. */
function currentPage(/** @type {Part} */ control) {
  const pager = control.lineage().find((above) => above.findAll("a", "button", "input", "span").length > 1);
  const parts = pager && pager.text.length <= 200 ? pager.walk() : [];
  const inert = parts.filter((part) => typeOf(part) !== "hidden" && !isOperable(part.closest("a") ?? part));
  const numbers = inert.map((part) => part.ownText || part.get("value")).filter(isDecimal);
  return numbers.length === 1 ? Number(numbers[0]) : 0;
}
