// Which links act. A GET can log out, buy or delete, so the method proves nothing.

import { RISK } from "../lore.js";
import { hasAny, isDecimal, partition, transliterated, wordsOf } from "../text/words.js";
import { isQueryRoute, queryOf, segmentsOf } from "./urls.js";

/** The part of a URL which says that requesting it would change something. @returns {string | null} */
export function actingPart(/** @type {string} */ url) {
  const [address, fragment] = partition(url, "#");
  if (isQueryRoute(`#${fragment}`)) return actingPart(address) ?? actingPart(`/?${fragment}`);
  const segment = segmentsOf(url).find(
    (each, at, all) =>
      isCommand(each.split(";")[0]) ||
      (each === "new" && at > 0 && at === all.length - 1) ||
      (RISK.ACTS_ON_A_THING.has(each) && at > 0 && isDecimal(all[at - 1])),
  );
  const pairs = queryOf(url.replaceAll(";", "&")); // Some servers also part parameters at a semicolon.
  return segment ?? pairs.find(([key, value]) => parameterActs(key, value))?.join("=") ?? null;
}

/** Whether a label or part of a URL is an order: "add-to-cart" is, and "how-to-delete-a-file" is not. */
export function isCommand(/** @type {string} */ text) {
  const words = orderWords(text);
  if (words.length <= 2 && hasAny(RISK.DRASTIC, words)) return true;
  if (words.length === 1 && RISK.AMBIGUOUS.has(words[0])) return false;
  return RISK.GRAMMARS.some(([verbs, objects]) => {
    const rest = words.filter((word) => !objects.has(word));
    return rest.length > 0 && rest.every((word) => verbs.has(word));
  });
}

export function isSignIn(/** @type {string} */ label) {
  const words = orderWords(label);
  return words.length === 1 && RISK.SIGN_IN.has(words[0]);
}

function orderWords(/** @type {string} */ text) {
  const folded = wordsOf(text).map((word) => (word[0] > "\u024f" ? word : transliterated(word)));
  const joined = RISK.PHRASES.reduce((each, [phrase, word]) => phrase.replace(each, word), folded.join(" "));
  return joined.split(" ").filter((word) => word && !isDecimal(word) && !RISK.FILE_ENDINGS.has(word));
}

function parameterActs(/** @type {string} */ key, /** @type {string} */ value) {
  // `?logout` acts by being there, and `?edit=` is a field that a form left empty.
  if (!value) return isCommand(key) && hasAny(RISK.DRASTIC, orderWords(key));
  const name = wordsOf(key).join("");
  const startsWithVerb = () => RISK.OPENS_ORDER.has(orderWords(value)[0]);
  if (RISK.BUTTON_KEYS.has(name)) return startsWithVerb();
  if (RISK.COMMAND_KEYS.has(name)) return isCommand(value) || startsWithVerb() || RISK.ACTS_ON_A_THING.has(value);
  if (RISK.ROUTE_KEYS.has(name)) return value.split("/").some(isCommand);
  if (RISK.SCREEN_KEYS.has(name)) {
    const certain = orderWords(value).filter((word) => !RISK.AMBIGUOUS.has(word));
    return isCommand(certain.join(" "));
  }
  return Boolean(RISK.FORGERY_TOKEN.search(key)) || (isCommand(key) && !name.includes("filter"));
}
