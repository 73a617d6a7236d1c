"""The fonts of a card, as its theme sets them, for measuring. Sizes and widths are in points."""

import re
from typing import NamedTuple

from sheetgen.documents.measure import Typeface, typeface
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.styles import for_print

STYLES = ["cards.css"]
SMALLEST_TYPE = 7
_LABEL_TRACKING = 0.05  # ems: the most that a theme spaces a label's letters
_SAFETY = 0.98  # of a name's room, since a slanted one leans out of it

# A name shrinks to stay on one line, as far as this share of the size that is wanted, or this size.
_LEAST_SHARE, _LEAST_ONE_LINE = 0.75, 9
_MOST_NAME_LINES = 2.4  # of a name that wraps, in full lines


class StyleVariables(NamedTuple):
    """The CSS variables of a document, by which its theme says how text is set."""

    values: dict[str, str]

    @classmethod
    def of(cls, context: Context, styles: list[str]) -> "StyleVariables":
        return cls(css.variables(style.text for style in for_print(context, styles)))

    def number(self, name: str, default: float) -> float:
        """Return a variable that is a plain number or a length in ems, or else the default."""
        found = re.fullmatch(r"(-?[0-9]*\.?[0-9]+)(em)?", self.values.get(name, ""))
        return float(found[1]) if found else default


class CardType(NamedTuple):
    """Each kind of text on a card."""

    name: Typeface
    heading: Typeface
    label: Typeface
    condensed: Typeface  # of dice, and of labels on a full or small card
    figure: Typeface
    description: Typeface
    entry: Typeface
    narrow: Typeface  # of all the running text on a full card
    entry_size: float  # in ems of the card's type
    entry_leading: float

    @classmethod
    def of(cls, context: Context) -> "CardType":
        """Read the fonts and the variables of cards.css, with the theme's and the user's."""
        variables = StyleVariables.of(context, STYLES)
        name = typeface(context, "name", bold=True, styles=STYLES).styled(
            tracking=variables.number("name-spacing", 0),
            capitals="all" if variables.values.get("name-case") == "uppercase" else "",
        )
        label = typeface(context, "label", bold=True, styles=STYLES)
        description = typeface(context, "description", italic=True, styles=STYLES)
        return cls(
            name=name,
            heading=typeface(context, "heading", bold=True, styles=STYLES),
            condensed=typeface(context, "narrow", bold=True, styles=STYLES),
            label=label.styled(tracking=_LABEL_TRACKING, capitals="all"),
            figure=typeface(context, "figure", bold=True, styles=STYLES),
            description=description.styled(tracking=variables.number("description-spacing", 0)),
            entry=typeface(context, "text", styles=STYLES),
            narrow=typeface(context, "narrow", styles=STYLES),
            entry_size=variables.number("entry-size", 1) or 1,
            entry_leading=variables.number("entry-leading", 1.18),
        )

    def name_size(self, name: str, width: float, wanted: float) -> float:
        """Return the size for a name: as wanted, or smaller so that no word of it is broken.

        It takes one line, if that needs it only a little smaller.
        """
        width *= _SAFETY
        on_one_line = self.name.fitting_size(name, width, wanted)
        if on_one_line == wanted or on_one_line > max(wanted * _LEAST_SHARE, _LEAST_ONE_LINE):
            return on_one_line
        with_whole_words = width / max(self.name.longest_word(name), 1)
        wrapped = min(with_whole_words, on_one_line * _MOST_NAME_LINES)
        return min(wanted, max(wrapped, SMALLEST_TYPE))
