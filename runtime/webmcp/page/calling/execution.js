// Taking the steps of a route, as far as the page that a cursor names.

/** @import { Http, Records, Route } from "../definitions.js" */
/** @import { Item } from "../reading/fields.js" */
/** @import { Rows } from "../reading/records.js" */
/** @import { Cursor } from "./cursors.js" */
/** @import { Answer, Terms } from "./fetching.js" */
/** @import { Values } from "./requests.js" */

import { CallError } from "../errors.js";
import { treeOf } from "../markup/furniture.js";
import { onlyHit } from "../reading/lone.js";
import { saysNothing } from "../reading/nothing.js";
import { extractRecords } from "../reading/records.js";
import { extractData, extractDetail } from "../reading/things.js";
import { refusalIn, wallOf } from "../reading/walls.js";
import { requestAt, writeCursor } from "./cursors.js";
import { send } from "./fetching.js";
import { misdirection, placedValues, requestFor, sentInputs } from "./requests.js";

export class Execution {
  #terms;

  /** @param {Route} route @param {Values} values @param {Cursor} cursor @param {Terms} terms */
  constructor(route, values, cursor, terms) {
    this.route = route;
    this.values = values;
    this.cursor = cursor;
    this.#terms = terms;
    const [lastRequest, last] = [route.steps.findLast((step) => step.type === "http"), route.steps.at(-1)];
    if (!lastRequest || last?.type !== "extract")
      throw new CallError("RUNTIME_ERROR", "This tool's program reads nothing.");
    this.lastRequest = lastRequest;
    this.records = last.extractor.type === "records" ? last.extractor : null;
    /** The parameter that turns pages, if cursors carry its value. */
    this.carrier = this.records?.turning?.carried ? this.records.turning.key : "";
    if (this.carrier ? cursor.target : cursor.place) {
      throw new CallError("INPUT_INVALID", "That cursor is another tool's. Pass `next_cursor` unchanged.");
    }
  }

  /** The same, for another page. */
  at(/** @type {Cursor} */ cursor) {
    return new Execution(this.route, this.values, cursor, this.#terms);
  }

  /** `hasLeft` says that a search was sent on to another page, which is all of its answer. */
  async list(/** @type {Records} */ records) {
    const { request, answer } = await this.#fetch(this.lastRequest);
    const elsewhere = answer.redirected ? this.#redirected(answer, records) : null;
    const rows = elsewhere ?? extractRecords(answer, records, this.cursor.place);
    return { request, answer, rows, hasLeft: elsewhere !== null };
  }

  async thing() {
    /** @type {Map<string, Answer>} */
    const answers = new Map();
    /** @type {Map<string, Item>} */
    const results = new Map();
    /** @type {Item} */
    let result = {};
    for (const step of this.route.steps) {
      if (step.type === "http") {
        const { answer } = await this.#fetch(step);
        const error = step === this.lastRequest && misdirection(step, this.route, this.values, answer);
        if (error) throw wallOr(error, answer);
        answers.set(step.name, answer);
        continue;
      }
      const [answer, earlier, { extractor }] = [answers.get(step.page), results.get(step.onto), step];
      if (!answer || extractor.type === "records")
        throw new CallError("RUNTIME_ERROR", "This tool's steps do not fit together.");
      if (extractor.type === "data") result = { ...earlier, ...extractData(answer, extractor) };
      else if (step.optional && (answer.status === 404 || answer.redirected)) result = {};
      else {
        result = extractDetail(answer, extractor);
        result.content = [earlier?.content, result.content].filter(Boolean).join("\n\n");
      }
      results.set(step.name, result);
    }
    return result;
  }

  async #fetch(/** @type {Http} */ step) {
    const { cursor, values } = this;
    const isLast = step === this.lastRequest;
    let request = requestFor(step, values, isLast && cursor.place ? [[this.carrier, cursor.place]] : []);
    if (isLast && cursor.target) {
      const keys = sentInputs(step, values).map(({ key }) => key);
      const placed = placedValues(step, values).map(([, value]) => value);
      request = requestAt(cursor, this.route, request, { keys, placed });
    }
    return { request, answer: await send(request, this.#terms) };
  }

  /** The answer, if a search was sent on to its only hit or to a page that says it has none. @returns {Rows | null} */
  #redirected(/** @type {Answer} */ answer, /** @type {Records} */ records) {
    const words = writeCursor(this.cursor) ? "" : this.values.get("query");
    const hit = words && this.route.things && onlyHit(answer, records, this.route.things, words);
    if (hit) return { items: [hit], next: null };
    const error = misdirection(this.lastRequest, this.route, this.values, answer);
    if (!error) return null;
    const saysNone = records.syntax === "html" && answer.ok && saysNothing(treeOf(answer), records.nothing);
    if (words && saysNone) return { items: [], next: null };
    throw wallOr(error, answer);
  }
}

function wallOr(/** @type {CallError} */ error, /** @type {Answer} */ answer) {
  return (wallOf(treeOf(answer)) && refusalIn(treeOf(answer))) || error;
}
