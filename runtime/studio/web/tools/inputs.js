// A form's controls, made from an input schema.

import { checkbox, field, options } from "../kit/controls.js";
import { folded } from "../kit/display.js";
import { h, uniqueId } from "../kit/dom.js";

/** @import {Json} from "../types.js" */
/** @typedef {{node: HTMLElement, value: () => string | string[]}} Control */

const TRIMMING = ["limit", "fields", "find", "cursor"];

/**
 * @param {Json} schema
 * @param {Json} example
 */
export function inputsOf(schema, example) {
  const inputs = Object.entries(schema.properties).map(([name, own]) => {
    const isRequired = schema.required.includes(name);
    const given = [example[name] ?? []].flat().map(String);
    const control = own.items?.enum ? several(own.items.enum, given) : single(own, given.join(", "), isRequired);
    const node = field([name, isRequired && h("span", "muted", " required")], control.node);
    node.title = own.description ?? "";
    node.classList.toggle("wide", name === "url");
    return { name, control, node };
  });
  if (inputs.length) inputs[0].control.node.ariaKeyShortcuts = "/";
  const { main = [], trimming } = Object.groupBy(inputs, ({ name }) => (TRIMMING.includes(name) ? "trimming" : "main"));
  const more =
    trimming &&
    folded(
      trimming.map(({ name }) => name).join(", "),
      h(
        "div",
        "fields",
        trimming.map(({ node }) => node),
      ),
    );

  /** Values go as text. The server reads numbers and booleans from that, as it does for any caller. */
  const get = () =>
    Object.fromEntries(inputs.map(({ name, control }) => [name, control.value()]).filter(([, value]) => value.length));
  return { main: main.map(({ node }) => node), more, get };
}

/**
 * @param {Json} schema
 * @param {string} given
 * @param {boolean} required
 * @returns {Control}
 */
function single(schema, given, required) {
  /** @type {string[] | undefined} */
  const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum;
  const kind = ["integer", "number"].includes(schema.type)
    ? { type: "number", min: schema.minimum, step: "any" }
    : { spellcheck: "false" };
  const placeholder = schema.items
    ? "with commas between"
    : schema.examples?.length
      ? `e.g. ${schema.examples[0]}`
      : null;
  const node = choices
    ? h("select", { required }, options([["", "–"], ...choices.map((choice) => [choice])]))
    : h("input", { required, placeholder, ...kind });
  node.value = given;
  return { node, value: () => (schema.items ? node.value.split(/\s*,\s*/).filter(Boolean) : node.value) };
}

/**
 * A menu of checkboxes, because a `select` of several takes keys that few people know.
 * @param {string[]} choices
 * @param {string[]} given
 * @returns {Control}
 */
function several(choices, given) {
  const boxes = choices.map((choice) =>
    h("input", { type: "checkbox", value: choice, checked: given.includes(choice) }),
  );
  const value = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const menu = h(
    "div",
    { class: "card menu", popover: "auto", id: uniqueId() },
    boxes.map((box) => checkbox(box.value, box)),
  );
  const node = h("button", { type: "button", class: "several", popovertarget: menu.id });
  const describe = () => (node.textContent = value().join(", ") || "–");
  menu.addEventListener("change", describe);
  node.addEventListener("click", () => {
    const { left, bottom } = node.getBoundingClientRect();
    Object.assign(menu.style, { left: `${left + scrollX}px`, top: `${bottom + scrollY + 4}px` });
    if (!menu.isConnected) node.after(menu);
  });
  describe();
  return { node, value };
}
