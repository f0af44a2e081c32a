// Choosing the route that a call takes: by its language, its inputs, or its URL or cursor.

/** @import { Definition, Route } from "../definitions.js" */
/** @import { Input } from "../input.js" */
/** @import { Cursor } from "./cursors.js" */

import { fits } from "../addresses/templates.js";
import { originOf, resolve } from "../addresses/urls.js";
import { CallError } from "../errors.js";
import { urlIn } from "./cursors.js";

/** With the input that is left for it. @param {Definition["program"]} program @param {Input} input @param {Cursor} cursor */
export function routeFor(program, input, cursor) {
  const { [program.language_input]: asked, ...rest } = input;
  const implied = program.translations.filter(({ routes }) => routes.some((route) => owns(route, rest, cursor)));
  const translation = asked ? program.translations.find(({ language }) => language === asked) : implied.at(0);
  if (implied.length && !(translation && implied.includes(translation))) {
    throw new CallError("INPUT_INVALID", "That cursor is from a call in another language. Leave it out.");
  }
  const { routes } = translation ?? program;
  const honoured = routes.flatMap(({ bindings }) => bindings.map((binding) => binding.input));
  const other = Object.keys(rest).find((name) => !honoured.includes(name) && rest[name] !== false);
  if (translation && other) {
    const message = `The site does not take \`${other}\` in the language ${translation.language}.`;
    throw new CallError("INPUT_INVALID", `${message} Leave one of them out.`);
  }
  // A cursor that comes without its inputs finds its own route.
  const fitting = Object.keys(rest).length ? undefined : routes.findLast((route) => urlIn(route, cursor));
  return { route: routes.find(({ when }) => Object.hasOwn(rest, when)) ?? fitting ?? routes[routes.length - 1], rest };
}

function owns(/** @type {Route} */ route, /** @type {Input} */ input, /** @type {Cursor} */ cursor) {
  const [first] = route.steps;
  if (first.type !== "http" || typeof first.url === "string") return urlIn(route, cursor) !== null;
  const { accepts } = first.url;
  const url = resolve(String(input[first.url.input]), originOf(accepts.templates[0]));
  return url !== null && fits(url, accepts);
}
