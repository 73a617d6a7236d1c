"""Pictures: where on the page each goes, how wide it is, and which file it is."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from sheetgen.disk.images import find_image
from sheetgen.disk.output import folded
from sheetgen.disk.reading import on_disk
from sheetgen.language import _
from sheetgen.markdown.elements import Element, new, place_of, replace, select, wrap
from sheetgen.problems import Place, Report

Library = Callable[[], Mapping[str, Path]]  # a book's pictures, by their `folded` names
_PLACING = r"\b(left|right|wide|bleed)\b"
_WIDTH = r"""(?:width|size)[=:] *["']?([0-9]{1,4}(?:\.[0-9]{1,3})?)(%|[cm]m|in|pt|em)?"""
_IN_ALT = re.compile(r" *(?:([0-9]{1,4}%?)(?:x[0-9]+)?|left|right|wide|bleed|cent(?:er|re)) *")


def alone_in(element: Element) -> Element | None:
    """The picture that this is, or that is all that it holds."""
    images = list(element.iter("img"))
    return images[0] if len(images) == 1 and not element.text_content().strip() else None


def _wishes(image: Element) -> tuple[str, str, str]:
    """Its placing, width and caption. Each dialect has its own place to say these."""
    take = image.attrib.pop
    source, _sign, size = unquote(image.get("src", "")[:2000]).partition(" =")  # (map.png =300x)
    if size[:1].isdecimal():
        image.set("src", source)
    title, words, alt = take("title", ""), [source.partition("#")[2]], []
    for number, part in enumerate(image.get("alt", "").split("|")):
        if number and (found := _IN_ALT.fullmatch(part)):
            words.append(f"width={found[1]}" if found[1] else part)
        elif part.strip():
            alt.append(part.strip())
    image.set("alt", " | ".join(alt))
    words += [take("class", ""), take("align", ""), f"width={take('width', size)}"]
    words += [re.sub(r"(max-width|text-align)[^;]*", "", take("style", ""))]
    words += [title] if title.startswith(":") else []
    placing, width = (re.search(sign, " ".join(words)) for sign in (_PLACING, _WIDTH))
    style = f"width: {width[1]}{width[2] or 'px'}" if width else ""
    return placing[1] if placing else "", style, "" if title.startswith(":") else title


def make_figures(tree: Element) -> None:
    """A picture alone in its paragraph is a figure, and so is one that asks for a place."""
    for image in list(tree.iter("img")):
        placing, style, caption = _wishes(image)
        figure = next(image.iterancestors("figure", "p"), None)
        if figure is not None and figure.tag == "p" and _is_alone(figure):
            figure.tag = "figure"
        elif figure is not None and figure.tag == "p" and placing:
            figure.addprevious(apart := new("figure"))
            replace(wrap(image, new("span")))
            apart.append(image)
            figure = apart
        if figure is None or figure.tag != "figure":
            image.attrib.update({"style": style} if style else {})
            continue
        figure.set("class", f"picture {placing}".strip())
        figure.attrib.update({"style": style} if style else {})
        if caption and figure.find("figcaption") is None:
            figure.append(new("figcaption", caption))


def _is_alone(paragraph: Element) -> bool:
    in_a_line = select(paragraph, 'ancestor::span[@class="footnote"]')
    is_crowded = list(islice(paragraph, 5, 6))  # counting them all would be slow
    return not is_crowded and alone_in(paragraph) is not None and not in_a_line


def find_pictures(
    tree: Element, file: str, root: Path, report: Report, library: Library | None = None
) -> list[tuple[Element, Path, Place]]:
    """Each image with its file. With a `library`, a name is enough, as it is in Obsidian."""
    found, folder = [], Path(file).parent
    for image in list(tree.iter("img")):
        place, source = place_of(image, file), image.get("src", "")
        name = "" if source.startswith("data:") else unquote(re.split("[?#]", source)[0])
        image.set("alt", image.get("alt") or Path(name[-80:]).stem or _("Picture"))
        if source.startswith("data:"):
            continue
        path = None
        with report.catching():
            path = find_image(*_where(name, folder, root, library), root, place)
        if path:
            found.append((image, path, place))
        else:
            replace(image, new("mark", _("[Missing image: {name}]", name=image.get("alt"))))
    return found


def _where(name: str, folder: Path, root: Path, library: Library | None) -> tuple[str, Path]:
    """Beside the text; from the root, perhaps after a site's own prefix; or by its name alone."""
    tries = [(name, folder)]
    if name.startswith("/") and not name.startswith("//"):
        tries = [(name[1:], root), (name[1:].partition("/")[2], root)]
    elif library:
        tries += [(name, root)]
    for path, base in tries:
        if os.path.isfile(on_disk(base / path)):  # noqa: PTH113
            return path, base
    known = library and "//" not in name and library().get(folded(name.rpartition("/")[2]))
    has_folders = known and folded(known.as_posix()).endswith(folded(name.lstrip("./")))
    return (str(known), Path()) if has_folders else tries[0]
