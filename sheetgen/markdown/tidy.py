"""Puts a tree in the plain shape that pages, tags and screen readers all cope with."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from sheetgen import limits
from sheetgen.disk.images import find_image
from sheetgen.problems import Failure, Place, Report

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_MOST_SPAN = 100
_NUMERALS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}


def new(name: str, text: str = "", **attributes: str) -> Tag:
    tag = Tag(name=name, attrs={key.rstrip("_"): value for key, value in attributes.items()})
    if text:
        tag.string = text
    return tag


def place_of(tag: Tag, start: Place) -> Place:
    line = str(tag.attrs.pop("data-line", "1"))
    return Place(start.file, start.line + (int(line[:9]) if line.isdecimal() else 1) - 1)


def grid(table: Tag) -> tuple[list[Tag], list[list[Tag]]]:
    """A table's header (which may be empty) and its rows, all as wide as the widest."""
    rows: list[list[Tag]] = []
    covered: set[tuple[int, int]] = set()
    groups = [table, *table.find_all(["thead", "tbody", "tfoot"], recursive=False)]
    for y, row in enumerate(r for group in groups for r in group.find_all("tr", recursive=False)):
        rows.append(cells := list[Tag]())
        for cell in row.find_all(["td", "th"], recursive=False):
            while (y, len(cells)) in covered:
                cells.append(new("td"))
            across, down = (_span(cell, key) for key in ("colspan", "rowspan"))
            del cell["colspan"], cell["rowspan"]
            covered |= {(y + n, len(cells) + m) for n in range(1, down) for m in range(across)}
            cells += [cell, *(new(cell.name) for _ in range(across - 1))]
    width = max(map(len, rows), default=0)
    head = rows.pop(0) if rows and rows[0] and rows[0][0].name == rows[0][-1].name == "th" else []
    head = head if any(cell.get_text().strip() or cell.img for cell in head) else []
    if head:
        head += [new("th") for _ in range(width - len(head))]
    return head, [cells + [new("td") for _ in range(width - len(cells))] for cells in rows]


def _span(cell: Tag, key: str) -> int:
    text = str(cell.get(key, "1"))
    return min(max(int(text[:4]), 1), _MOST_SPAN) if text.isdecimal() else 1


def table_of(head: list[Tag], rows: list[list[Tag]], caption: Tag | None = None) -> Tag:
    table = new("table")
    table.extend([caption] if caption else [])
    for name, group in (("thead", [head] if head else []), ("tbody", rows)):
        if group:
            table.append(part := new(name))
        for cells in group:
            part.append(row := new("tr"))
            for cell in cells:
                cell.name = "th" if name == "thead" else "td"
                row.append(cell)
    return table


def tidy(tree: BeautifulSoup, place: Place) -> None:
    for table in tree.find_all("table")[::-1]:
        rows = [row.find_all(["td", "th"], recursive=False) for row in table.find_all("tr")]
        spans = (_span(c, "colspan") * _span(c, "rowspan") for row in rows for c in row)
        widest = max((sum(_span(cell, "colspan") for cell in row) for row in rows), default=0)
        if max(sum(spans), widest * len(rows)) > limits.TABLE_CELLS:
            message = f"A table is past the limit of {limits.TABLE_CELLS:,} cells. Split it up."
            raise Failure.at(place, message)
        table.replace_with(table_of(*grid(table), table.find("caption", recursive=False)))
    for folded in tree.find_all("details"):  # one that held only the contents has only a title left
        title = folded.summary.get_text().strip() if folded.summary else ""
        if "contents" in title.lower() and folded.get_text().strip() == title:
            folded.replace_with(
                *(new("a", id=str(t["id"]), class_="contents") for t in folded.find_all(id=True))
            )
    for wrapper in tree.find_all(["div", "section", "center", "font", "span", "aside"]):
        if not wrapper.get("class"):
            if wrapper.get("id"):
                wrapper.insert(0, new("a", id=str(wrapper["id"])))
            if wrapper.name not in ("font", "span") and not wrapper.find([*HEADINGS, "p", "table"]):
                wrapper.name, wrapper.attrs = "div", {}
            else:
                wrapper.unwrap()
    for paragraph in (p for summary in tree.find_all("summary") for p in summary.find_all("p")):
        paragraph.unwrap()
    for paragraph in tree.find_all("p"):
        if paragraph.img and not paragraph.get_text().strip():
            paragraph["style"] = "text-align: center"
    _lists(tree)
    for note in tree.find_all("div", class_="footnote"):
        if note.p and note.b:
            note.p.insert(0, note.b)
            note.p.insert(1, " ")


def _lists(tree: BeautifulSoup) -> None:
    """Every item is in a list and nothing else is; and numbers are set in CSS, as print needs."""
    for item in tree.find_all(["li", "dt", "dd"]):
        if not item.parent or item.parent.name not in (
            ("ul", "ol") if item.name == "li" else ("dl",)
        ):
            item.name = "div"
        elif (value := str(item.get("value", "")))[:9].isdecimal():
            item["style"] = f"counter-set: list-item {int(value[:9])}"
    for items in tree.find_all(["ul", "ol", "dl"]):
        for node in list(items.children):
            if getattr(node, "name", "") not in ("li", "dt", "dd") and node.get_text().strip():
                node.wrap(new("dd" if items.name == "dl" else "li"))
        start, kind = str(items.get("start", ""))[:9], _NUMERALS.get(str(items.get("type")))
        styles = [f"counter-reset: list-item {int(start) - 1}"] if start.isdecimal() else []
        styles += [f"list-style-type: {kind}"] if kind else []
        if styles:
            items["style"] = "; ".join(styles)


def find_pictures(
    tree: BeautifulSoup, start: Place, root: Path, report: Report, library: dict[str, Path] | None
) -> list[tuple[Tag, Path, Place]]:
    """Each image with its file. A book has a `library` of its images by name, as Obsidian does."""
    found, folder = [], Path(start.file).parent
    for image in tree.find_all("img"):
        place, source = place_of(image, start), str(image.get("src", ""))
        name = source if source.startswith("data:") else unquote(source.split("?")[0].split("#")[0])
        image["alt"] = str(image.get("alt") or "").strip() or Path(name[-80:]).stem or "Picture"
        if width := re.fullmatch(r"([0-9]{1,4})(%?)(?:px)?", str(image.attrs.pop("width", ""))):
            image["style"] = f"width: {width[1]}{width[2] or 'px'}"
        if name.startswith("data:"):
            continue
        path = None
        with report.catching():
            path = find_image(*_where(name, folder, root, library), root, place)
        if path:
            found.append((image, path, place))
        else:
            image.replace_with(new("mark", f"[Missing image: {image['alt']}]"))
    return found


def _where(
    name: str, folder: Path, root: Path, library: dict[str, Path] | None
) -> tuple[str, Path]:
    """Beside the text; from the root, perhaps after a site's own prefix; or by its name alone."""
    tries = [(name, folder)]
    if name.startswith("/") and not name.startswith("//"):
        tries = [(name[1:], root), (name[1:].partition("/")[2], root)]
    elif library is not None:
        tries += [(name, root), (str(library.get(name.casefold(), "")), Path())]
    return next(((n, base) for n, base in tries if os.path.isfile(base / n)), tries[0])  # noqa: PTH113
