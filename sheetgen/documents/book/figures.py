"""The tables and pictures that a game's chapters ask for, such as `{{ difficulty_table() }}`."""

from random import Random

from sheetgen import limits
from sheetgen.character.character import Character
from sheetgen.character.stats import Line, work_out
from sheetgen.character.values import Values
from sheetgen.describe import grids, wording
from sheetgen.describe.facts import hit_rule_of, improvement_of, one_of, whole
from sheetgen.describe.grids import Grid
from sheetgen.describe.summary import check_rules, creation_rules, dice_text, formula_text, workings
from sheetgen.documents.book import charts
from sheetgen.documents.book.grids import grid_table
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.words import decimal, percent, signed
from sheetgen.game import checks, hits
from sheetgen.game.game import Game
from sheetgen.load.starters import ready_made
from sheetgen.markdown.elements import Element, from_html, new
from sheetgen.markdown.formulas import Blocks


class Figures:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, game: Game, *, ink_saver: bool) -> None:
        self._game, self._check = game, game.main_check
        self._pen = charts.Pen(game.accent or "#27496d", ink_saver=ink_saver)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def _mark(self, *elements: Element) -> str:
        self._count += 1
        return Blocks.of(*elements)

    def _tables(self, *some: Grid) -> str:
        return self._mark(*map(grid_table, some))

    def _picture(self, title: str, svg: str) -> str:
        drawing = from_html(svg)[0]
        drawing.set("viewBox", drawing.attrib.pop("viewbox"))  # the parser knows no capitals
        return self._mark(new("figure", drawing, new("figcaption", title), class_="chart"))

    def creation_rules(self) -> str:
        rules = creation_rules(self._game)
        return self._list(rules, "ol" if len(rules) > 1 else "ul")

    def check_rules(self, check: str = "") -> str:
        return self._list(
            check_rules(self._game, one_of(self._game.checks, check or self._check.id)), "ul"
        )

    def _list(self, rules: list[tuple[str, str]], kind: str) -> str:
        steps = (new("li", new("b", f"{title}."), f" {rule}") for title, rule in rules)
        return self._mark(new(kind, *steps))

    def ratings_table(self, name: str) -> str:
        game, group = self._game, one_of(self._game.ratings, name)
        ratings = list(group.list.values())
        columns = {
            group.singular.title(): [
                r.name + r.mark + (f" ({r.short})" if r.short else "") for r in ratings
            ],
            "Under": [game.name_of(r.under) if r.under else "" for r in ratings],
            "Covers": [r.about for r in ratings],
            "Base": [formula_text(game, r.base, group) if r.base else "" for r in ratings],
        }
        columns = {head: cells for head, cells in columns.items() if set(cells) - {"", "0"}}
        rows = list(zip(*columns.values(), strict=True))
        return self._tables(Grid("", list(columns), rows, len(columns) - ("Base" in columns)))

    def derived_table(self) -> str:
        rows = [(name, how.rstrip(".")) for name, how in workings(self._game)]
        return self._tables(Grid("", ["Value", "How to work it out"], rows, 2))

    def lookup_table(self, name: str) -> str:
        return self._tables(grids.lookup(one_of(self._game.tables, name)))

    def options_table(self, name: str) -> str:
        field = one_of(self._game.fields, name)
        rows = [[option.name, option.about] for option in field.options.values()]
        return self._tables(Grid("", [field.name, "Meaning"], rows, 2))

    def catalogue_table(self, name: str) -> str:
        game, field = self._game, one_of(self._game.fields, name)
        things = list(one_of(game.catalogue, name).values())
        nobody = work_out(game, Character(name="", place=game.place))
        columns = {"Name": [thing.name for thing in things]} | {
            column.name: [
                wording.cell_text(nobody, thing.cells.get(key), column) for thing in things
            ]
            for key, column in field.columns.items()
        }
        columns = {head: cells for head, cells in columns.items() if any(cells)}
        return self._tables(Grid("", list(columns), list(zip(*columns.values(), strict=True)), 1))

    def sample_character(self, seed: int = 1) -> str:
        whole(seed)
        game, (_, sheet) = self._game, next(ready_made(self._game, Random(seed)))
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
        lists["Worked out"] = [*map(said, filter(raised, sheet.derived))]
        box = new("blockquote", class_="example sample")
        box.append(new("p", f"Example: {character.name}", class_="label"))
        if character.description:
            box.append(new("p", character.description))
        for title, items in lists.items():
            if items:
                box.append(new("p", new("b", f"{title}:"), f" {', '.join(items)}."))
        return self._mark(box)

    def difficulty_table(self, check: str = "") -> str:
        return self._tables(grids.difficulty(one_of(self._game.checks, check or self._check.id)))

    def outcomes_table(self, *targets: int) -> str:
        whole(*targets)
        check = self._check
        rows = [
            [
                f"{signed(target)}, {mode.name.lower()}",
                *map(percent, checks.odds(check, target, key).values()),
            ]
            for target in targets or check.table_targets
            for key, mode in check.modes.items()
        ]
        head = ["Target", *(outcome.name for outcome in check.outcomes.values())]
        return self._tables(Grid("Chance of each result", head, rows, 1))

    def opposed_table(self) -> str:
        if not self._check.opposed:
            raise TypeError("this game has no opposed rule")
        return self._tables(grids.opposed(self._check))

    def repeat_table(self, name: str) -> str:
        return self._tables(grids.repeated(self._game, one_of(self._game.repeats, name)))

    def odds_curves(self) -> str:
        check, rolls = self._check, self._check.dice.weights
        targets = range(min(0, *rolls), max(rolls) + 2)[:: max(1, (max(rolls) - min(rolls)) // 100)]
        lines = {
            check.modes[key].name: [(n, 100 * float(checks.chance(check, n, key))) for n in targets]
            for key in sorted(check.modes, key=lambda key: key != "normal")
        }
        title = "The chance of success at every target"
        return self._picture(title, charts.curves(self._pen, title, lines, ("Target", "Success")))

    def outcome_grid(self, target: int, mode: str = "normal") -> str:
        whole(target)
        rule = one_of(self._check.modes, mode)
        if rule.extra or len(self._check.dice.weights) > 200:
            raise TypeError("a grid needs one roll, with 200 results at most")
        title = f"Every roll against {signed(target)}"
        title += "" if rule.id == "normal" else f" when it is {rule.name.lower()}"
        return self._picture(
            title, charts.outcome_grid(self._pen, title, self._check, target, rule.id)
        )

    def growth_table(self, start: int, *goals: int) -> str:
        whole(start, *goals)
        rule = improvement_of(self._game)
        if not goals or not all(0 < goal - start <= limits.GROWTH for goal in goals):
            raise TypeError(f"each goal must be above the start, by {limits.GROWTH} at most")
        rows = []
        for name, gain in self._gains().items():
            needed = (rule.checks_needed(start, goal, gain) for goal in goals)
            rows.append(
                [name, dice_text(gain), *("never" if n is None else decimal(n, 2) for n in needed)]
            )
        head = ["Rule", "Gain", *(f"To {goal}" for goal in goals)]
        return self._tables(Grid(f"Checks needed from {start}, on average", head, rows, 1))

    def growth_chart(self, start: int, count: int = 40) -> str:
        whole(start, count)
        if not 0 < count <= limits.GROWTH:
            raise TypeError(f"it draws 1 to {limits.GROWTH} checks")
        rule = improvement_of(self._game)
        lines = {
            name: list(enumerate(rule.averages(start, gain, count)))
            for name, gain in self._gains().items()
        }
        top = -(-int(max(y for line in lines.values() for _, y in line) + 1) // 20) * 20
        title = f"How a rating of {start} grows, on average"
        return self._picture(
            title, charts.curves(self._pen, title, lines, ("Checks", "Rating"), top, "")
        )

    def _gains(self) -> dict[str, Dice]:
        rule = improvement_of(self._game)
        return {self._game.name: rule.gain[0]} | {a.name: a.gain for a in rule.compare.values()}

    def hit_bands(self, name: str = "") -> str:
        rule, _, armors = hit_rule_of(self._game)
        chosen = [one_of(armors, name)] if name else armors.values()
        return self._tables(*(grids.hit_bands(rule, armor) for armor in chosen))

    def hit_odds(self) -> str:
        rule, weapons, armors = hit_rule_of(self._game)
        aims = [key for key in rule.parts if any(key in hits.parts_of(a) for a in armors.values())]
        tables = []
        for weapon in weapons.values():
            rows = [
                [armor.name] + [
                    grids.exact(hits.hit_chance(rule, weapon, parts, aim)) if aim in parts else "–"
                    for aim in aims
                ]
                for armor in armors.values()
                for parts in [hits.parts_of(armor)]
            ]  # fmt: skip
            head = ["Against", *(f"Aim {rule.parts[aim].name.lower()}" for aim in aims)]
            tables.append(Grid(f"{weapon.name}: chance of a hit, before the dodge", head, rows, 1))
        return self._tables(*tables)
