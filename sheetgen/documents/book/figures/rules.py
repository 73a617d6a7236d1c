"""A game's data, as lists and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from sheetgen.character.character import Character
from sheetgen.character.stats import Line, work_out
from sheetgen.describe import grids, play, summary, wording
from sheetgen.describe.facts import one_of, whole
from sheetgen.describe.grids import Grid
from sheetgen.documents.book.figures.blocks import grid_table, tables
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.game.ratings import Group, Rating
from sheetgen.language import _, capitalised, current
from sheetgen.load.character.items import pick_columns
from sheetgen.markdown import random_tables
from sheetgen.markdown.elements import Element, new
from sheetgen.markdown.formulas import Blocks
from sheetgen.problems import Report


class RuleFigures:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def creation_rules(self) -> str:
        rules = summary.creation_rules(self._game, options=False)  # options_table() has them
        return _list(rules, "ol" if len(rules) > 1 else "ul")

    def check_rules(self, check: str = "") -> str:
        game = self._game
        chosen = one_of(game.checks, check or game.main_check.id)
        return _list(play.check_rules(game, chosen), "ul")

    def ratings_table(self, name: str) -> str:
        """Those that must be learned have a table of their own."""
        group = one_of(self._game.ratings, name)
        usual = [rating for rating in group.list.values() if not rating.learned]
        learned = [rating for rating in group.list.values() if rating.learned]
        kinds = (("", usual), (_("Used only once learned"), learned))
        return tables(*(self._ratings(title, group, some) for title, some in kinds if some))

    def _ratings(self, title: str, group: Group, ratings: list[Rating]) -> Grid:
        game = self._game
        names = [
            r.name + r.mark + " (…)" * r.specialised + f" ({r.short})" * bool(r.short)
            for r in ratings
        ]
        bases = [summary.formula_text(game, r.base, group) if r.base else "0" for r in ratings]
        bases = [base.replace(" ", "\u00a0") if len(base) < 15 else base for base in bases]
        columns = [
            (capitalised(group.singular), names),
            (_("Under"), [game.name_of(r.under) if r.under else "" for r in ratings]),
            (_("Covers"), [rating.about for rating in ratings]),
            (_("Base"), bases if set(bases) != {"0"} else []),
        ]
        return _grid(title, columns)

    def derived_table(self) -> str:
        """One that isn't printed is here only if one that is needs it."""
        derived = self._game.derived
        needed = {key for key, item in derived.items() if item.print}
        for key in reversed(self._game.value_order):
            needed |= derived[key].formula.names if key in needed & set(derived) else set()
        hidden = {item.name for key, item in derived.items() if key not in needed}
        rules = play.workings(self._game)
        rows = [(name, how.rstrip(".")) for name, how in rules if name not in hidden]
        return tables(Grid("", [_("Value"), _("How to work it out")], rows, 2))

    def lookup_table(self, name: str) -> str:
        table = one_of(self._game.tables, name)
        grid = grids.lookup(table)
        return Blocks.of(_rolled(grid, table.dice) if table.dice else grid_table(grid))

    def options_table(self, name: str) -> str:
        game = self._game
        both: list[Package | Field] = [*game.all_packages, *game.fields.values()]
        chosen = one_of({each.id: each for each in both}, name)
        if isinstance(chosen, Package):
            return Blocks.of(*self._package(chosen))
        options = chosen.options.values()
        columns = [
            (chosen.name, [str(option.name) for option in options]),
            (_("Meaning"), [option.about for option in options]),
            (_("Effect"), [summary.adds_text(game, option.adds) for option in options]),
        ]
        return tables(_grid("", columns))

    def _package(self, chosen: Package) -> Iterator[Element]:
        """Several options may each hold a package of this id, so each of those is named."""
        game = self._game
        owners = {
            id(p): option.name for option in game.all_options for p in option.packages.values()
        }
        alike = [package for package in game.all_packages if package.id == chosen.id]
        for package in alike:
            if len(alike) > 1:
                yield new("p", owners.get(id(package), package.name), class_="label")
            options = package.options.values()
            if package.roll:
                rows = [(str(f), o.name) for f, o in zip(package.faces, options, strict=True)]
                head = [summary.dice_text(package.roll), package.name]
                yield _rolled(Grid("", head, rows, 2), package.roll)
            yield from self._entries(list(options))

    def _entries(self, options: list[Option]) -> Iterator[Element]:
        """Points that all of them share out alike are explained once."""
        game = self._game
        shares = {o.budget and summary.budget_rule(game, o.budget, among=False) for o in options}
        share = shares.pop() if len(shares) == 1 < len(options) else None
        if share:
            lead = _("Each entry lists what they may go on.")
            yield new("p", f"{share} {lead}", lang=current())
        for option in options:
            rule = summary.option_rule(game, replace(option, budget=None) if share else option)
            if share and option.budget:
                rule = f"{summary.spent_on(game, option.budget)}. {rule}".strip()
            about = new("i", option.about + "." * (option.about[-1:] not in ".!?…"), " ")
            name = new("b", f"{option.name}.")
            yield new("p", name, " ", about if option.about else "", rule, class_="entry")

    def catalogue_table(self, name: str, *wanted: str) -> str:
        game = self._game
        key = one_of({key: key for key in game.catalogue}, name)
        items = game.catalogue[key].values()
        kinds = (
            pick_columns(game, game.picks[key]) if key in game.picks else game.fields[key].columns
        )
        nobody = work_out(game, Character(name="", place=game.place))
        columns = [(_("Name"), [str(item.name) for item in items])]
        for column in [one_of(kinds, each) for each in wanted] or kinds.values():
            cells = [item.cells.get(column.id) for item in items]
            if key not in game.picks or any(cells):
                columns += [(column.name, [wording.cell_text(nobody, c, column) for c in cells])]
        columns.append((_("Effect"), [summary.adds_text(game, item.adds) for item in items]))
        return tables(_grid("", columns))

    def sample_character(self, seed: int = 1) -> str:
        from sheetgen.load.new.starters import ready_made

        whole(seed)
        game, stats = self._game, next(ready_made(self._game, Random(seed)))[1]
        character = stats.character

        def said(line: Line) -> str:
            note = f" ({line.note})" if line.note else ""
            return f"{line.label or line.name}\u00a0{signed(line.value)}{note}"

        lists = [(name, [taken]) for name, taken in wording.packages(stats).values()]
        for key, lines in stats.groups.items():
            own = (line for line in lines if line.raised or not (line.rating and line.rating.base))
            lists.append((game.ratings[key].name, [said(x) for x in own if x.value is not None]))
        for key, pick in game.picks.items():
            entries = (
                wording.picked_in_a_line(stats, p) for p in character.picked if p.pick == key
            )
            free = [f"{name} ({text.rstrip('.')})" if text else name for name, text in entries]
            lists.append((pick.name, free if pick.bonus is None else [*map(said, stats.targets)]))
        for key, items in character.things.items():
            lists.append((game.fields[key].name, [item.name for item in items if not item.id]))
        lists.append((_("Gear"), list(character.gear)))
        lists.append((_("Worked out"), [said(x) for x in stats.derived if x.value is not None]))
        box = new("blockquote", class_="example sample")
        box.append(new("p", _("Example: {name}", name=character.name), class_="label"))
        box.extend([new("p", character.description)] if character.description else [])
        for title, texts in (pair for pair in lists if pair[1]):
            box.append(new("p", new("b", f"{title}:"), f" {', '.join(texts)}."))
        return Blocks.of(box)


def _list(rules: list[tuple[str, str]], kind: str) -> Blocks:
    steps = (new("li", new("b", f"{title}."), f" {rule}") for title, rule in rules)
    return Blocks.of(new(kind, *steps, lang=current()))


def _grid(title: str, columns: Sequence[tuple[str, Sequence[str]]]) -> Grid:
    """Without its empty columns."""
    kept = [(head, cells) for head, cells in columns if any(cells)]
    rows = list(zip(*(cells for _head, cells in kept), strict=True))
    return Grid(title, [head for head, _cells in kept], rows, 1)


def _rolled(grid: Grid, dice: Dice) -> Element:
    """Its gaps were found when the game was read."""
    table = grid_table(grid)
    random_tables.mark(table, summary.dice_text(dice), dice.weights, "", Report())
    return table
