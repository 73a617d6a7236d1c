"""A game's data, as lists and tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from sheetgen.character.character import Character
from sheetgen.character.stats import work_out
from sheetgen.describe import grids, play, summary, wording
from sheetgen.describe.facts import look_up, require_whole
from sheetgen.describe.grids import Grid
from sheetgen.describe.package_rules import common_budget_rule
from sheetgen.describe.phrases import ANY_SUBJECT, Rules
from sheetgen.documents.book.figures.blocks import grid_table, tables
from sheetgen.documents.book.figures.sample import sample_box
from sheetgen.formulas.dice import Dice
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.ratings import Group, Rating
from sheetgen.language import _, capitalised, current
from sheetgen.load.character.items import pick_columns
from sheetgen.markdown import random_tables
from sheetgen.markdown.elements import Element, new
from sheetgen.markdown.formulas import Blocks
from sheetgen.problems import Report

_LONGEST_UNBROKEN_BASE = 14  # letters; a base such as "STR + DEX" is kept on one line
_BEFORE_A_FIGURE = re.compile(r" (?=\(…\)|[0-9]+[,.])")  # where "Art (…) 40," must not break


class RuleFigures:
    """Each public method is a function for chapters. docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def creation_rules(self) -> str:
        """List the steps of making a character. `options_table` says what each option gives."""
        rules = summary.creation_rules(self._game, options=False)
        return _rule_list(rules, "ol" if len(rules) > 1 else "ul")

    def check_rules(self, check: str = "") -> str:
        """List the rules of the main check, or of a named one."""
        game = self._game
        chosen = look_up(game.checks, check or game.main_check.id)
        return _rule_list(play.check_rules(game, chosen), "ul")

    def ratings_table(self, name: str) -> str:
        """Show a group's ratings. Those that must be learned have a table of their own."""
        game = self._game
        group = look_up(game.ratings, name)
        usual = [rating for rating in group.list.values() if not rating.learned]
        learned = [rating for rating in group.list.values() if rating.learned]
        parts = (("", usual), (_("Used only once learned"), learned))
        return tables(*(_ratings_grid(game, group, title, some) for title, some in parts if some))

    def derived_table(self) -> str:
        """Show how each value is worked out. One that isn't printed is here if another needs it."""
        derived = self._game.derived
        needed = {key for key, item in derived.items() if item.print}
        for key in reversed(self._game.value_order):
            if key in needed and key in derived:
                needed |= derived[key].formula.names
        hidden = {item.name for key, item in derived.items() if key not in needed}
        rules = play.workings(self._game)
        rows = [(name, how.rstrip(".")) for name, how in rules if name not in hidden]
        return tables(Grid("", [_("Value"), _("How to work it out")], rows, 2))

    def lookup_table(self, name: str) -> str:
        """Show one of the game's tables, which on a site can be rolled if it has dice."""
        table = look_up(self._game.tables, name)
        grid = grids.lookup(table)
        return Blocks.of(_rollable(grid, table.dice) if table.dice else grid_table(grid))

    def options_table(self, name: str) -> str:
        """Show the options of a package, or of a field that is a choice."""
        game = self._game
        owners: list[Package | Field] = [*game.all_packages, *game.fields.values()]
        chosen = look_up({owner.id: owner for owner in owners}, name)
        if isinstance(chosen, Package):
            return Blocks.of(*_packages_with_id(game, chosen.id))
        options = chosen.options.values()
        columns = [
            (chosen.name, [str(option.name) for option in options]),
            (_("Meaning"), [option.about for option in options]),
            (_("Effect"), [summary.adds_text(game, option.adds) for option in options]),
        ]
        return tables(grids.from_columns("", columns))

    def catalogue_table(self, name: str, *wanted: str) -> str:
        """Show a catalogue's things or picks, with the columns that are wanted, or else all."""
        game = self._game
        key = look_up({key: key for key in game.catalogue}, name)
        items, pick = game.catalogue[key].values(), game.picks.get(key)
        known = pick_columns(game, pick) if pick else game.fields[key].columns
        nobody = work_out(game, Character(name="", place=game.place))
        columns = [(_("Name"), [str(item.name) for item in items])]
        for column in [look_up(known, each) for each in wanted] or known.values():
            cells = (item.cells.get(column.id) for item in items)
            # A zero that stands for "none", as in a knife's shots, is left empty.
            shown = [None if cell == column.default == 0 else cell for cell in cells]
            columns.append((column.name, [wording.cell_text(nobody, c, column) for c in shown]))
        columns.append((_("Effect"), [summary.adds_text(game, item.adds) for item in items]))
        return tables(grids.from_columns("", columns))

    def sample_character(self, seed: int = 1) -> str:
        """Show a ready-made character, which is the same one for the same seed."""
        from sheetgen.load.new.starters import ready_made  # most books have no use for it

        require_whole(seed)
        _keys, stats = next(ready_made(self._game, Random(seed)))
        return Blocks.of(sample_box(stats))


def _rule_list(rules: Rules, tag: str) -> Blocks:
    steps = (new("li", new("b", f"{title}."), f" {rule}") for title, rule in rules)
    return Blocks.of(new(tag, *steps, lang=current()))


def _ratings_grid(game: Game, group: Group, title: str, ratings: list[Rating]) -> Grid:
    """Tabulate some of a group's ratings, with whichever columns have anything to say."""
    bases = [_base_text(game, group, rating) for rating in ratings]
    columns = [
        (capitalised(group.singular), [_rating_title(rating) for rating in ratings]),
        (_("Under"), [game.name_of(rating.under) if rating.under else "" for rating in ratings]),
        (_("Covers"), [rating.about for rating in ratings]),
        (_("Base"), [] if set(bases) == {"0"} else bases),
    ]
    return grids.from_columns(title, columns)


def _rating_title(rating: Rating) -> str:
    """Return a rating's name with its mark, its brackets for a subject, and its abbreviation."""
    title = rating.name + rating.mark
    if rating.specialised:
        title += ANY_SUBJECT
    return f"{title} ({rating.short})" if rating.short else title


def _base_text(game: Game, group: Group, rating: Rating) -> str:
    text = summary.formula_text(game, rating.base, group) if rating.base else "0"
    return text.replace(" ", "\u00a0") if len(text) <= _LONGEST_UNBROKEN_BASE else text


def _packages_with_id(game: Game, key: str) -> Iterator[Element]:
    """Yield the options of a package. If several options each hold one of this id, name each."""
    holders = {p: option.name for option in game.all_options for p in option.packages.values()}
    alike = [package for package in game.all_packages if package.id == key]
    for package in alike:
        if len(alike) > 1:
            yield new("p", holders.get(package, package.name), class_="label")
        if package.roll:
            names = (option.name for option in package.options.values())
            rows = list(zip(map(str, package.faces), names, strict=True))
            head = [summary.dice_text(package.roll), package.name]
            yield _rollable(Grid("", head, rows, 2), package.roll)
        yield from _option_entries(game, package)


def _option_entries(game: Game, package: Package) -> Iterator[Element]:
    """Yield a paragraph for each option. Points that all share out alike are explained once."""
    share = common_budget_rule(game, package) if len(package.options) > 1 else ""
    if share:
        yield new("p", f"{share} {_('Each entry lists what they may go on.')}", lang=current())
    for option in package.options.values():
        if share and option.budget:
            rest = summary.option_rule(game, replace(option, budget=None))
            rule = f"{summary.spent_on(game, option.budget)}. {rest}".strip()
        else:
            rule = summary.option_rule(game, option)
        rule = _BEFORE_A_FIGURE.sub("\u00a0", rule)
        about = new("i", _as_sentence(option.about), " ") if option.about else ""
        yield new("p", new("b", f"{option.name}."), " ", about, rule, class_="entry")


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def _rollable(grid: Grid, dice: Dice) -> Element:
    """Return a grid as a table that a site can roll on. Reading the game has found any gaps."""
    table = grid_table(grid)
    random_tables.mark(table, summary.dice_text(dice), dice.weights, "", Report())
    return table
