"""Chooses the frames for a sheet's ratings and derived values."""

from collections.abc import Iterator

from sheetgen.character.stats import Line, Stats
from sheetgen.describe.summary import formula_text
from sheetgen.documents.rows import in_rows
from sheetgen.documents.sheet.frames import Frame, Hint, Slot, hints_of
from sheetgen.documents.sheet.lists import Described, Entry, Numbers, Ratings, Tiles
from sheetgen.documents.sheet.pools import MOST_PIPS, Pool, highest, levelled
from sheetgen.formulas.words import rough_percent, signed
from sheetgen.game.ratings import Group
from sheetgen.language import _, capitalised
from sheetgen.names import to_id, to_title

_MOST_TILES = 8
_MOST_MODES = 3  # whose odds stand beside a rating


def _text(value: int | str | None) -> str:
    return "" if value is None else signed(value)


class RatingFrames:
    def __init__(self, sheet: Stats, *, fillable: bool, width: float) -> None:
        self.sheet, self.game, self.blank = sheet, sheet.game, not sheet.character.name
        self.fillable, self.width = fillable, width
        self.highest = highest(self.game) if self.blank and not fillable and width > 40 else {}
        self.ticked = self.game.improvement.of if self.game.improvement else ()
        ratings = self.game.all_ratings
        # Only one level is drawn beneath another. Deeper ratings stay with their own group.
        parents = {rating.under for rating in ratings.values() if rating.under}
        self.heads = {key for key in parents if not ratings[key].under}

    def frames(self) -> list[Frame]:
        """What is derived follows the first ratings, and joins their tiles if it is one number."""
        first, *later = (list(self._group(group)) for group in self.game.ratings.values())
        pools = [line for line in self.sheet.derived if line.id in self.game.pools]
        tiles = [self._tile(line) for line in self.sheet.derived if line not in pools]
        derived: list[Frame] = [*levelled([self._pool(line, "derived") for line in pools])]
        host = next((frame for frame in first if isinstance(frame, Tiles)), None)
        if host and len(tiles) == 1 and len(host.entries) < _MOST_TILES:
            host.entries.append(tiles[0]._replace(style="apart"))
            host.__post_init__()
        elif tiles:
            derived.append(
                Tiles(keys=("derived",), entries=tiles, style="lesser", is_small=len(tiles) <= 4)
            )
        return [*first, *derived, *(frame for frames in later for frame in frames)]

    def _group(self, group: Group) -> Iterator[Frame]:
        """A head or a pool has a frame. It is listed too, if there is more to say than fits."""
        lines = [line for line in self._shown(group) if self._head_of(line) is None]
        framed = [line for line in lines if line.id in self.heads or line.id in self.game.pools]
        rest = [line for line in lines if line not in framed or line.targets or group.columns]
        yield from levelled([self._pool(line, group.id) for line in framed])
        keys, hints = (group.id,), hints_of(group.about)
        if rest and group.ladder:
            entries = [self._entry(group, line, with_note=True) for line in rest]
            yield Described(
                keys=(group.id, "described"), title=group.name, hints=hints, entries=entries
            )
            yield from self._ladders(group, rest)
        elif rest and self._suits_tiles(group, rest):
            few = len(rest) < 5
            yield Tiles(keys=keys, hints=hints, entries=[self._tile(n, group, few) for n in rest])
        elif rest or group.takes_new_names:
            yield self._list(group, rest, group.takes_new_names)

    def _shown(self, group: Group) -> list[Line]:
        """All but a specialised rating that has no value of its own."""
        return [
            line
            for line in self.sheet.groups[group.id]
            if self.blank or line.value is not None or not (line.rating and line.rating.specialised)
        ]

    def _head_of(self, line: Line) -> str | None:
        return line.rating.under if line.rating and line.rating.under in self.heads else None

    def _tick(self, group: Group, key: str, name: str) -> Slot | None:
        slot = Slot(f"play.marked.{key}", _("{name}: marked", name=name))
        return slot if group.id in self.ticked else None

    def _suits_tiles(self, group: Group, lines: list[Line]) -> bool:
        needs_a_row = group.id in self.ticked or group.takes_new_names
        return len(lines) <= _MOST_TILES and not (needs_a_row or any(line.note for line in lines))

    def _value(self, line: Line, group: str) -> Slot:
        """It is fixed once the character is made, so only a blank sheet has a field for it."""
        derived = self.game.derived.get(line.id)
        if self.blank and not (derived and not derived.formula.names):
            return Slot(f"{group}.{line.id}", line.name)
        return Slot("", line.name, _text(line.value))

    def _has_targets(self, group: Group) -> bool:
        """Whether the number to roll against is other than the rating."""
        check = self.game.check_of(group)
        return group.rolled and not group.ladder and any(check.target_for(n) != n for n in (7, 60))

    def _target(self, group: Group, line: Line) -> Slot:
        key, label = f"derived.{line.id}.target" * self.blank, self.game.check_of(group).heading
        return Slot(key, label, "" if self.blank else _text(line.target))

    def _columns(self, group: Group | None, line: Line) -> tuple[Slot, ...]:
        return tuple(
            Slot(f"derived.{line.id}.{key}", column.name)
            if self.blank
            else Slot("", column.name, _text(line.columns.get(column.name)))
            for key, column in (group.columns.items() if group else ())
        )

    def _tile(self, line: Line, group: Group | None = None, with_about: bool = True) -> Entry:
        rule = line.rating or self.game.derived[line.id]
        short = rule.short if group else ""  # few derived values are known by their letters
        about = line.name if short else rule.about if with_about else ""
        base = line.rating.base if line.rating and group and group.has_bases else None
        start = f"({formula_text(self.game, base)})" if base and self.blank else ""
        targets = [self._target(group, line)] if group and self._has_targets(group) else []
        targets += (Slot("", target.name, _text(target.target)) for target in line.targets)
        return Entry(
            Slot("", "", (short or line.name) + (line.rating.mark if line.rating else "")),
            self._value(line, group.id if group else "derived"),
            aside=" · ".join(filter(None, [line.note, about, start])),
            columns=(*self._columns(group, line), *targets),
        )

    def _entry(self, group: Group, line: Line, *, with_note: bool = False) -> Entry:
        rating, value, note = line.rating, self._value(line, group.id), Slot("", "", line.note)
        if self.blank and (with_note or (rating and rating.specialised)):
            label = _("{name}: description", name=line.name)
            note = Slot(f"{value.key}.note", label)
            value = value._replace(key=f"{value.key}.rating")
        columns = self._columns(group, line)
        if self._has_targets(group):
            value, columns = self._target(group, line), (value, *columns)
        base = rating.base if rating and self.blank and group.has_bases else None
        odds = (line.odds[mode] for mode in self._modes(group) if line.odds)
        is_raised = line.raised and group.has_bases
        is_untrained = rating and rating.base and line.value == 0 and not self.blank
        return Entry(
            Slot("", "", line.name + (rating.mark if rating else "")),
            value,
            note,
            f"({formula_text(self.game, base)})" if base else "",
            columns,
            " / ".join(map(rough_percent, odds)),
            self._tick(group, line.id, line.name),
            "untrained" if is_untrained else "raised" if is_raised else "",
        )

    def _modes(self, group: Group) -> dict[str, str]:
        modes = self.game.check_of(group).modes
        others = {key: mode.name for key, mode in modes.items() if key != "normal"}
        wanted = group.rolled and group.odds and not self.blank
        return others if wanted and len(others) <= _MOST_MODES else {}

    def _list(self, group: Group, lines: list[Line], takes_more: bool = False) -> Ratings:
        entries, subhead = [], Entry(Slot("", "", _("Learned")), Slot(""), style="subhead")
        learned = [line for line in lines if line.rating and line.rating.learned]
        for line in [*(line for line in lines if line not in learned), *learned]:
            entries += [subhead] * (learned[:1] == [line] and len(learned) < len(lines))
            entries.append(self._entry(group, line))
            targets = (self._entry(group, target) for target in line.targets)
            entries += [target._replace(tick=None, style="target") for target in targets]
        unlisted = self._to_learn(group) if takes_more and self.blank else []
        entries += [subhead] * bool(unlisted and entries)
        spare = self._spare(group) if takes_more else None
        heading = self.game.check_of(group).heading if group.rolled else ""
        bases = _("Bases are in brackets.") if self.blank and group.has_bases else ""
        return Ratings(
            keys=(group.id,),
            title=group.name,
            hints=hints_of(f"{bases} {group.about}".strip()) + unlisted,
            entries=entries + [spare] * (self._new_lines(group) * self.blank) if spare else entries,
            heads=[
                capitalised(group.singular),
                heading,
                *[_("Rating")] * self._has_targets(group),
                *(column.name for column in group.columns.values()),
            ],
            modes=list(self._modes(group).values()),
            spare=spare,
        )

    def _to_learn(self, group: Group) -> list[Hint]:
        """A blank sheet has no line for each of these, so it names them, by their bases."""
        by_base: dict[str, list[str]] = {}
        for rating in (rating for rating in group.list.values() if rating.learned):
            base = f" ({formula_text(self.game, rating.base)})" if rating.base else ""
            by_base.setdefault(base, []).append(rating.name)
        text = "; ".join(", ".join(names) + base for base, names in by_base.items())
        return [Hint(_("To learn"), f"{text}.")] if text else []

    def _new_lines(self, group: Group) -> int:
        """On a blank sheet, besides the spare one."""
        if group.most and not group.most.names:
            return min(group.most.whole({}), 12) - 1
        return 2 + min(sum(bool(rating.learned) for rating in group.list.values()), 7)

    def _spare(self, group: Group) -> Entry:
        name, key = group.singular, f"{group.id}.#"
        tick = self._tick(group, key, name)
        value = Slot(f"{key}.rating", _("{name}: rating", name=name))
        columns = [Slot(f"derived.{key}.{c.id}", c.name) for c in group.columns.values()]
        if self._has_targets(group):
            value, columns = value._replace(key=f"derived.{key}.target"), [value, *columns]
        return Entry(Slot(f"{key}.name", name), value, columns=tuple(columns), tick=tick)

    def _pool(self, line: Line, group: str) -> Pool:
        game, current = self.game, self.sheet.character.current
        rule, derived = game.pools.get(line.id), game.derived.get(line.id)
        under = {
            other: [each for each in self._shown(other) if self._head_of(each) == line.id]
            for other in game.ratings.values()
        }
        lists = [self._list(other, lines) for other, lines in under.items() if lines]
        name = rule.name if rule and rule.name != to_title(line.id) else line.name
        value = self.highest.get(line.id) if self.blank else line.value
        most = value if rule and isinstance(value, int) else 0
        left = int(current.get(line.id, most))
        now = _text(left) if not self.blank and (self.fillable or left != most) else ""
        about = rule.about if rule else derived.about if derived else ""
        return Pool(
            keys=(line.id, *(each.keys[0] for each in lists), group),
            title=name + (line.rating.mark if line.rating else ""),
            style=f"pool-{min(game.pool_numbers[line.id], 6)}" if rule else "accent",
            most=self._value(line, group),
            now=Slot(f"current.{line.id}", _("{name} now", name=name), now) if rule else None,
            count=most if 0 < most <= MOST_PIPS and not self.fillable else 0,
            left=left,
            about=". ".join(filter(None, [line.note, about])),
            ticks=[
                Slot(f"current.{key}.#", repeat.name, "x" * (n < int(current.get(key, 0))))
                for key, repeat in game.repeats.items()
                if repeat.pool == line.id
                for n in range(repeat.times)
            ],
            lists=lists,
        )

    def _ladders(self, group: Group, lines: list[Line]) -> Iterator[Numbers]:
        def figure(line: Line, step: str) -> tuple[Slot, str]:
            if self.blank:
                return Slot(f"derived.{line.id}.{to_id(step)}", f"{line.name}, {step}"), "empty"
            value = line.ladder.get(step)
            return Slot("", "", _text(value)), "possible" if value and value > 0 else "hopeless"

        check = self.game.check_of(group)
        everything = [each for line in lines for each in (line, *line.targets)]
        for row in in_rows(everything, max(2, int((self.width - 13) / 4.6))):
            some = list(filter(None, row))
            yield Numbers(
                keys=("ladder", group.id),
                title=check.heading,
                heads=[_("Difficulty"), _("Base"), *(line.label or line.name for line in some)],
                rows=[
                    (
                        step.name,
                        [(Slot("", "", signed(step.target)), "")]
                        + [figure(line, step.name) for line in some],
                    )
                    for step in check.ladder.values()
                ],
            )
