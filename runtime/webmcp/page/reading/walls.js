// Pages that stand in front of a site: bot checks, and requests to sign in or to consent.

/** @import { Part } from "../markup/part.js" */
/** @import { Tree } from "../markup/tree.js" */

import { isSignIn } from "../addresses/acting.js";
import { CallError } from "../errors.js";
import { CHALLENGES, GATES, WALLS } from "../lore.js";
import { mainHeading } from "../markup/furniture.js";
import { lengthOf } from "../text/words.js";
import { blocksOf, withoutEcho } from "./notices.js";

const NO_COOKIES = "These tools send no cookies, and read only what any visitor may. Open it in the browser.";

/** A wall has little to say. An article about CAPTCHAs has much. */
export function wallOf(/** @type {Tree} */ tree) {
  const lines = tree.body.shown().flatMap(({ ownText }) => ownText || []);
  const { length } = lines.join(" ");
  if (length <= WALLS.WALL_LENGTH && isChallenge(tree, lines)) return "challenge";
  if (length <= WALLS.WALL_LENGTH && asksToSignIn(tree)) return "login";
  return length <= WALLS.CONSENT_LENGTH && asksForConsent(tree) ? "consent" : null;
}

/** The error that an answer amounts to, if it is a wall or has an error status. */
export function refusalIn(/** @type {Tree} */ tree) {
  const { url, status, ok } = tree.answer;
  const wall = wallOf(tree);
  if (wall === "challenge") return new CallError("BLOCKED", `${url} answered with a bot check. ${NO_COOKIES}`);
  if (status === 404 || status === 410) {
    return new CallError("NOT_FOUND", `The site has nothing at ${url} (status ${status}). Check what you gave.`);
  }
  if (status === 401 || wall) {
    const wanted = wall === "consent" ? "its visitor's consent" : "a sign-in";
    return new CallError("PERMISSION_DENIED", `${url} asks for ${wanted}. ${NO_COOKIES}`);
  }
  if (status === 403 || status === 451) {
    return new CallError("BLOCKED", `${url} refused us with status ${status}. ${NO_COOKIES}`);
  }
  if (status === 429) {
    return new CallError("BLOCKED", `${url} is limiting our requests (status 429). Wait, then try again.`);
  }
  return ok ? null : new CallError("RUNTIME_ERROR", `${url} answered with status ${status}. Try again later.`);
}

function isOwn(/** @type {Part} */ part) {
  return !part.isFurniture;
}

function isChallenge(/** @type {Tree} */ tree, /** @type {string[]} */ lines) {
  const { status, text } = tree.answer;
  const isBare = tree.select("a[href]").length <= 5;
  // A contact or sign-in form may have a CAPTCHA, which then stands before nothing that we ask for.
  const widgets = tree.select(CHALLENGES.WIDGET).filter((widget) => !hasOtherBusiness(widget.closest("form")));
  if (widgets.length && ![200, 404, 410].includes(status)) return true;
  if (isBare && lengthOf(lines) < CHALLENGES.WORDLESS && CHALLENGES.MACHINERY.search(text)) return true;
  // A short post on a plain site may quote a check's words. A check has no author, date or form to write in.
  const marks = [
    ...tree.select("article, time[datetime], [rel=author]"),
    ...tree.select("form").filter(hasOtherBusiness),
  ];
  if (!widgets.some(isOwn) && (!isBare || (status === 200 && marks.some(isOwn)))) return false;
  const said = withoutEcho([tree.title, ...lines].join("\n"), tree);
  return Boolean(CHALLENGES.DEMAND.search(said) || CHALLENGES.DEMAND.search(said.replaceAll("\n", " ")));
}

function hasOtherBusiness(/** @type {Part | undefined} */ form) {
  const fields = form?.findAll("input", "textarea").filter((field) => !/captcha/i.test(field.get("name"))) ?? [];
  const kinds = fields.map((field) => field.get("type").toLowerCase() || field.tag);
  const boxes = kinds.filter((kind) => kind === "text" || kind === "input");
  return boxes.length > 1 || kinds.some((kind) => ["email", "password", "textarea"].includes(kind));
}

function asksToSignIn(/** @type {Tree} */ tree) {
  if (tree.select("input[type=password]").some(isOwn)) return true;
  // Many ask for an address first, and for the password on another page.
  if (isSignIn(mainHeading(tree)) && tree.select("form input").some(isOwn)) return true;
  return GATES.SIGN_IN_FIRST.search(withoutEcho(blocksOf(tree).join(" "), tree)) !== null;
}

/** Whether a request to agree is all that the page has. A banner over a page is no wall. */
function asksForConsent(/** @type {Tree} */ tree) {
  return tree.select("button, input[type=submit], a[href]").some((button) => {
    const label = button.is("input") ? button.get("value") : button.accessibleName;
    const agrees = label.length < 40 && (GATES.ANSWERS.match(label) || GATES.AGREES.match(label));
    if (!agrees || button.lineage().some(({ isHidden }) => isHidden)) return false;
    const box = button.parent?.lineage().find(({ text }) => GATES.TERMS.search(text));
    return box !== undefined && isAllThereIs(box, button, label, tree);
  });
}

/** @param {Part} box @param {Part} button @param {string} label @param {Tree} tree */
function isAllThereIs(box, button, label, tree) {
  if (GATES.ANSWERS.fullmatch(label) && box.text.length > GATES.LONGEST_QUESTION) return false;
  const heading = mainHeading(tree);
  const rest = tree.body.shown().filter((part) => part.ownText && !part.lineage().includes(box));
  if (rest.length > 4 || rest.some((part) => !part.closest("a") && !heading.includes(part.ownText))) return false;
  const names = `${tree.title} ${heading}`;
  if (GATES.TERMS.search(names) || GATES.ASKS_FIRST.search(`${names} ${box.text}`)) return true;
  if (rest.length) return false;
  if (box.closest("main") && GATES.AGREES.match(label)) {
    return box.findAll("a").length <= GATES.MOST_LINKS && !box.has("table", "dl", "img");
  }
  // A button that only a script answers may stand on a page that scripts have yet to draw.
  return !heading && Boolean(button.closest("form") || tree.linkOf(button));
}
