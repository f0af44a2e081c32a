// Where the graph's parts stand: a band for each entity, and in it the tools from left to right as they need each other.

/** @import {Edge, Graph} from "./graph.js" */
/** @typedef {{x: number, y: number}} Point */

export const BOX = { width: 184, height: 34 };
export const LABEL = 210;
const [GAP, ROW, PADDING, BETWEEN, LEAST_WIDTH, ARROWHEAD] = [80, 58, 24, 10, 1104, 6];

/**
 * Rows line up across columns, so the space between two columns or two rows is free for arrows.
 * @param {Graph} graph
 * @param {Edge[]} edges
 */
export function layOut({ entities, nodes }, edges) {
  const required = new Map(nodes.map((node) => [node.name, node.required]));
  // A filter makes no tool wait for another, and lists often offer each other values for theirs.
  const depthOf = depths(edges.filter(({ taker, input }) => !input || required.get(taker)?.includes(input)));
  /** @type {Map<string, Point>} */
  const places = new Map();
  const bands = [];
  let top = 0;
  for (const entity of [...entities, null]) {
    const own = nodes.filter((node) => node.entity === (entity?.name ?? null));
    if (!own.length) continue;
    const columns = Map.groupBy(own, (node) => depthOf(node.name));
    const height = Math.max(...[...columns.values()].map((column) => column.length)) * ROW + PADDING;
    const first = top + (PADDING + ROW - BOX.height) / 2;
    for (const [column, members] of columns) {
      const x = LABEL + GAP + column * (BOX.width + GAP);
      members.forEach(({ name }, row) => places.set(name, { x, y: first + row * ROW }));
    }
    bands.push({ entity, top, height });
    top += height + BETWEEN;
  }
  const width = Math.max(LEAST_WIDTH, ...[...places.values()].map(({ x }) => x + BOX.width + PADDING));
  return { places, bands, width, height: top - BETWEEN };
}

/**
 * The path and head of an arrow from one box to another. It passes behind none, where it would seem to end.
 * @param {Point} from
 * @param {Point} to
 */
export function route(from, to) {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x - ARROWHEAD, to.y + BOX.height / 2];
  const head = `${x2},${y2 - 4} ${to.x},${y2} ${x2},${y2 + 4}`;
  if (to.x === x1 + GAP) return { head, path: `M${x1} ${y1}C${x1 + GAP / 2} ${y1} ${x1 + 8} ${y2} ${x2} ${y2}` };
  if (to.x === from.x) {
    const [start, bend] = [y1 + Math.sign(y2 - y1) * 10, to.x - Math.min(GAP - 8, 24 + Math.abs(y2 - y1) / 4)];
    return { head, path: `M${from.x} ${start}C${bend} ${start} ${bend} ${y2} ${x2} ${y2}` };
  }
  const lane = to.y + BOX.height + (ROW - BOX.height) / 4; // The rest of that space is for the next row's labels.
  return { head, path: `M${x1} ${y1}h16V${lane}H${x2 - 16}V${y2}H${x2}` };
}

/**
 * A tool stands to the right of all that feed it. In a cycle, one arrow has to lead back.
 * @param {Edge[]} edges
 */
function depths(edges) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {(name: string) => number} */
  function depthOf(name) {
    if (!known.has(name)) {
      known.set(name, -1);
      const givers = edges.filter(({ taker }) => taker === name).map(({ giver }) => depthOf(giver));
      known.set(name, Math.max(-1, ...givers) + 1);
    }
    return known.get(name) ?? 0;
  }
  return depthOf;
}
