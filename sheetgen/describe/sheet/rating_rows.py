"""The rows of a group of ratings: as tiles, as a list, or along a ladder of difficulties."""

from dataclasses import replace
from typing import Literal

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe.phrases import formula_text
from sheetgen.describe.sheet.basics import (
    FreeLines,
    about_hints,
    free_lines,
    is_blank,
    number_text,
    value_slot,
)
from sheetgen.describe.sheet.pools import gauge
from sheetgen.describe.sheet.records import (
    Hint,
    LadderFrame,
    LadderStep,
    RatingRow,
    RatingsFrame,
    SheetSlot,
)
from sheetgen.formulas.words import rough_percent, signed
from sheetgen.game.ratings import Bounded, Group
from sheetgen.language import _, capitalised
from sheetgen.names import to_id

_MOST_MODES = 3  # the odds of more would not fit beside a rating
_SAMPLE_RATINGS = (7, 60)  # on which a check is tried, to see whether it changes its target
# A blank sheet's lines for ratings of the player's naming.
_MOST_NEW_LINES = 12
_USUAL_NEW_LINES = 3
_MOST_LEARNED_LINES = 7


class GroupRows:
    """Makes the rows for one group's ratings."""

    def __init__(self, stats: Stats, group: Group) -> None:
        self.stats, self.game, self.group = stats, stats.game, group
        self.is_blank = is_blank(stats)
        self.check = stats.game.check_of(group)
        self.options = stats.game.sheet.options_of(group.id)
        self.has_ticks = any(
            self.game.can_improve(rule, group.id) for rule in (group, *group.list.values())
        )
        # Whether the number to roll against is other than the rating, as with five times STR.
        self.has_targets = (
            group.rolled
            and not group.ladder
            and any(self.check.target_for(rating) != rating for rating in _SAMPLE_RATINGS)
        )
        self.modes = self._modes_with_odds()

    def _modes_with_odds(self) -> dict[str, str]:
        """Return the name of each mode whose odds are printed, by its id."""
        is_asked = self.game.sheet.odds if self.options.odds is None else self.options.odds
        others = {key: mode.name for key, mode in self.check.modes.items() if key != "normal"}
        is_wanted = is_asked and self.group.rolled and self.group.odds and not self.is_blank
        return others if is_wanted and len(others) <= _MOST_MODES else {}

    def tile(self, line: Line, *, with_about: bool) -> RatingRow:
        """Return a rating as a tile: its short name, its value, and what follows from that."""
        rating = line.rating
        assert rating
        targets = [self._target(line)] if self.has_targets else []
        targets += [
            SheetSlot("", target.name, number_text(target.target)) for target in line.targets
        ]
        asides = [line.name if rating.short else "", self._base(line)]
        return RatingRow(
            id=line.id,
            name=SheetSlot(text=(rating.short or line.name) + rating.mark),
            value=value_slot(self.stats, line, self.group.id),
            aside=" · ".join(filter(None, asides)),
            about=rating.about if with_about and not rating.short else "",
            columns=(*self._columns(line), *targets),
        )

    def row(self, line: Line, *, is_described: bool = False) -> RatingRow:
        """Return a rating as a line of a list."""
        rating = line.rating
        value, note = value_slot(self.stats, line, self.group.id), SheetSlot(text=line.note)
        if self.is_blank and (is_described or (rating and rating.specialised)):
            note = SheetSlot(f"{value.key}.note", _("{name}: description", name=line.name))
            value = replace(value, key=f"{value.key}.rating")
        columns = self._columns(line)
        if self.has_targets:
            value, columns = self._target(line), (value, *columns)
        spending = None
        if self.group.spent and not line.label:  # only a target has a label
            spending = gauge(self.stats, f"{self.group.id}.{line.id}", line.name)
        if self.group.spent:
            columns = (*columns, spending.now if spending else SheetSlot())
        return RatingRow(
            id=line.id,
            name=SheetSlot(text=line.name + (rating.mark if rating else "")),
            value=value,
            note=note,
            aside=self._base(line),
            columns=columns,
            odds=tuple(rough_percent(line.odds[mode]) for mode in self.modes if line.odds),
            gauge=spending,
            tick=self._tick(rating or self.group, line.id, line.name),
            style=self._style(line),
        )

    def as_list(self, lines: list[Line], *, takes_more: bool = False) -> RatingsFrame:
        """Return these ratings as a list, with those that were learned last, under a heading."""
        learned = [line for line in lines if line.rating and line.rating.learned]
        rows = self._with_targets([line for line in lines if line not in learned])
        to_learn = self._to_learn() if takes_more and self.is_blank else ()
        if rows and (learned or to_learn):
            rows.append(RatingRow(SheetSlot(text=_("Learned")), style="subhead"))
        rows += self._with_targets(learned)

        free = FreeLines(0, takes_more=False)
        if takes_more:
            usual = FreeLines(self._new_lines() - 1 if self.is_blank else 0, takes_more=True)
            free = free_lines(self.options, len(lines), usual)
        hints = about_hints(self.group.about) + to_learn
        if self.is_blank and self.group.has_bases:
            hints = (Hint("", _("Bases are in brackets.")), *hints)
        return RatingsFrame(
            names=(self.group.id,),
            title=self.group.name,
            hints=hints,
            rows=tuple(rows),
            heads=self._heads(),
            modes=tuple(self.modes.values()),
            spare=self._spare_row() if takes_more else None,
            empty_lines=free.lines,
            takes_more=free.takes_more,
        )

    def as_ladder(self, lines: list[Line]) -> LadderFrame:
        """Return the target of each of these ratings at each of the check's difficulties."""
        everything = [each for line in lines for each in (line, *line.targets)]
        steps = (
            LadderStep(
                name=step.name,
                base=signed(step.target),
                targets=tuple(self._rung(line, step.name) for line in everything),
                possible=tuple(line.ladder.get(step.name, 0) > 0 for line in everything),
            )
            for step in self.check.ladder.values()
        )
        return LadderFrame(
            names=("ladder", self.group.id),
            title=str(self.check.heading),
            ratings=tuple(line.label or line.name for line in everything),
            steps=tuple(steps),
        )

    def _rung(self, line: Line, step: str) -> SheetSlot:
        """Return the place for a rating's target at one difficulty."""
        if self.is_blank:
            return SheetSlot(f"derived.{line.id}.{to_id(step)}", f"{line.name}, {step}")
        return SheetSlot(text=number_text(line.ladder.get(step)))

    def _with_targets(self, lines: list[Line]) -> list[RatingRow]:
        """Return a row for each rating, followed by one for each speciality that adds to it."""
        rows = []
        for line in lines:
            rows.append(self.row(line))
            rows += [replace(self.row(each), tick=None, style="target") for each in line.targets]
        return rows

    def _heads(self) -> tuple[str, ...]:
        """Return the heads over the names, the values, and each further column."""
        group = self.group
        unrolled = _("Rating") if group.spent else ""
        heads = [capitalised(str(group.singular)), self.check.heading if group.rolled else unrolled]
        if self.has_targets:
            heads.append(_("Rating"))
        heads += [column.name for column in group.columns.values()]
        if group.spent:
            heads.append(_("Now"))
        return tuple(map(str, heads))

    def _style(self, line: Line) -> Literal["", "raised", "untrained"]:
        """Say whether a rating stands out for being above its base, or fades for being 0."""
        if line.rating and line.rating.base and line.value == 0 and not self.is_blank:
            return "untrained"
        return "raised" if line.raised and self.group.has_bases else ""

    def _base(self, line: Line) -> str:
        """Return a rating's base in brackets, which only a blank sheet shows."""
        if self.is_blank and self.group.has_bases and line.rating and line.rating.base:
            return f"({formula_text(self.game, line.rating.base)})"
        return ""

    def _tick(self, rule: Bounded, key: str, name: str) -> SheetSlot | None:
        """Return the box that marks a rating for improvement, if it can improve."""
        if not self.game.can_improve(rule, self.group.id):
            return None
        return SheetSlot(f"play.marked.{key}", _("{name}: marked", name=name))

    def _target(self, line: Line) -> SheetSlot:
        """Return the place for the number that a rating is rolled against."""
        label = str(self.check.heading)
        if self.is_blank or line.target is None:
            return SheetSlot(f"derived.{line.id}.target", label)
        return SheetSlot("", label, number_text(line.target))

    def _columns(self, line: Line) -> tuple[SheetSlot, ...]:
        """Return a slot for each number that the game works out from a rating, such as its half."""
        slots = []
        for key, column in self.group.columns.items():
            value = None if self.is_blank else line.columns.get(column.name)
            if value is None:
                slots.append(SheetSlot(f"derived.{line.id}.{key}", column.name))
            else:
                slots.append(SheetSlot("", column.name, number_text(value) if line.value else ""))
        return tuple(slots)

    def _to_learn(self) -> tuple[Hint, ...]:
        """Name the ratings that must be learned, by their bases: a blank sheet lists none."""
        by_base: dict[str, list[str]] = {}
        for rating in self.group.list.values():
            if rating.learned:
                base = f" ({formula_text(self.game, rating.base)})" if rating.base else ""
                by_base.setdefault(base, []).append(rating.name)
        text = "; ".join(", ".join(names) + base for base, names in by_base.items())
        return (Hint(_("To learn"), f"{text}."),) if text else ()

    def _new_lines(self) -> int:
        """Count the lines that a blank sheet needs for ratings that it doesn't list."""
        most = self.group.most
        if most and not most.names:
            return max(1, min(most.whole({}), _MOST_NEW_LINES))
        learned = sum(1 for rating in self.group.list.values() if rating.learned)
        return _USUAL_NEW_LINES + min(learned, _MOST_LEARNED_LINES)

    def _spare_row(self) -> RatingRow:
        """Return an empty line, on which to add a rating."""
        name, key = self.group.singular, f"{self.group.id}.#"
        value = SheetSlot(f"{key}.rating", _("{name}: rating", name=name))
        columns = [SheetSlot(f"derived.{key}.{c.id}", c.name) for c in self.group.columns.values()]
        if self.has_targets:
            value, columns = replace(value, key=f"derived.{key}.target"), [value, *columns]
        if self.group.spent:
            columns.append(SheetSlot(f"play.{key}.now", _("{name} now", name=name)))
        tick = self._tick(self.group, key, name)
        return RatingRow(SheetSlot(f"{key}.name", name), value, columns=tuple(columns), tick=tick)
