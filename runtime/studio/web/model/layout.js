// Where the graph's parts stand: a band for each entity, and in it the tools from left to right as they feed each other.

/** @import {Edge, Graph} from "./graph.js" */

export const BOX = { width: 176, height: 34 };
const [LABEL, GAP, ROW, PADDING, BETWEEN, LEAST_WIDTH] = [184, 68, 44, 16, 10, 1104];

/**
 * @param {Graph} graph
 * @param {Edge[]} edges
 */
export function layOut({ entities, nodes }, edges) {
  const depthOf = depths(edges);
  /** @type {Map<string, {x: number, y: number}>} */
  const places = new Map();
  const bands = [];
  let top = 0;
  for (const entity of [...entities, null]) {
    const own = nodes.filter((node) => node.entity === (entity?.name ?? null));
    if (!own.length) continue;
    const columns = Map.groupBy(own, (node) => depthOf(node.name));
    const height = Math.max(...[...columns.values()].map((column) => column.length)) * ROW + PADDING;
    for (const [column, members] of columns) {
      const first = top + (height - members.length * ROW + ROW - BOX.height) / 2;
      members.forEach(({ name }, row) =>
        places.set(name, { x: LABEL + column * (BOX.width + GAP), y: first + row * ROW }),
      );
    }
    bands.push({ entity, top, height });
    top += height + BETWEEN;
  }
  const width = Math.max(LEAST_WIDTH, ...[...places.values()].map(({ x }) => x + BOX.width + PADDING));
  return { places, bands, width, height: top - BETWEEN };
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
