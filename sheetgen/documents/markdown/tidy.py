"""Puts a tree in the plain shape that pages, tags and screen readers all cope with."""

from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from sheetgen.files.images import find_image
from sheetgen.problems import Place, Report

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_MOST_SPAN = 100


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
            covered |= {(y + n, len(cells) + m) for n in range(1, down) for m in range(across)}
            cells += [cell, *(new(cell.name) for _ in range(across - 1))]
    width = max(map(len, rows), default=0)
    head = rows.pop(0) if rows and rows[0] and rows[0][0].name == rows[0][-1].name == "th" else []
    head = head if any(cell.get_text().strip() or cell.img for cell in head) else []
    for cells in filter(None, [head]):
        cells += [new("th") for _ in range(width - len(cells))]
    return head, [cells + [new("td") for _ in range(width - len(cells))] for cells in rows]


def _span(cell: Tag, key: str) -> int:
    text = str(cell.attrs.pop(key, "1"))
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


def tidy(tree: BeautifulSoup) -> None:
    for table in tree.find_all("table")[::-1]:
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
    for note in tree.find_all("div", class_="footnote"):
        if note.p and note.b:
            note.p.insert(0, note.b)
            note.p.insert(1, " ")


def find_pictures(
    tree: BeautifulSoup, start: Place, root: Path, report: Report, library: dict[str, Path]
) -> list[tuple[Tag, Path, Place]]:
    """Each image with its file. `library` has the book's images by name, as Obsidian finds them."""
    found, folder = [], Path(start.file).parent
    for image in tree.find_all("img"):
        place, source = place_of(image, start), str(image.get("src", ""))
        name = source if source.startswith("data:") else unquote(source.split("?")[0].split("#")[0])
        image["alt"] = str(image.get("alt") or "").strip() or Path(name[-80:]).stem or "Picture"
        if name.startswith("data:"):
            continue
        path = None
        with report.catching():
            if name.startswith("/") and not name.startswith("//"):
                path = find_image(name[1:], root, root, place)
            elif name.casefold() in library and not (folder / name).exists():
                path = find_image(str(library[name.casefold()]), Path(), root, place)
            else:
                from_root = not (folder / name[:200]).exists()
                base = root if from_root and (root / name[:200]).exists() else folder
                path = find_image(name, base, root, place)
        if path:
            found.append((image, path, place))
        else:
            image.replace_with(new("mark", f"[Missing image: {image['alt']}]"))
    return found
