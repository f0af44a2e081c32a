// What a label says that its control does. The leading verb decides: "Search payments" reads, "Pay invoice" does not.

/** @import { Risk } from "./types.js" */

import { mentions, vocabulary, withoutNumbers, wordsOf } from "./text.js";

/** @type {Risk[]} */
const LEAST_TO_WORST = ["read", "write", "sensitive", "destructive"];
const SEARCHING = vocabulary(
  `search find lookup suche suchen durchsuchen finden rechercher recherche chercher buscar busca búsqueda pesquisar
  cerca zoek zoeken szukaj sök søg søk поиск найти искать 検索 搜索 搜尋 검색`,
);
const READING = vocabulary(
  "browse compare display explore filter preview refine see show sort view filtern filtrer filtrar",
);
const DESTRUCTIVE = vocabulary(
  `ban cancel deactivate del delete destroy discard drop empty erase purge remove revoke terminate trash uninstall
  unsubscribe wipe löschen entfernen supprimer eliminar borrar удалить 削除 删除`,
);
const SENSITIVE = vocabulary(
  `approve authorise authorize bid book buy charge checkout donate grant login logoff logon logout order pay
  purchase refund register reserve sell sign signin signoff signon signout signup transfer upgrade withdraw
  anmelden abmelden bestellen kaufen connexion déconnexion acheter payer comprar pagar`,
);
const WRITING = vocabulary(
  `accept activate add agree allow apply archive assign attach block bookmark change checkin claim clear comment
  confirm connect create decline deploy disable dismiss downvote edit enable enrol enroll flag follow forgot
  import install invite join leave like lock mark merge move notify optin optout pin place post publish rate
  recover redeem reject rename renew reopen replace reply report request resend reset restart restore revert run
  save schedule send set share star start stop submit subscribe sync toggle undo unfollow unlock update upload
  upvote vote watch write speichern senden enregistrer envoyer guardar enviar`,
);
// In "Order number" and "Book title", these are nouns.
const ALSO_NOUNS = vocabulary(
  `archive bid block book change charge claim comment flag grant join leave order pay place post publish purchase
  rate refund report request run schedule share star start stop transfer update upload watch`,
);
const DETERMINERS = vocabulary("a an all as me my now the this to your");
const ADVERBS = vocabulary("advanced click here now permanently please quick quickly to yes");
// Phrases that read, though their verb alone would not.
const READING_PHRASE = new RegExp(
  `^(?:${[
    "(?:apply|update|refresh) (?:the )?(?:filters?|results|search)$",
    "order by\\b",
    "list all\\b",
    "(?:check|track|get) (?:\\w+ ){0,2}(?:availability|status|directions|results)$",
    "track (?:\\w+ )?(?:order|parcel|package|shipment)$",
    "(?:open|start) (?:a |the )?search$",
  ].join("|")})`,
);
const ONLY_LOOKS_LIKE_READING =
  /^show (?:\w+ )?(?:interest|support|love)\b|\b(?:publicly|as read|on my profile|name (?:this|your))\b/;
const CLOSES_ACCOUNT = /^close (?:\w+ )?account\b/;
const CONJUNCTION = /[&+,;/]|\s(?:and|or|to|then|und|et|y)\s/i;
const TWO_VERBS = /^\S+ (?:and|then|&) /i;
const SECRET = vocabulary(
  "password passwd pwd pass passphrase passcode pin otp totp secret token cvv cvc csc ssn iban",
);

/**
 * @param {string} label
 * @returns {Risk | null} Null if the label does not say, which is never a reason to take it for a read.
 */
export function riskOfLabel(label) {
  const [first, ...later] = label.split(CONJUNCTION).map(clauseOf).filter(Boolean);
  if (!first) return null;
  const risk = riskOfClause(first);
  // What follows "by" is a list of fields: "Find by name and order number".
  const orders = later.map(/\bby\b/.test(first) ? actingRiskOfCaption : riskOfClause);
  // A second verb that is not known may do anything.
  if (risk === "read" && TWO_VERBS.test(label) && orders[0] === null) return null;
  const worst = worstOf(risk, ...orders);
  return worst === "read" ? risk : worst;
}

/** The label's risk if it is known to change something, else null. */
export function actingRiskOf(/** @type {string} */ label) {
  const risk = riskOfLabel(label);
  return risk === "read" ? null : risk;
}

/** The same for the caption of a field or a form, which may start with a noun: "Book title", but not "Book a table". */
export function actingRiskOfCaption(/** @type {string} */ caption) {
  const [first, second] = clauseOf(caption).split(" ");
  return ALSO_NOUNS.has(first) && !DETERMINERS.has(second) ? null : actingRiskOf(caption);
}

/** @returns {Risk | null} */
export function worstOf(/** @type {(Risk | null)[]} */ ...risks) {
  return LEAST_TO_WORST.findLast((risk) => risks.includes(risk)) ?? null;
}

/** Whether any form's button might be called so, which leaves the rest of the form to tell what it does. */
export function isNeutral(/** @type {string} */ label) {
  return /^(?:|go|ok|submit|submit (?:your )?(?:query|search|search query)|apply|update|refresh|los)$/.test(
    withoutNumbers(label),
  );
}

/** Whether a button undoes what was typed, and so is not the one that sends it. */
export function isClearing(/** @type {string} */ label) {
  return /^(?:(?:clear|reset|close)\b.*|cancel)$/i.test(label);
}

export function leadsWithSearch(/** @type {string} */ label) {
  return SEARCHING.has(clauseOf(label).split(" ")[0]);
}

export function mentionsSearch(/** @type {string} */ text) {
  return wordsOf(text).some(
    (word) => SEARCHING.has(word) || /^search(?:box|bar|form|field|input)$|検索|搜索/.test(word),
  );
}

export function mentionsSecret(/** @type {string} */ text) {
  return (
    mentions(text, SECRET) ||
    /\b(?:card (?:number|no)|api key|(?:security|verification|time) code)\b/.test(clauseOf(text))
  );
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
  if (WRITING.has(verb) || ONLY_LOOKS_LIKE_READING.test(clause)) return "write";
  if (!SEARCHING.has(verb) && !READING.has(verb)) return null;
  return mentionsSecret(clause) ? "sensitive" : "read";
}
