"""A game's data, as lists and tables."""

from random import Random

from sheetgen.character.character import Character
from sheetgen.character.stats import Line, work_out
from sheetgen.character.values import Values
from sheetgen.describe import grids, wording
from sheetgen.describe.facts import one_of, whole
from sheetgen.describe.grids import Grid
from sheetgen.describe.summary import check_rules, creation_rules, formula_text, workings
from sheetgen.documents.book.figures.blocks import tables
from sheetgen.formulas.words import signed
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.starters import ready_made
from sheetgen.markdown.elements import new
from sheetgen.markdown.formulas import Blocks


class RuleFigures:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def creation_rules(self) -> str:
        rules = creation_rules(self._game)
        return self._list(rules, "ol" if len(rules) > 1 else "ul")

    def check_rules(self, check: str = "") -> str:
        return self._list(
            check_rules(self._game, one_of(self._game.checks, check or self._game.main_check.id)),
            "ul",
        )

    def _list(self, rules: list[tuple[str, str]], kind: str) -> str:
        steps = (new("li", new("b", f"{title}."), f" {rule}") for title, rule in rules)
        return Blocks.of(new(kind, *steps))

    def ratings_table(self, name: str) -> str:
        game, group = self._game, one_of(self._game.ratings, name)
        ratings = list(group.list.values())
        columns = {
            group.singular.title(): [
                r.name + r.mark + (f" ({r.short})" if r.short else "") for r in ratings
            ],
            _("Under"): [game.name_of(r.under) if r.under else "" for r in ratings],
            _("Covers"): [r.about for r in ratings],
            _("Base"): [formula_text(game, r.base, group) if r.base else "" for r in ratings],
        }
        columns = {head: cells for head, cells in columns.items() if set(cells) - {"", "0"}}
        rows = list(zip(*columns.values(), strict=True))
        return tables(Grid("", list(columns), rows, len(columns) - (_("Base") in columns)))

    def derived_table(self) -> str:
        rows = [(name, how.rstrip(".")) for name, how in workings(self._game)]
        return tables(Grid("", [_("Value"), _("How to work it out")], rows, 2))

    def lookup_table(self, name: str) -> str:
        return tables(grids.lookup(one_of(self._game.tables, name)))

    def options_table(self, name: str) -> str:
        field = one_of(self._game.fields, name)
        rows = [[option.name, option.about] for option in field.options.values()]
        return tables(Grid("", [field.name, _("Meaning")], rows, 2))

    def catalogue_table(self, name: str) -> str:
        game, field = self._game, one_of(self._game.fields, name)
        things = list(one_of(game.catalogue, name).values())
        nobody = work_out(game, Character(name="", place=game.place))
        columns = {_("Name"): [thing.name for thing in things]} | {
            column.name: [
                wording.cell_text(nobody, thing.cells.get(key), column) for thing in things
            ]
            for key, column in field.columns.items()
        }
        columns = {head: cells for head, cells in columns.items() if any(cells)}
        return tables(Grid("", list(columns), list(zip(*columns.values(), strict=True)), 1))

    def sample_character(self, seed: int = 1) -> str:
        whole(seed)
        game, sheet = self._game, next(ready_made(self._game, Random(seed)))[1]
        character, bases = sheet.character, Values(game, sheet.character)

        def said(line: Line) -> str:
            note = f" ({line.note})" if line.note else ""
            return f"{line.label or line.name}\u00a0{signed(line.value)}{note}"

        def raised(line: Line) -> bool:
            base = bases.number(line.rating.base, line.rating) if line.rating else None
            return line.value is not None and line.value != base

        lists = {
            game.ratings[k].name: [*map(said, filter(raised, g))] for k, g in sheet.groups.items()
        }
        for key, pick in game.picks.items():
            entries = (
                wording.picked_in_a_line(sheet, p) for p in character.picked if p.pick == key
            )
            free = [f"{name} ({text.rstrip('.')})" if text else name for name, text in entries]
            lists[pick.name] = free if pick.bonus is None else [*map(said, sheet.targets)]
        for key, things in character.things.items():
            lists[game.fields[key].name] = [thing.name for thing in things]
        lists[_("Worked out")] = [*map(said, filter(raised, sheet.derived))]
        box = new("blockquote", class_="example sample")
        box.append(new("p", _("Example: {name}", name=character.name), class_="label"))
        if character.description:
            box.append(new("p", character.description))
        for title, items in lists.items():
            if items:
                box.append(new("p", new("b", f"{title}:"), f" {', '.join(items)}."))
        return Blocks.of(box)
