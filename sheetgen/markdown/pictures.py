"""Pictures: where on the page each goes, how wide it is, and which file it is."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sheetgen.disk.images import find_image
from sheetgen.disk.output import folded
from sheetgen.disk.reading import on_disk
from sheetgen.language import _
from sheetgen.markdown.elements import Element, new, place_of, replace, select, take_content, wrap
from sheetgen.problems import Place, Report

# Gives all of a book's pictures, by their `folded` file names. It is asked only at need.
PicturesByName = Callable[[], Mapping[str, Path]]

_PLACING = re.compile(r"\b(left|right|wide|bleed)\b")
_WIDTH = re.compile(
    r"""(?:width|size)[=:] *["']?([0-9]{1,4}(?:\.[0-9]{1,3})?)(%|[cm]m|in|pt|em)?"""
)
# What Obsidian lets follow a bar in the description: a width, or a placing.
_OPTION = re.compile(r" *(?:([0-9]{1,4}%?)(?:x[0-9]+)?|left|right|wide|bleed|cent(?:er|re)) *")
_MOST_NEIGHBOURS = 5  # a paragraph with more elements than this is no lone picture


class _PictureLayout(NamedTuple):
    placing: str  # left, right, wide, bleed, or ""
    style: str  # its width, in CSS
    caption: list[Element | str]


class FoundPicture(NamedTuple):
    """An <img>, its file, and where it was typed."""

    image: Element
    path: Path
    place: Place


def alone_in(element: Element) -> Element | None:
    """Return the picture that an element is, or that is all that it holds but for its caption."""
    images = list(element.iter("img"))
    words = element.xpath(".//text()[not(ancestor::span[@data-caption])]") if images else []
    return images[0] if len(images) == 1 and not "".join(words).strip() else None


def make_figures(tree: Element) -> None:
    """Make a figure of each picture that is alone in its paragraph, or that asks for a place."""
    for image in list(tree.iter("img")):
        layout = _take_layout(image)
        holder = next(image.iterancestors("figure", "p"), None)
        if holder is not None and holder.tag == "p" and _is_only_a_picture(holder):
            holder.tag = "figure"
        elif holder is not None and holder.tag == "p" and layout.placing:
            holder = _lift_out(image, holder)
        is_figure = holder is not None and holder.tag == "figure"
        styled = holder if holder is not None and is_figure else image
        if layout.style:
            styled.set("style", layout.style)
        if is_figure:
            styled.set("class", f"picture {layout.placing}".strip())
            if layout.caption and styled.find("figcaption") is None:
                styled.append(new("figcaption", *layout.caption))


def _take_layout(image: Element) -> _PictureLayout:
    """Take a picture's placing, width and caption from wherever its dialect says them."""
    take = image.attrib.pop  # none of these attributes stays
    address, _sign, size = unquote(image.get("src", "")[:2000]).partition(" =")  # (map.png =300x)
    if size[:1].isdecimal():
        image.set("src", address)
    title = take("title", "")
    hints = [
        address.partition("#")[2],
        *_take_options(image),
        take("class", ""),
        take("align", ""),
        f"width={take('width', size)}",
        re.sub(r"(max-width|text-align)[^;]*", "", take("style", "")),
    ]
    caption: list[Element | str] = []
    if title.startswith(":"):  # Docsify's
        hints.append(title)
    elif title:
        caption = [title]
    typed = image.getnext()
    if typed is not None and typed.get("data-caption") is not None:
        caption = take_content(typed)
        typed.drop_tree()
    placing, width = _PLACING.search(" ".join(hints)), _WIDTH.search(" ".join(hints))
    style = f"width: {width[1]}{width[2] or 'px'}" if width else ""
    return _PictureLayout(placing[1] if placing else "", style, caption)


def _take_options(image: Element) -> list[str]:
    """Take the options out of a description such as `A heron|left|300`, and return them."""
    first, *rest = image.get("alt", "").split("|")
    description, options = [first], []
    for part in rest:
        if option := _OPTION.fullmatch(part):
            options.append(f"width={option[1]}" if option[1] else part)
        else:
            description.append(part)
    image.set("alt", " | ".join(filter(None, map(str.strip, description))))
    return options


def _is_only_a_picture(paragraph: Element) -> bool:
    """Say whether a paragraph can become a figure. None in a footnote can."""
    is_crowded = list(islice(paragraph, _MOST_NEIGHBOURS, _MOST_NEIGHBOURS + 1))
    if is_crowded or select(paragraph, 'ancestor::span[@class="footnote"]'):
        return False
    return alone_in(paragraph) is not None


def _lift_out(image: Element, paragraph: Element) -> Element:
    """Move a picture from its paragraph into a figure before it, and return the figure."""
    figure = new("figure")
    paragraph.addprevious(figure)
    if select(image, 'ancestor::span[@class="gm"]'):
        wrap(figure, new("div", class_="gm"))
    replace(wrap(image, new("span")))  # which leaves the text after it in the paragraph
    figure.append(image)
    return figure


def find_pictures(
    tree: Element, file: str, root: Path, report: Report, by_name: PicturesByName | None = None
) -> list[FoundPicture]:
    """Find the file of each picture in a tree. A missing one is reported, and marked in its place.

    With `by_name`, a file's name is enough to find it in any folder, as it is in Obsidian.
    """
    found = []
    for image in list(tree.iter("img")):
        place, address = place_of(image, file), image.get("src", "")
        name = "" if address.startswith("data:") else file_named_by(address)
        image.set("alt", image.get("alt") or Path(name[-80:]).stem or _("Picture"))
        if address.startswith("data:"):
            continue
        path = None
        with report.catching():
            path = picture_file(name, place, root, by_name)
        if path:
            found.append(FoundPicture(image, path, place))
        else:
            replace(image, new("mark", _("[Missing image: {name}]", name=image.get("alt"))))
    return found


def file_named_by(address: str) -> str:
    """Return the path in an address, decoded, without its query and its fragment."""
    return unquote(re.split("[?#]", address)[0])


def picture_file(name: str, place: Place, root: Path, by_name: PicturesByName | None) -> Path:
    """Find a picture beside the text at `place`; or from the root; or by its name. Or else fail."""
    tries = [(name, Path(place.file).parent)]
    if name.startswith("/") and not name.startswith("//"):
        without_site_prefix = name[1:].partition("/")[2]
        tries = [(name[1:], root), (without_site_prefix, root)]
    elif "//" in name and by_name:  # on the network, but it may have been saved beside the text
        tries.append((name.rpartition("/")[2], Path(place.file).parent))
    elif by_name:
        tries.append((name, root))
    for path, folder in tries:
        if os.path.isfile(on_disk(folder / path)):  # noqa: PTH113  (is_file raises on a long name)
            return find_image(path, folder, root, place)
    known = by_name().get(folded(name.rpartition("/")[2])) if by_name and "//" not in name else None
    if known and folded(known.as_posix()).endswith(folded(name.lstrip("./"))):
        return find_image(str(known), Path(), root, place)
    return find_image(*tries[0], root, place)
