"""The panels that show the party side by side. Lengths are in points, and follow screen.css."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats
from sheetgen.documents.cards.faces import even_rows
from sheetgen.documents.cards.heights import count_lines
from sheetgen.documents.cards.passages import secret_passages
from sheetgen.documents.measure import paragraphs
from sheetgen.documents.screen.flow import FlowPanel, in_panels
from sheetgen.documents.screen.panels import SMALLEST_TYPE, PanelSetter, ScreenType, small_size
from sheetgen.documents.screen.party_rows import PartyRow, PartySection, party_sections
from sheetgen.language import _
from sheetgen.render.pages import Page

_MOST_PEOPLE = 6  # on one panel
_USUAL_PARTY = 4  # a smaller one has columns to write newcomers in, if there is room
_COLUMN_COUNTS = (1, 2, 3)
_LARGE_ENOUGH = 11  # type, past which no more tables are set side by side
_WORTH_WHOLE_SECTIONS = 0.88  # the type may shrink to this share, so that no section is split

# In ems of the panel's type.
_CELL_PADDING = 0.6
_ROW_PADDING = 0.16
_SMALL_LEADING = 1.1
_LEAST_LABEL, _MOST_LABEL = 5, 10
_LEAST_CELL, _MOST_CELL = 3.5, 8
_FRAME_HEIGHT = 22  # points: its borders, its padding and the space above it


class _PartyMeasurer(NamedTuple):
    """The measures that all the rows of a party's table share."""

    fonts: ScreenType
    people: list[Character]
    label_ems: float
    least_cell_ems: float

    @classmethod
    def of(
        cls, fonts: ScreenType, people: list[Character], rows: list[PartyRow]
    ) -> "_PartyMeasurer":
        """Make the first column as wide as its labels, and the others as their longest words."""
        in_columns = [row for row in rows if row.cells]
        label = max(
            (fonts.text.width(row.label) * fonts.text_size for row in in_columns), default=0
        )
        words = [fonts.heading.longest_word(person.name) for person in people]
        for row in in_columns:
            font = fonts.text if row.kind == "text" else fonts.figure
            words += map(font.longest_word, row.cells)
        return cls(
            fonts,
            people,
            label_ems=round(min(max(label + _CELL_PADDING, _LEAST_LABEL), _MOST_LABEL) + 0.1, 1),
            least_cell_ems=min(max(max(words) + _CELL_PADDING, _LEAST_CELL), _MOST_CELL),
        )

    def cell_width(self, size: float, width: float, newcomers: int = 0) -> float:
        """Return the width of the text in each character's column."""
        columns = len(self.people) + newcomers
        return (width - self.label_ems * size) / columns - _CELL_PADDING * size

    def head_height(self, size: float, width: float) -> float:
        """Return the height of the names and the players, with the frame around the table."""
        small, across = small_size(size), self.cell_width(size, width)
        lines = max(
            count_lines(self.fonts.heading, person.name, small, across)
            + count_lines(self.fonts.text, person.player, small, across)
            for person in self.people
        )
        return lines * small * _SMALL_LEADING + _FRAME_HEIGHT

    def row_height(self, row: PartyRow, size: float, width: float) -> float:
        """Return the height of a row: that of its tallest cell."""
        fonts, small = self.fonts, small_size(size)
        text_size, padding = size * fonts.text_size, _CELL_PADDING * size
        if row.kind == "heading":
            lines = count_lines(fonts.heading, row.label, small, width - padding)
            return lines * small * 1.2 + 2 * _ROW_PADDING * size
        label_width = self.label_ems * size - padding
        lines = max(count_lines(fonts.text, row.label, text_size, label_width), 1)
        heights = [fonts.height(lines, size)]
        across = self.cell_width(size, width)
        if row.wide:
            texts = paragraphs(row.wide)
            across = width - self.label_ems * size - 2 * padding
            lines = sum(count_lines(fonts.text, text, small, across) for text in texts)
            heights.append(lines * small * fonts.leading + padding)
        elif row.kind == "text":
            lines = max(count_lines(fonts.text, cell, small, across) for cell in row.cells)
            heights.append(lines * small * _SMALL_LEADING)
        else:
            lines = max(count_lines(fonts.figure, cell, text_size, across) for cell in row.cells)
            heights.append(lines * text_size)
        return max(heights) + _ROW_PADDING * size

    def largest_names(self, size: float, width: float, newcomers: int) -> float:
        """Return the size for the names: that of small print, unless a word would be broken."""
        longest = max(self.fonts.heading.longest_word(person.name) for person in self.people)
        unbroken = self.cell_width(size, width, newcomers) / max(longest, 1)
        return round(min(small_size(size), max(unbroken, SMALLEST_TYPE)), 1)


class _RowBlock(NamedTuple):
    """Rows that stay in one table, as flow.py takes them."""

    rows: list[PartyRow]
    measurer: _PartyMeasurer

    def narrowest(self, size: float) -> float:
        measurer = self.measurer
        cells = len(measurer.people) * measurer.least_cell_ems * small_size(size)
        return measurer.label_ems * size + cells

    def height(self, size: float, width: float) -> float:
        return sum(self.measurer.row_height(row, size, width) for row in self.rows)

    def repeated_head(self, size: float, width: float) -> float:
        return self.measurer.head_height(size, width)


def party_pages(setter: PanelSetter, party: Sequence[Stats]) -> Iterator[list[Page]]:
    """Yield the pages of each panel. A large party is shared among several."""
    for some in even_rows(party, _MOST_PEOPLE):
        people = [stats.character for stats in some]
        sections = party_sections(setter.game, some) + _secret_sections(setter, people)
        sections = sections or [PartySection("", [[PartyRow("", [""] * len(some))]])]
        rows = [row for section in sections for group in section.groups for row in group]
        measurer = _PartyMeasurer.of(setter.fonts, people, rows)
        for panel in _panels(setter, sections, measurer):
            newcomers = max(0, _USUAL_PARTY - len(people)) if len(panel.columns) == 1 else 0
            yield setter.lay_out(
                "party",
                panel.size,
                people=people,
                columns=panel.columns,
                newcomers=newcomers,
                label_width=measurer.label_ems,
                names_size=measurer.largest_names(panel.size, panel.width, newcomers),
            )


def _secret_sections(setter: PanelSetter, people: list[Character]) -> list[PartySection]:
    """Return a section with what the game master knows of the characters, if there is any."""
    rows = [
        [PartyRow(person.name, kind="secret", wide=passage.labelled)]
        for person in people
        for passage in secret_passages(setter.context, person.secrets, person.root, setter.report)
    ]
    return [PartySection(_("Secrets"), rows)] if rows else []


def _panels(
    setter: PanelSetter, sections: list[PartySection], measurer: _PartyMeasurer
) -> list[FlowPanel[_RowBlock]]:
    """Share the rows among tables, splitting no section between two if that costs little."""

    def flowed(groups: list[list[PartyRow]]) -> list[FlowPanel[_RowBlock]]:
        blocks = [_RowBlock(rows, measurer) for rows in groups]
        return in_panels(blocks, setter.width, setter.room, _COLUMN_COUNTS, _LARGE_ENOUGH)

    def split_anywhere(some: list[PartySection]) -> list[FlowPanel[_RowBlock]]:
        return flowed([group for section in some for group in _with_heading(section)])

    split = split_anywhere(sections)
    least_size = _WORTH_WHOLE_SECTIONS * min(panel.size for panel in split)

    def is_about_as_good(panels: list[FlowPanel[_RowBlock]]) -> bool:
        fits = all(column.spare >= 0 for panel in panels for column in panel.columns)
        is_legible = all(panel.size >= least_size for panel in panels)
        return fits and is_legible and len(panels) == len(split)

    whole = flowed([[row for rows in _with_heading(one) for row in rows] for one in sections])
    if is_about_as_good(whole):
        return whole
    if len(split) > 1:  # then at least let the first panel end where a section does
        ending = sum(len(column.blocks) for column in split[0].columns)
        ends = accumulate(len(section.groups) for section in sections)
        begun = next(index for index, end in enumerate(ends, 1) if end >= ending)
        if begun < len(sections):
            parted = split_anywhere(sections[:begun]) + split_anywhere(sections[begun:])
            if is_about_as_good(parted):
                return parted
    return split


def _with_heading(section: PartySection) -> list[list[PartyRow]]:
    """Return a section's groups of rows, with its heading joined to the first."""
    first, *rest = section.groups
    heading = [PartyRow(section.title, kind="heading")] if section.title else []
    return [heading + first, *rest]
