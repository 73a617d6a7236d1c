"""The game master's screen: the party, the rules, and a turn tracker."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import grids, wording
from sheetgen.documents import prose
from sheetgen.documents.rows import in_columns, in_rows
from sheetgen.formulas.words import signed
from sheetgen.game.game import Game
from sheetgen.load.measures import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize, Printed
from sheetgen.render.printing import lay_out, write

_SIZES = (15, 13, 11.5, 10, 9)  # points: it is read from a distance, so as large as fits
_MOST_ROWS = 32  # that one table can have on a page
_FEWEST_ROWS = 19
_ROUNDS = 10
_TURN_ROWS = 18


class Row(NamedTuple):
    label: str
    cells: list[str]
    kind: str = "rating"  # or heading, target, text


def screen(context: Context, games: list[Game], party: list[Stats]) -> Printed:
    report, pages = Report(), list[Page]()
    for game in games:
        own = [sheet for sheet in party if sheet.game is game]
        context = context.about(game, (sheet.character for sheet in own))
        with context.speaking():
            pages += _pages(context, game, own, report)
    return write(context, f"{games[0].name}: game master's screen", pages).noting(report)


def _pages(context: Context, game: Game, party: list[Stats], report: Report) -> Iterator[Page]:
    def panel(name: str, **values: Any) -> list[Page]:
        size = PageSize(*size_of(context.settings.paper).turned())
        for points in _SIZES:
            values |= {"panel": name, "points": points}
            pages = lay_out(context, "screen.html", ["screen.css"], size, **values)
            if len(pages) == 1:
                break
        return pages

    long = len(game.value_order) > _MOST_ROWS
    for some in ([sheet for sheet in row if sheet] for row in in_rows(party, 4 if long else 6)):
        rows = list(_rows(game, some))
        rows += [Row("\u00a0", [""] * len(some))] * (_FEWEST_ROWS - len(rows))  # to write in
        columns = in_columns(rows, 2 * -(-len(rows) // (2 * _MOST_ROWS)) if long else 1)
        people, spare = [s.character for s in some], range(0 if long else 4 - len(some))
        for start in range(0, len(columns), 2):
            yield from panel("party", party=people, halves=columns[start : start + 2], spare=spare)
    tables = [grids.difficulty(check) for check in game.checks.values()]
    tables += [grids.opposed(check) for check in game.checks.values() if check.opposed]
    tables += [grids.repeated(game, repeat) for repeat in game.repeats.values()]
    tables += [grids.lookup(table) for table in game.tables.values()]
    yield from panel("rules", reminders=prose.reminders(game, "screen", report), tables=tables)
    if rule := game.hit_locations:
        field, shelf = game.fields[rule.weapons], game.catalogue.get(rule.armor, {}).values()
        worn = [grid for sheet in party for grid in wording.hit_grids(sheet)]
        known = [*worn, *(grids.hit_bands(rule, armor) for armor in shelf)]
        carried = ((s, thing) for s in party for thing in s.character.things.get(field.id, ()))
        weapons = dict.fromkeys(wording.thing_in_a_line(s, thing, field) for s, thing in carried)
        if armors := list({str(grid): grid for grid in known}.values()):
            yield from panel("hits", armors=in_rows(armors, 2), weapons=weapons)
    names = [sheet.character.name for sheet in party]
    names += [""] * max(4, _TURN_ROWS - len(names))
    yield from panel("turns", names=names, rounds=range(1, _ROUNDS + 1))


def _rows(game: Game, party: list[Stats]) -> Iterator[Row]:
    def values(key: str) -> Iterator[Row]:
        lines = [sheet.lines.get(key) for sheet in party]
        cells = [signed(line.value) if line and line.value is not None else "" for line in lines]
        if any(cells):
            yield Row(next(line.name for line in lines if line), cells)
        if any(
            notes := [line.note if line and line.id not in game.derived else "" for line in lines]
        ):
            yield Row("", notes, "text")
        for name in dict.fromkeys(target.name for line in lines if line for target in line.targets):
            held = [[t for t in line.targets if t.name == name] if line else [] for line in lines]
            yield Row(name, [signed(found[0].value) if found else "" for found in held], "target")

    sections = {"Pools": list(game.pools)}
    for group in game.ratings.values():
        keys = dict.fromkeys(line.id for sheet in party for line in sheet.groups[group.id])
        sections[group.name] = [key for key in keys if key not in game.pools]
    sections["Derived"] = [key for key in game.derived if key not in game.pools]
    for title, its_keys in sections.items():
        if rows := [row for key in its_keys for row in values(key)]:
            yield from [Row(title, [""] * len(party), "heading"), *rows]
    others = []
    for key, pick in game.picks.items():
        held = [[p.name for p in s.character.all_picked if p.pick == key] for s in party]
        if pick.bonus is None and any(held):
            others.append(Row(pick.name, [", ".join(names) for names in held], "text"))
    for field in game.fields_of(npc=False):
        cells = [
            wording.cell_text(sheet, sheet.character.cells.get(field.id), field)
            or ", ".join(thing.name for thing in sheet.character.things.get(field.id, ()))
            for sheet in party
        ]
        if any(cells):
            others.append(Row(field.name, cells, "text"))
    if others:
        yield from [Row("Also", [""] * len(party), "heading"), *others]
