// Consent banners. Every control in one gives an answer on the visitor's behalf, so none of them reads.

/** @import { Survey } from "./survey.js" */

import { ariaNameOf, isField } from "./aria.js";
import { ancestorsOf, identifiersOf, isPageWide, matches, select, textOf } from "./dom.js";
import { formOf } from "./survey.js";
import { mentions, vocabulary, wordsOf } from "./text.js";

const MAX_BANNER_TEXT = 2000;
const MAX_ANSWERS = 30;
const TOPIC = /cookie|consent|gdpr|einwilligung/i;
const OVERLAY_TOPIC = new RegExp(`${TOPIC.source}|privacy|tracking|personal data|our partners|datenschutz`, "i");
const BANNER_NAME = /\b(?:consent|gdpr|ccpa|cookies? ?(?:banner|bar|notice|consent|dialog|modal|popup|law|wall))\b/;
const ANSWERS = vocabulary(
  `accept agree allow consent decline deny disagree ok okay refuse reject understand understood got akzeptieren
  ablehnen zustimmen accepter refuser aceptar rechazar accetta`,
);
const ACCEPTS = /^(?:i )?(?:(?:accept|allow|reject|decline) (?:all|.*\bcookies)|(?:agree|consent)\b.*\bcookies)$/;
const TEXT_BOX = "input:is(:not([type]), [type=text], [type=search])";
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";

/**
 * @param {Survey} survey
 * @returns {(control: Element) => boolean} Whether a control is in a consent banner, or answers one.
 */
export function consentTest(survey) {
  const answers = survey.controls.filter((control) => isAnswer(control, survey));
  const banners = new Set([...answers.slice(0, MAX_ANSWERS), ...answers.slice(-MAX_ANSWERS)].map(bannerAround));
  /** @type {Map<Element, boolean>} */
  const judged = new Map();
  const isBanner = (/** @type {Element} */ element) => {
    if (!judged.has(element)) judged.set(element, banners.has(element) || isNamedAsBanner(element));
    return judged.get(element) === true;
  };
  return (control) =>
    ACCEPTS.test(wordsOf(survey.nameOf(control)).join(" ")) || [control, ...ancestorsOf(control)].some(isBanner);
}

function isNamedAsBanner(/** @type {Element} */ element) {
  const name = wordsOf(`${identifiersOf(element)} ${ariaNameOf(element)}`).join(" ");
  // A search dialog may list results about cookies.
  const isNotice = matches(element, DIALOG) && !select(element, TEXT_BOX).length;
  const isAboutCookies = isNotice && /cookie/i.test(textOf(element, MAX_BANNER_TEXT));
  // A class such as "has-consent" on the page's wrapper names no banner.
  return (BANNER_NAME.test(name) || isAboutCookies) && !isPageWide(element);
}

/** An "OK" that submits what was typed answers no banner. */
function isAnswer(/** @type {Element} */ control, /** @type {Survey} */ survey) {
  const form = formOf(control);
  return !isField(control) && mentions(survey.nameOf(control), ANSWERS) && !(form && select(form, TEXT_BOX).length);
}

/** The overlay that asks what this button answers, or else the smallest part of the page that does. */
function bannerAround(/** @type {Element} */ answer) {
  const around = ancestorsOf(answer, 8).filter((part) => !isPageWide(part) && !select(part, TEXT_BOX).length);
  const overlay = around.find((part) => matches(part, DIALOG) || getComputedStyle(part).position === "fixed");
  if (overlay && OVERLAY_TOPIC.test(textOf(overlay, MAX_BANNER_TEXT))) return overlay;
  // Footers link to a cookie policy, so a part that holds the footer proves nothing.
  const parts = around.filter((part) => !select(part, "h1, nav, footer").length);
  return parts.find((part) => TOPIC.test(textOf(part, MAX_BANNER_TEXT).replace(textOf(answer), "")));
}
