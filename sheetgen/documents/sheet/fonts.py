"""The kinds of text on a sheet, ready to be measured. The stylesheets say how each one is set."""

import re
from typing import Literal, NamedTuple

from sheetgen.documents.measure import Typeface, typeface
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.styles import Style, for_print

# A word that is wider than this, in rem, is broken rather than given room.
_WIDEST_WORD = 17
# Such as `--measure-title: heading bold 1/1.2 0.06 uppercase`. sheet.css explains it.
_MEASURE = re.compile(
    r"(?P<role>\w+)(?P<bold> bold)? (?P<size>\d*\.?\d+) ?/ ?(?P<leading>\d*\.?\d+)"
    r"(?: (?P<tracking>\d*\.?\d+))?(?: (?P<capitals>uppercase|small-caps))?"
)
_CAPITALS: dict[str, Literal["all", "small"]] = {"uppercase": "all", "small-caps": "small"}


class TextStyle(NamedTuple):
    """A typeface at one size."""

    face: Typeface
    size: float
    leading: float

    def width(self, text: str) -> float:
        """Return the width of text on one line."""
        return self.face.width(str(text), self.size)

    def longest_word(self, *texts: str) -> float:
        """Return the least width in which no word of these texts is broken, within reason."""
        longest = max((self.face.longest_word(str(text)) for text in texts), default=0)
        return min(longest * self.size, _WIDEST_WORD)

    def lines(self, text: str, width: float) -> int:
        """Count the lines that text takes in a column. An empty text takes none."""
        if text and "\n" not in text and self.width(text) <= width:  # as most are, and it is quick
            return 1
        return self.face.lines(str(text), self.size, width)

    def height(self, text: str, width: float) -> float:
        """Return how tall text is in a column."""
        return self.leading * self.lines(text, width)

    def shortened(self, text: str, width: float) -> str:
        """Return as much of a text as fits on one line, with an ellipsis if any is cut off."""
        return self.face.shortened(text, self.size, width)


class SheetFonts(NamedTuple):
    """Each is the CSS variable `--measure-NAME`."""

    headline: TextStyle  # the character's name
    description: TextStyle
    title: TextStyle  # of a frame
    label: TextStyle  # and a column's head
    tile: TextStyle  # the name over a large number
    lesser: TextStyle  # the same, over a derived value
    figure: TextStyle  # a large number
    rating: TextStyle  # the name of one, in a list
    entry: TextStyle  # what a person would have written in
    hint: TextStyle
    headline_share: float  # how much of the room beside the portrait the name may take


# A party's sheets nearly always have the same styles, and finding the fonts takes a while.
_latest: dict[tuple[object, ...], SheetFonts] = {}


def sheet_fonts(context: Context, stylesheets: list[str]) -> SheetFonts:
    """Return how a sheet's texts are set, in the theme and the user's styles."""
    styles = for_print(context, stylesheets)
    key = (context.home, *styles)
    fonts = _latest.get(key)
    if fonts is None:
        fonts = _read_fonts(context, stylesheets, styles)
        _latest.clear()
        _latest[key] = fonts
    return fonts


def _read_fonts(context: Context, stylesheets: list[str], styles: list[Style]) -> SheetFonts:
    """Read each `--measure-` variable, and find the font that it names."""
    variables = css.variables(style.text for style in styles)
    faces: dict[tuple[str, bool], Typeface] = {}

    def face_of(role: str, is_bold: bool) -> Typeface:
        if (role, is_bold) not in faces:
            faces[role, is_bold] = typeface(context, role, bold=is_bold, styles=stylesheets)
        return faces[role, is_bold]

    def text_style(name: str) -> TextStyle:
        said = _MEASURE.fullmatch(variables.get(f"measure-{name}", ""))
        if not said or not float(said["size"]):  # a user's own sheet.css need not have them
            return TextStyle(face_of("text", is_bold=True), size=1, leading=1.2)
        face = face_of(said["role"], bool(said["bold"])).styled(
            tracking=float(said["tracking"] or 0), capitals=_CAPITALS.get(said["capitals"], "")
        )
        return TextStyle(face, float(said["size"]), float(said["leading"]))

    share = re.fullmatch(r"0?\.\d+", variables.get("measure-headline-share", ""))
    texts = {name: text_style(name) for name in SheetFonts._fields if name != "headline_share"}
    return SheetFonts(**texts, headline_share=float(share[0]) if share else 1)
