// From what a person does in the page to steps. One that may write is caught before the page hears of it.

/** @import { Judgement } from "./judging.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Target } from "./types.js" */

import { act } from "./act.js";
import { isField } from "./aria.js";
import { submitsForm } from "./buttons.js";
import { examine } from "./commit.js";
import { consentTest } from "./consent.js";
import { attribute, call, closest, matches, read } from "./dom.js";
import { isMenu } from "./fields.js";
import { isPrivate, judge, linkOf, operatedBy, readField } from "./judging.js";
import { targetOf } from "./locate.js";
import { actingRiskOfMenu } from "./menus.js";
import { firstLike, isOnEveryRow } from "./pointing.js";
import { keysOf, schemaOf } from "./schema.js";
import { Survey, formOf } from "./survey.js";

/** @typedef {{how: string, target: Target, writesAtOnce: boolean} & Record<string, unknown>} Setting */

const PRESSES = new Set(["pointerdown", "mousedown", "pointerup", "mouseup", "touchstart", "touchend", "dblclick"]);
const CHOOSING_MS = 500;

export class Gestures {
  #send;
  #panel;
  #isHeld = false; // The press that is under way is kept from the page.
  #isEntering = false; // Enter clicks a form's button by itself, which is no step of its own.
  #maySubmit = false;
  #touchedAt = -Infinity;
  /** The browser also vouches for what `click()` and `execCommand` change, so the person must have been there. */
  #visited = new WeakSet();
  /** @type {{control: Element, step: Setting | null} | null} The field in use. Scanning at each key would lag. */
  #typing = null;

  /** @param {(message: object) => void} send @param {Panel} panel */
  constructor(send, panel) {
    this.#send = send;
    this.#panel = panel;
  }

  isChoosing(/** @type {Event} */ { target, timeStamp }) {
    return target instanceof HTMLSelectElement && timeStamp - this.#touchedAt < CHOOSING_MS;
  }

  hear(/** @type {Event} */ event) {
    const [element] = event.composedPath();
    if (!(element instanceof Element)) return;
    if (["pointerdown", "click", "keydown"].includes(event.type)) this.#visited.add(element);
    if (event.type === "pointerdown") this.#touch(element, event);
    if (PRESSES.has(event.type) && this.#isHeld) hold(event);
    if (event.type === "click" || event.type === "auxclick") this.#click(element, event);
    if (event.type === "keydown") this.#key(element, /** @type {KeyboardEvent} */ (event));
    if (event.type === "keyup") this.#isEntering = false;
    if (event.type === "input" || event.type === "change") this.#set(element, event);
    if (event.type === "submit") this.#submit(element, event);
  }

  #touch(/** @type {Element} */ element, /** @type {Event} */ event) {
    [this.#isEntering, this.#maySubmit, this.#touchedAt, this.#typing] = [false, false, event.timeStamp, null];
    this.#send({ type: "touched" });
    const control = pressedBy(element);
    this.#isHeld = control !== null && ["asks", "private"].includes(judge(control, new Survey()).verdict);
  }

  #click(/** @type {Element} */ element, /** @type {Event} */ event) {
    this.#touchedAt = event.timeStamp;
    const control = pressedBy(element);
    if (!control || this.#isEntering) return;
    if (event.type === "auxclick") return hold(event); // It would open another tab.
    this.#operate(control, "click", event);
  }

  #key(/** @type {Element} */ element, /** @type {KeyboardEvent} */ event) {
    this.#isEntering = event.key === "Enter" && !event.isComposing && isField(element) && matches(element, "input");
    if (this.#isEntering) this.#operate(element, "enter", event);
  }

  /** A form that a script submits, when no control of it was let through. */
  #submit(/** @type {Element} */ form, /** @type {Event} */ event) {
    const survey = new Survey();
    const controls = survey.controls.filter((control) => formOf(control) === form);
    const control = controls.find(submitsForm) ?? controls[0];
    if (this.#maySubmit || !control || judge(control, survey).verdict === "reads") return;
    this.#operate(control, isField(control) ? "enter" : "click", event);
  }

  /** @param {Element} control @param {"click" | "enter"} by @param {Event} event */
  #operate(control, by, event) {
    const survey = new Survey();
    const { verdict, risk, mayRead } = judge(control, survey);
    if (verdict === "consent") return void (this.#maySubmit = true);
    if (verdict === "asks" || verdict === "private") hold(event);
    if (verdict === "private") return this.#send({ type: "private" });
    const target = targetOf(control, survey);
    const link = linkOf(control);
    const how = by === "enter" ? "press" : link || risk !== "read" ? "follow" : "click";
    const step = { type: "moved", how, target, page: location.href, risk, link, first: firstLike(control, target) };
    if (verdict !== "asks") return this.#letThrough(control, step);
    const sent = examine([target]);
    const onlyReads = () => {
      const isPost = "method" in sent && /^post$/i.test(sent.method);
      this.#letThrough(control, isPost ? { ...step, how: by === "enter" ? "press" : "click", posts: true } : step);
      act({ type: by === "enter" ? "press" : "click", target: control }, (element) => ({ element }));
    };
    const commit = isOnEveryRow(control, survey) ? null : { ...step, how: "commit", by, first: null, ...sent };
    this.#panel.ask(survey.nameOf(control), commit, mayRead ? onlyReads : null);
  }

  #letThrough(/** @type {Element} */ control, /** @type {object} */ step) {
    this.#maySubmit = true;
    const opener = formOf(control) ?? closest(control, "a");
    if (opener) call(opener, "removeAttribute", "target"); // Only this page is recorded.
    this.#send(step);
  }

  #set(/** @type {Element} */ control, /** @type {Event} */ event) {
    if (!isField(control) || !(this.#visited.has(control) || matches(control, "select"))) return;
    if (this.#typing?.control !== control) this.#typing = { control, step: this.#settingOf(control) };
    const { step } = this.#typing;
    // A text box tells of its change only after the Enter that follows it.
    if (!step || (event.type === "change" && step.how === "fill")) return;
    if (!step.writesAtOnce) return this.#send({ ...step, value: valueOf(control), page: location.href });
    hold(event);
    const commit = { ...step, how: "commit", by: "change", value: valueOf(control) };
    this.#panel.ask(step.target.fingerprint.name, commit, null);
  }

  /** @returns {Setting | null} Null for a field whose value must stay in the page. */
  #settingOf(/** @type {Element} */ control) {
    const survey = new Survey();
    if (isPrivate(control, survey)) return this.#send({ type: "private" }) ?? null;
    const found = consentTest(survey)(control) ? null : readField(control, survey);
    if (!found) return null;
    const { field, widget } = found;
    const [key] = keysOf([field]);
    const name = key.replace(/^filter_by_(?=[a-z])/, "");
    const target = targetOf(field.element, survey);
    const input = { name, type: field.type, target, options: field.options };
    return {
      type: "moved",
      how: isMenu(field) ? "select" : "fill",
      target,
      page: location.href,
      risk: widget?.risk ?? "write",
      given: { field: input, schema: schemaOf([field]).properties[key], key: attribute(control, "name") },
      writesAtOnce: isMenu(field) && !formOf(control) && actingRiskOfMenu(field) !== null,
    };
  }
}

/** A click into a field, or on its label, is no step. What it changes is. */
function pressedBy(/** @type {Element} */ element) {
  const control = operatedBy(element);
  const isSetting = control && (matches(control, "label") || (isField(control) && !matches(control, "[readonly]")));
  return isSetting ? null : control;
}

function valueOf(/** @type {Element} */ control) {
  return matches(control, "[type=checkbox]:not(:checked)") ? "false" : read(control, "value").toWellFormed();
}

export function hold(/** @type {Event} */ event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
