// What a label says that its control does. The leading verb decides: "Search payments" reads, "Pay invoice" does not.

/** @import { Risk } from "./types.js" */

import { mentions, vocabulary, withoutNumbers, wordsOf } from "./text.js";

/** @type {Risk[]} */
const LEAST_TO_WORST = ["read", "write", "sensitive", "destructive"];
const SEARCHING = vocabulary(
  `search find lookup suche suchen durchsuchen finden rechercher recherche chercher buscar busca búsqueda pesquisar
  cerca zoek zoeken szukaj sök søg søk поиск найти искать 検索 搜索 搜尋 검색`,
);
const READING = vocabulary("browse compare display explore filter preview refine see show sort view filtern filtrer filtrar");
const DESTRUCTIVE = vocabulary(
  `ban cancel deactivate del delete destroy discard drop empty erase purge remove revoke terminate trash uninstall
  unsubscribe wipe löschen entfernen supprimer eliminar borrar удалить 削除 删除`,
);
const SENSITIVE = vocabulary(
  `approve authorise authorize bid book buy charge checkout donate grant login logoff logon logout order pay purchase
  refund register reserve sell sign signin signoff signon signout signup transfer upgrade withdraw anmelden abmelden
  bestellen kaufen connexion déconnexion acheter payer comprar pagar`,
);
const WRITING = vocabulary(
  `accept activate add agree allow apply archive assign attach block bookmark change checkin claim clear comment confirm
  connect create decline deploy disable dismiss downvote edit enable enrol enroll flag follow import install invite join
  leave like lock mark merge move notify optin optout pin place post publish rate redeem reject rename renew reopen
  replace reply report request resend reset restart restore revert run save schedule send set share star start stop
  submit subscribe sync toggle undo unfollow unlock update upload upvote vote watch write speichern senden enregistrer
  envoyer guardar enviar`,
);
// In "Find by name and order number", these are nouns.
const ALSO_NOUNS = vocabulary("book charge claim comment order place post rate report request start transfer");
const ADVERBS = vocabulary("advanced click here now permanently please quick quickly to yes");
// Phrases that read, though their verb alone would not.
const READING_PHRASE = new RegExp(
  `^(?:${[
    "(?:apply|update|refresh) (?:the )?(?:filters?|results|search)$",
    "order by\\b",
    "list all\\b",
    "(?:check|track|get) (?:\\w+ ){0,2}(?:availability|status|directions|results)$",
    "track (?:\\w+ )?(?:order|parcel|package|shipment)$",
    "open search$",
  ].join("|")})`,
);
const CLOSES_ACCOUNT = /^close (?:\w+ )?account\b/;
const CONJUNCTION = /[&+,;/]|\s(?:and|then|und|et|y)\s/i;
const SECRET = vocabulary("password passwd pwd pass passphrase passcode pin otp totp secret token cvv cvc csc ssn iban");

/**
 * @param {string} label
 * @returns {Risk | null} Null if the label does not say, which is never a reason to take it for a read.
 */
export function riskOfLabel(label) {
  const [first, ...later] = label.split(CONJUNCTION).map(clauseOf).filter(Boolean);
  if (!first) return null;
  const namesFields = /\bby\b/.test(first);
  const orders = later.filter((clause) => !(namesFields && ALSO_NOUNS.has(clause.split(" ")[0]))).map(riskOfClause);
  const risk = riskOfClause(first);
  // After a lone verb comes another, as in "Find and merge", and one that is not known may do anything.
  if (risk === "read" && !first.includes(" ") && orders[0] === null) return null;
  const worst = worstOf(risk, ...orders);
  return worst === "read" ? risk : worst;
}

/** The label's risk if it is known to change something, else null. */
export function actingRiskOf(/** @type {string} */ label) {
  const risk = riskOfLabel(label);
  return risk === "read" ? null : risk;
}

/** @returns {Risk | null} */
export function worstOf(/** @type {(Risk | null)[]} */ ...risks) {
  return LEAST_TO_WORST.findLast((risk) => risks.includes(risk)) ?? null;
}

export function leadsWithSearch(/** @type {string} */ label) {
  return SEARCHING.has(clauseOf(label).split(" ")[0]);
}

export function mentionsSearch(/** @type {string} */ text) {
  return wordsOf(text).some((word) => SEARCHING.has(word) || /^search(?:box|bar|form|field|input)$|検索|搜索/.test(word));
}

export function mentionsSecret(/** @type {string} */ text) {
  return mentions(text, SECRET) || /\b(?:card (?:number|no)|api key|(?:security|verification|time) code)\b/.test(clauseOf(text));
}

function clauseOf(/** @type {string} */ text) {
  const words = withoutNumbers(text).split(" ");
  while (ADVERBS.has(words[0])) words.shift();
  return words.join(" ");
}

/** @returns {Risk | null} */
function riskOfClause(/** @type {string} */ clause) {
  const [verb] = clause.split(" ");
  if (READING_PHRASE.test(clause)) return "read";
  if (DESTRUCTIVE.has(verb) || CLOSES_ACCOUNT.test(clause)) return "destructive";
  if (SENSITIVE.has(verb)) return "sensitive";
  if (WRITING.has(verb)) return "write";
  if (!SEARCHING.has(verb) && !READING.has(verb)) return null;
  return mentionsSecret(clause) ? "sensitive" : "read";
}
