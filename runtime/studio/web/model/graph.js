// The capability graph as a picture, and as a table for those who would rather read it.

import { folded, muted, scroller, table, toneOf } from "../kit/display.js";
import { h, svg } from "../kit/dom.js";
import { BOX, LABEL, layOut, route } from "./layout.js";

/** @import {SiteApi} from "../api.js" */
/** @import {Point} from "./layout.js" */
/** @typedef {{name: string, fields: string[]}} Entity */
/** @typedef {{name: string, entity: string | null, effect: string, status: string, required: string[], uses?: string[]}} GraphNode */
/** @typedef {{giver: string, field: string, taker: string, input: string, basis: string}} Edge */
/** @typedef {{entities: Entity[], nodes: GraphNode[], edges: Edge[]}} Graph */

/** @type {(text: string, length: number) => string} */
const cut = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/**
 * @param {SiteApi} api
 * @param {Graph} graph
 */
export function graphOf(api, graph) {
  const steps = graph.nodes.flatMap(({ name, uses = [] }) =>
    uses.map((giver) => ({ giver, field: "", taker: name, input: "", basis: "step" })),
  );
  const edges = [...graph.edges, ...steps];
  const { places, bands, width, height } = layOut(graph, edges);
  const placeOf = (/** @type {string} */ name) => places.get(name) ?? { x: 0, y: 0 };
  const drawn = edges.filter(({ giver, taker }) => places.has(giver) && giver !== taker);
  const pairs = [...Map.groupBy(drawn, ({ giver, taker }) => `${giver} ${taker}`).values()];
  const inputsOf = (/** @type {string} */ name) => drawn.filter(({ taker }) => taker === name).map(({ input }) => input);
  const picture = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The capability graph" },
    bands.map((each) => band(each, width)),
    pairs.map((pair) => arrow(pair, placeOf(pair[0].giver), placeOf(pair[0].taker))),
    graph.nodes.map((node) => box(api, node, placeOf(node.name), inputsOf(node.name))),
  );
  const rows = edges.map(({ giver, field, taker, input, basis }) => [
    giver,
    field,
    taker,
    input,
    basis.replace("_", " "),
  ]);
  return [
    scroller("The picture", picture),
    rows.length > 0 && [
      muted("An arrow hands a field of one tool's result to another's input. Solid is proven, and dashed is inferred."),
      folded("As a table", table("Hand-offs", ["From", "Its field", "To", "Its input", "Basis"], rows)),
    ],
  ].flat();
}

/**
 * @param {{entity: Entity | null, top: number, height: number}} band
 * @param {number} width
 */
function band({ entity, top, height }, width) {
  const fields = entity?.fields.join(", ");
  const label = h("div", { title: fields }, h("p", "entity", entity?.name ?? "the whole site"), muted(fields));
  return svg(
    "g",
    "band",
    svg("rect", { x: 0.5, y: top + 0.5, width: width - 1, height: height - 1, rx: 10 }),
    svg("foreignObject", { y: top, width: LABEL, height }, label),
  );
}

/**
 * @param {SiteApi} api
 * @param {GraphNode} node
 * @param {Point} at
 * @param {string[]} fed The inputs that arrows lead to.
 */
function box(api, { name, status, effect }, { x, y }, fed) {
  const inputs = [...new Set(fed)].filter(Boolean);
  return svg(
    "a",
    { class: `node ${effect === "read" ? "" : "action"}`, href: api.link("tools", name) },
    svg("title", {}, `${name}: ${status}`),
    svg("rect", { x, y, ...BOX, rx: effect === "read" ? 7 : BOX.height / 2 }),
    svg("circle", { class: toneOf(status), cx: x + 16, cy: y + BOX.height / 2, r: 4 }),
    svg("text", { x: x + 28, y: y + BOX.height / 2 + 4 }, cut(name, 21)),
    inputs.length > 0 && svg("text", { class: "input", x: x + 8, y: y - 4 }, cut(`takes ${inputs.join(", ")}`, 30)),
  );
}

/**
 * @param {Edge[]} edges All those from one tool to another.
 * @param {Point} from
 * @param {Point} to
 */
function arrow(edges, from, to) {
  const { path, head } = route(from, to);
  const isProven = edges.some(({ basis }) => ["proven", "step"].includes(basis));
  return svg("g", `edge ${isProven ? "" : "inferred"}`, svg("path", { d: path }), svg("polygon", { points: head }));
}
