"""What has a page to itself. It is set after the text, and its page is then moved to its place."""

from markupsafe import Markup

from sheetgen.markdown.elements import Element, has_class, html_of, new, wrap
from sheetgen.render.pages import Page

_PLATE = ":plate-"  # starts the id of a plate
_HERE = ":here"  # and ends that of the mark where it stood in the text
_LESS_THAN_A_LINE = 14  # CSS pixels


def take_plates(tree: Element, name: str) -> list[Markup]:
    """Take each `::: full-page` out of a chapter, and leave a mark. `name` is the chapter's."""
    plates = []
    for number, block in enumerate([block for block in tree if has_class(block, "full-page")]):
        plate_id = f"{_PLATE}{name}-{number}"
        block.addprevious(new("div", id=plate_id + _HERE))
        is_picture = len(block) == 1 and block[0].tag == "figure" and len(block[0]) == 1
        plate = wrap(block, new("div", id=plate_id, class_="plate" if is_picture else "insert"))
        plates.append(Markup(html_of(plate)))
        plate.drop_tree()
    return plates


def with_plates_in_place(pages: list[Page]) -> list[Page]:
    """Return the pages with each plate after the page that has its mark, or before that page if
    the mark is the first thing there."""
    follows = {}  # the number of the page that each plate follows, by the plate's id
    for number, page in enumerate(pages):
        for mark in (name for name in page.anchors if name.endswith(_HERE)):
            is_first = number > 0 and _is_at_start(page, mark)
            follows[mark.removesuffix(_HERE)] = number - 1 if is_first else number
    places = []  # for each page, its own number or that of the page that it is to follow
    plate = None  # plates come last, and one of several pages has its id on the first alone
    for number, page in enumerate(pages):
        plate = next((name for name in page.anchors if name in follows), plate)
        places.append(number if plate is None else follows[plate])
    in_order = sorted(zip(places, pages, strict=True), key=lambda pair: pair[0])
    return [page for _place, page in in_order]


def _is_at_start(page: Page, anchor: str) -> bool:
    """Say whether an anchor is at the top of the first column of a page."""
    spot = page.anchors[anchor]
    is_first_column = spot.left - page.body.left < _LESS_THAN_A_LINE
    return is_first_column and spot.top - page.body.top < _LESS_THAN_A_LINE
