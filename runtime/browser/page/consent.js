// Consent banners. Every control in one gives an answer on the visitor's behalf, so none of them reads.

/** @import { Survey } from "./survey.js" */

import { ariaNameOf, isField } from "./aria.js";
import { ancestorsOf, identifiersOf, isPageWide, matches, textOf } from "./dom.js";
import { mentions, vocabulary, wordsOf } from "./text.js";

const MAX_BANNER_TEXT = 2000;
const MAX_ANSWERS = 30;
const TOPIC = /cookie|consent|gdpr|privacy|tracking|personal data|our partners|datenschutz|einwilligung/i;
const BANNER_NAME = /\b(?:consent|gdpr|ccpa|cookies? ?(?:banner|bar|notice|consent|dialog|modal|popup|law|wall))\b/;
const ANSWERS = vocabulary(
  `accept agree allow consent decline deny disagree ok okay refuse reject understand understood got akzeptieren
  ablehnen zustimmen accepter refuser aceptar rechazar accetta`,
);
const ACCEPTS = /^(?:i )?(?:(?:accept|allow|reject|decline) (?:all|.*\bcookies)|(?:agree|consent)\b.*\bcookies)$/;
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";

/**
 * @param {Survey} survey
 * @returns {(control: Element) => boolean} Whether a control is in a consent banner, or answers one.
 */
export function consentTest(survey) {
  const answers = survey.controls.filter((control) => !isField(control) && mentions(survey.nameOf(control), ANSWERS));
  const banners = new Set([...answers.slice(0, MAX_ANSWERS), ...answers.slice(-MAX_ANSWERS)].map(bannerAround));
  /** @type {Map<Element, boolean>} */
  const judged = new Map();
  const isBanner = (/** @type {Element} */ element) => {
    if (!judged.has(element)) judged.set(element, banners.has(element) || isNamedAsBanner(element));
    return judged.get(element);
  };
  return (control) =>
    ACCEPTS.test(wordsOf(survey.nameOf(control)).join(" ")) || [control, ...ancestorsOf(control)].some(isBanner);
}

function isNamedAsBanner(/** @type {Element} */ element) {
  const name = wordsOf(`${identifiersOf(element)} ${ariaNameOf(element)}`).join(" ");
  const isAboutCookies = matches(element, DIALOG) && /cookie/i.test(textOf(element, MAX_BANNER_TEXT));
  // A class such as "has-consent" on the page's wrapper names no banner.
  return (BANNER_NAME.test(name) || isAboutCookies) && !isPageWide(element);
}

/** The smallest part of the page that asks what this button answers, or the dialog that holds that part. */
function bannerAround(/** @type {Element} */ answer) {
  const around = ancestorsOf(answer, 8).filter((ancestor) => !isPageWide(ancestor));
  const asking = around.find((ancestor) => {
    const text = textOf(ancestor, MAX_BANNER_TEXT);
    return text.length < MAX_BANNER_TEXT - 1 && TOPIC.test(text.replace(textOf(answer), ""));
  });
  return asking && (around.find((ancestor) => matches(ancestor, DIALOG)) ?? asking);
}
