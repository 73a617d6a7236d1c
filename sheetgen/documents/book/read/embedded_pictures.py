"""Keeps the pictures that a file has inside it, as Google Docs exports them, out of its text.

They are often many times its size, and every step that reads the text would have to pass over them.
"""

import re
from collections.abc import Sequence

from sheetgen.markdown.elements import Element

_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{1000,}")
_STAND_IN = ";base64,picture-"  # and then its number


def lift_pictures(text: str) -> tuple[str, list[str]]:
    """Return a text with a short stand-in for each embedded picture, and their data in order."""
    pictures: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        pictures.append(found[0])
        return f"picture-{len(pictures) - 1}"

    return (_PICTURE.sub(stand_in, text) if ";base64," in text else text), pictures


def restore_pictures(tree: Element, pictures: Sequence[str]) -> None:
    """Give each picture in the text's tree the data that `lift_pictures` took from it."""
    by_number = {str(number): data for number, data in enumerate(pictures)}
    for image in tree.iter("img"):
        kind, _, number = image.get("src", "").partition(_STAND_IN)
        if number in by_number:
            image.set("src", f"{kind};base64,{by_number[number]}")
