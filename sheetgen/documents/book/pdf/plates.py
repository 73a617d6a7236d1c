"""What has a page to itself. It is set after the text, and its page is then moved to its place."""

from markupsafe import Markup

from sheetgen.markdown.elements import Element, has_class, html_of, new, wrap
from sheetgen.render.pages import Page

_PLATE = ":plate-"  # starts the id of a plate
_HERE = ":here"  # and ends that of the mark where it stood in the text
_LESS_THAN_A_LINE = 14  # CSS pixels


def take_plates(tree: Element, name: str) -> list[Markup]:
    """Takes each `::: full-page` out of a chapter, and leaves a mark. `name` is the chapter's."""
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
    """Returns the pages with each plate after the page that has its mark, or before that page if
    the mark is the first thing there."""
    follows = {}  # the number of the page that each plate follows, by the plate's id
    for number, page in enumerate(pages):
        for mark in (name for name in page.anchors if name.endswith(_HERE)):
            is_first = number > 0 and _is_at_start(page, mark)
            follows[mark.removesuffix(_HERE)] = number - 1 if is_first else number
    places, place = [], None
    for number, page in enumerate(pages):
        # A plate of several pages has its id on the first alone.
        place = next((follows[name] for name in page.anchors if name in follows), place)
        places.append(number if place is None else place)
    return [pages[number] for number in sorted(range(len(pages)), key=places.__getitem__)]


def _is_at_start(page: Page, anchor: str) -> bool:
    spot = page.anchors[anchor]
    is_first_column = spot.left - page.body.left < _LESS_THAN_A_LINE
    return is_first_column and spot.top - page.body.top < _LESS_THAN_A_LINE
