"""A table's rows and cells, and the headings of its columns."""

from webmorph.projections.page.markup.dom import Node


def cells_of(row: Node) -> list[Node]:
    return [cell for cell in row.elements if cell.tag in ("td", "th")]


def rows_of(table: Node) -> list[Node]:
    return [row for part in table.elements for row in part.elements if row.tag == "tr"]


def header_of(cell: Node) -> str:
    """The heading of the table column that a cell is in."""
    table = cell.closest("table")
    if not table or not cell.parent:
        return ""
    place = sum(_width(other) for other in cells_of(cell.parent) if other.nth_child < cell.nth_child)
    for row in reversed(rows_of(table)[:2]):
        if row is not cell.parent and is_header_row(row):
            heads = [head for head in cells_of(row) for _ in range(_width(head))]
            return heads[place].accessible_name if place < len(heads) and len(cells_of(row)) > 1 else ""
    return ""


def is_header_row(row: Node) -> bool:
    cells = cells_of(row)
    if row.parent and row.parent.tag == "thead":
        return True
    if all(cell.tag == "th" or not cell.text for cell in cells):
        return bool(cells)
    bold = all(any(part.text == cell.text for part in cell.find_all("b", "strong")) for cell in cells if cell.text)
    return row.nth_of_type == 1 and len(cells) > 1 and (bold or bool({"header", "head"} & set(row.markup_words)))


def _width(cell: Node) -> int:
    span = cell.get("colspan")
    return max(1, int(span)) if span.isdecimal() and len(span) < 3 else 1
