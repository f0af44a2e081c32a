// The capability graph as a picture, and as a table for those who would rather read it.

import { folded, muted, scroller, table, toneOf } from "../kit/display.js";
import { svg } from "../kit/dom.js";
import { BOX, layOut } from "./layout.js";

/** @import {SiteApi} from "../api.js" */
/** @typedef {{name: string, entity: string | null, effect: string, status: string, uses?: string[]}} GraphNode */
/** @typedef {{giver: string, field: string, taker: string, input: string, basis: string}} Edge */
/** @typedef {{entities: {name: string, fields: string[]}[], nodes: GraphNode[], edges: Edge[]}} Graph */
/** @typedef {{x: number, y: number}} Point */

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
  const picture = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The capability graph" },
    bands.map(({ entity, top, height }) => {
      const fields = entity?.fields.join(", ") ?? "";
      return svg(
        "g",
        "band",
        svg("title", {}, fields),
        svg("rect", { x: 0.5, y: top + 0.5, width: width - 1, height: height - 1, rx: 10 }),
        svg(
          "text",
          { class: "entity", x: 18, y: top + height / 2 + (fields ? -3 : 5) },
          cut(entity?.name ?? "the whole site", 18),
        ),
        svg("text", { class: "small", x: 18, y: top + height / 2 + 14 }, cut(fields, 27)),
      );
    }),
    edges.filter(({ giver }) => places.has(giver)).map((edge) => arrow(edge, placeOf(edge.giver), placeOf(edge.taker))),
    graph.nodes.map((node) =>
      box(
        api,
        node,
        placeOf(node.name),
        edges.filter(({ taker }) => taker === node.name),
      ),
    ),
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
    muted("A solid arrow is a hand-off that validation proved. A dashed one is inferred."),
    rows.length > 0 &&
      folded("As a table", table("Hand-offs", ["From", "Its field", "To", "Its input", "Basis"], rows)),
  ];
}

/**
 * @param {SiteApi} api
 * @param {GraphNode} node
 * @param {Point} at
 * @param {Edge[]} incoming
 */
function box(api, { name, status, effect }, { x, y }, incoming) {
  const inputs = [...new Set(incoming.map(({ input }) => input))].filter(Boolean);
  return svg(
    "a",
    { class: `node ${effect === "read" ? "" : "action"}`, href: api.link("tools", name) },
    svg("title", {}, `${name}: ${status}`),
    svg("rect", { x, y, ...BOX, rx: effect === "read" ? 7 : BOX.height / 2 }),
    svg("circle", { class: toneOf(status), cx: x + 16, cy: y + BOX.height / 2, r: 4 }),
    svg("text", { x: x + 28, y: y + BOX.height / 2 + 4 }, cut(name, 20)),
    svg(
      "text",
      { class: "small input", x: x - 10, y: y + BOX.height / 2 - 7 },
      inputs.length > 1 ? `${inputs.length} inputs` : cut(inputs.join(), 9),
    ),
  );
}

/**
 * @param {Edge} edge
 * @param {Point} from
 * @param {Point} to
 */
function arrow({ basis }, from, to) {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x - 6, to.y + BOX.height / 2];
  return svg(
    "g",
    `edge ${["proven", "step"].includes(basis) ? "" : "inferred"}`,
    svg("path", { d: `M${x1} ${y1}C${x1 + 40} ${y1} ${x2 - 40} ${y2} ${x2} ${y2}` }),
    svg("polygon", { points: `${x2},${y2 - 4} ${x2 + 6},${y2} ${x2},${y2 + 4}` }),
  );
}
