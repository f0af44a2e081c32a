/** @import { Part } from "./part.js" */

export function cellsOf(/** @type {Part} */ row) {
  return row.elements.filter((cell) => cell.is("td", "th"));
}

export function rowsOf(/** @type {Part} */ table) {
  return table.elements.flatMap((part) => part.elements).filter((row) => row.is("tr"));
}

export function isHeaderRow(/** @type {Part} */ row) {
  const cells = cellsOf(row);
  if (row.parent?.is("thead")) return true;
  if (cells.every((cell) => cell.is("th") || !cell.text)) return cells.length > 0;
  const isBold = cells.every(
    (cell) => !cell.text || cell.findAll("b", "strong").some(({ text }) => text === cell.text),
  );
  const isFirst = row.parent?.elements.find((other) => other.is("tr")) === row;
  return isFirst && cells.length > 1 && (isBold || row.markupWords.some((word) => /^head(er)?$/.test(word)));
}

/** The heading above each cell of a row. */
export function headersOf(/** @type {Part} */ row) {
  const table = row.closest("table");
  const head = (table ? rowsOf(table) : []).slice(0, 2).findLast((other) => other !== row && isHeaderRow(other));
  const heads = head && cellsOf(head).length > 1 ? spread(head) : [];
  return cellsOf(row).map((cell) => heads[spread(row).indexOf(cell)]?.accessibleName ?? "");
}

/** Each cell, once for each column that it spans. @returns {Part[]} */
function spread(/** @type {Part} */ row) {
  const widthOf = (/** @type {string} */ span) => (/^\d\d?$/.test(span) && Number(span)) || 1;
  return cellsOf(row).flatMap((cell) => Array(widthOf(cell.get("colspan"))).fill(cell));
}
