// Signs that submitting a form changes something. Any one of them outweighs every sign that it reads.

/** @import { Reading } from "./forms.js" */
/** @import { Survey } from "./survey.js" */
/** @import { Risk } from "./types.js" */

import { submitsForm } from "./buttons.js";
import { attribute, identifiersOf, matches, read } from "./dom.js";
import { isMenu, isSecret } from "./fields.js";
import { actingRiskOfMenu } from "./menus.js";
import { actingRiskOf, actingRiskOfCaption, isClearing, isNeutral, riskOfLabel, worstOf } from "./risk.js";
import { actingRiskOfBox, isPersonal } from "./searches.js";
import { mentions, tidy, vocabulary } from "./text.js";

const COMMAND_KEY = /^(?:_method|act|action|cmd|command|do|op|operation|task)$/i;
// A "saved-search" or a "filter-editor" keeps what it is given.
const EDITING = vocabulary("create edit editor save saved");
const WRITING_METHOD = /^(?:put|patch)$/i;

/** @returns {Risk | null} */
export function warningIn(/** @type {Reading} */ reading, /** @type {Survey} */ survey) {
  /** @type {Element[]} Also those that are not rendered. */
  const controls = [...read(reading.form, "elements")];
  const hidden = controls.filter((control) => matches(control, "input[type=hidden]"));
  const others = controls.filter((control) => !matches(control, "input[type=hidden]"));
  // Enter presses the first submit button, even one that is out of sight.
  const pressed = others.find(submitsForm);
  const orders = [reading.order, pressed && !isClearing(survey.nameOf(pressed)) ? survey.nameOf(pressed) : ""];
  return worstOf(
    ...orders.filter((order) => !isNeutral(order)).map(actingRiskOf),
    actingRiskOfCaption(reading.title),
    mentions(identifiersOf(reading.form), EDITING) ? "write" : null,
    warningInAddress(reading.action, hidden),
    warningInFields(reading),
    others.some((control) => isSecret(control, survey)) ? "sensitive" : null,
    others.some((control) => matches(control, "input[type=file]")) ? "write" : null,
  );
}

function warningInAddress(/** @type {string} */ action, /** @type {Element[]} */ hidden) {
  const [path, query] = action.replace(/^\w*:?\/\/[^/]*/, "").split("?");
  const constants = hidden.map((input) => [attribute(input, "name"), attribute(input, "value")]);
  const parameters = [...new URLSearchParams(query), ...constants];
  const commands = parameters.filter(([key]) => COMMAND_KEY.test(key)).map(([, value]) => tidy(value));
  return worstOf(
    ...path.split("/", 20).map((segment) => actingRiskOfCaption(tidy(segment))),
    ...commands.map((command) => (WRITING_METHOD.test(command) ? "write" : actingRiskOf(command))),
  );
}

function warningInFields(/** @type {Reading} */ { fields, order, posts }) {
  const others = fields.filter(({ type }) => type !== "search");
  const takesProse = others.some(({ element }) => matches(element, "textarea"));
  const asksWho = others.some(
    ({ element, label }) => matches(element, "[type=email], [type=tel]") || isPersonal(label),
  );
  // A directory is searched by email address, but "Find my account" posts one to have a message sent there.
  const isLookup = !posts && riskOfLabel(order) === "read";
  return worstOf(
    takesProse || (asksWho && !isLookup) ? "write" : null,
    ...fields.filter(isMenu).map(actingRiskOfMenu),
    ...fields.filter(({ type }) => type === "search").map(actingRiskOfBox),
  );
}
