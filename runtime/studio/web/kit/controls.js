// Buttons, fields, tabs and dialogs.

import { fill, h, uniqueId } from "./dom.js";
import { messageOf, toast, trouble } from "./states.js";

/** @import {Child} from "./dom.js" */

/**
 * It shows that it is at work, and says why if that fails.
 * @param {string} label
 * @param {() => unknown} work
 * @param {"primary" | "quiet" | ""} [kind]
 */
export function button(label, work, kind = "") {
  const control = h("button", { type: "button", class: kind }, label);
  control.addEventListener("click", (event) => {
    // The second half of a double click may land on the button that replaced the first: Unpublish, after Publish.
    if (event.detail < 2) busily(control, work).catch((error) => toast(messageOf(error), "bad"));
  });
  return control;
}

/**
 * Not `disabled` meanwhile, which would drop the focus.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 */
async function busily(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * A form that shows its failure at its foot.
 * @param {string} name Its class.
 * @param {() => unknown} work
 * @param {Child[]} children Among them a submit button.
 */
export function form(name, work, ...children) {
  const failure = h("div", "failure");
  const element = h("form", name, ...children, failure);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(failure);
    busily(event.submitter ?? element, work).catch((error) => fill(failure, trouble(error)));
  });
  return element;
}

/**
 * @param {Child} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint = "") {
  control.id = uniqueId();
  const help = hint && h("p", { class: "hint", id: uniqueId() }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h("div", "field", h("label", { for: control.id }, label), control, help);
}

/** @type {(label: Child, box: HTMLInputElement) => HTMLElement} */
export const checkbox = (label, box) => h("label", "check", box, label);

/** @type {(options: (string | number)[][]) => HTMLOptionElement[]} */
export const options = (pairs) => pairs.map(([value, label]) => h("option", { value }, label ?? value));

/**
 * A panel is drawn when its tab is chosen.
 * @param {string} label
 * @param {Record<string, () => Child>} panels
 * @param {string} [first]
 * @param {(name: string) => unknown} [onChoice]
 */
export function tabs(label, panels, first, onChoice) {
  const names = Object.keys(panels);
  const panel = h("div", { role: "tabpanel", class: "panel", id: uniqueId(), tabindex: 0 });
  const controls = names.map((name) =>
    h(
      "button",
      { type: "button", role: "tab", id: uniqueId(), "aria-controls": panel.id, click: () => choose(name) },
      name,
    ),
  );
  let chosen = first ?? names[0];

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    onChoice?.(name);
    for (const [index, control] of controls.entries()) {
      control.ariaSelected = String(names[index] === name);
      control.tabIndex = names[index] === name ? 0 : -1;
    }
    panel.setAttribute("aria-labelledby", controls[names.indexOf(name)].id);
    fill(panel, panels[name]());
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const at = names.indexOf(chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const control = controls[(to + names.length) % names.length];
    control.click();
    control.focus();
  }

  choose(chosen);
  const node = h("div", "tabs", h("div", { role: "tablist", "aria-label": label, keydown }, controls), panel);
  return { node, choose, chosen: () => chosen };
}

/**
 * @param {string} title
 * @param {Child} content
 * @param {{label: string, work: () => unknown}} [deed] The dialog closes once this has succeeded.
 */
export function dialog(title, content, deed) {
  const heading = h("h2", { id: uniqueId() }, title);
  const element = h("dialog", { "aria-labelledby": heading.id });
  element.addEventListener("close", () => element.remove());
  const leave = h("button", { type: "button", click: () => element.close() }, deed ? "Cancel" : "Close");
  const foot = h("div", "row end", leave, deed && h("button", "primary", deed.label));
  const submit = async () => {
    await deed?.work();
    element.close();
  };
  element.append(form("stack", submit, heading, content, foot));
  document.body.append(element);
  element.showModal();
}
