"""The step in which a culture, a career or any other package is chosen."""

from sheetgen.builder.engine.desk import Desk, Result, refuse
from sheetgen.builder.engine.keys import names_of, with_value
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Change,
    OptionCard,
    Panel,
    Prose,
    SearchBox,
)
from sheetgen.describe.summary import dice_text, formula_text, option_rule
from sheetgen.game.packages import Option, Package
from sheetgen.language import _

_FEW_OPTIONS = 9  # more need a search box


class PackageStep(CreationStep):
    """Shows each option with all that it gives."""

    def __init__(self, desk: Desk, package: Package) -> None:
        super().__init__(desk, package.id, package.name, [package.id])
        self.package = package
        self.taken = taken_from(desk, package)

    def about(self) -> Prose:
        if self.package.about:
            return self.desk.host.prose(self.package.about)
        return _("Choose {count}.", count=self.package.count) if self.package.count > 1 else ""

    def chosen(self) -> str:
        return ", ".join(option.name for option in self.taken)

    def tools(self, *, is_done: bool) -> list[Block]:
        package = self.package
        label = (
            _("Roll {dice}", dice=dice_text(package.roll)) if package.roll else _("Roll for one")
        )
        roll = Button(label, {"do": "roll_option", "package": package.id}, icon="dice")
        return [SearchBox(_("Search")), roll] if len(package.options) > _FEW_OPTIONS else [roll]

    def blocks(self) -> list[Block]:
        package, options = self.package, list(self.package.options.values())
        rolls = list(map(str, package.faces)) if package.roll else [""] * len(options)
        tiles = [self._tile(option, faces) for option, faces in zip(options, rolls, strict=True)]
        return [Panel("options", "cards", tiles)]

    def _tile(self, option: Option, faces: str) -> OptionCard:
        is_taken = option in self.taken
        change = {"do": "take", "package": self.package.id, "option": option.id}
        off = "" if is_taken else why_barred(self.desk, option)
        return OptionCard(
            option.id,
            Button(option.name, change, off=off, pressed=is_taken),
            badge=faces,
            about=self.desk.host.prose(option.about),
            details=option_rule(self.game, option),
        )


def packages_on_offer(desk: Desk) -> list[Package]:
    """Return the game's packages, each followed by those within the options taken from it."""

    def with_inner(package: Package) -> list[Package]:
        inner = (p for option in taken_from(desk, package) for p in option.packages.values())
        return [package, *(deeper for each in inner for deeper in with_inner(each))]

    return [each for package in desk.game.packages.values() for each in with_inner(package)]


def taken_from(desk: Desk, package: Package) -> list[Option]:
    return [taken.option for taken in desk.character.taken if taken.package is package]


def why_barred(desk: Desk, option: Option) -> str:
    """Say what an option requires that the character doesn't meet, if there is anything."""
    needs, scope = option.requires, desk.values.scope
    if needs and needs.known(scope) and not needs(scope):
        return _("Requires {condition}.", condition=formula_text(desk.game, needs))
    return ""


def take(desk: Desk, change: Change) -> Result:
    """Take an option in place of the last. Where several are taken, add it or give it up."""
    package = _package_named(desk, change)
    option, taken = package.options[change["option"]], taken_from(desk, package)
    if package.count == 1:
        return Result(_with_options(desk, package, [option]))
    if option in taken:
        return Result(_with_options(desk, package, [each for each in taken if each is not option]))
    if len(taken) >= package.count:
        refuse(_("You have {count} already. Give one up first.", count=package.count))
    return Result(_with_options(desk, package, [*taken, option]))


def roll_option(desk: Desk, change: Change) -> Result:
    """Take options by the package's dice, or else any that the character may have."""
    package, random = _package_named(desk, change), desk.host.random
    allowed = [option for option in package.options.values() if not why_barred(desk, option)]
    rolled = [package.rolled(random) for _each in range(package.count)] if package.roll else []
    others = random.sample(allowed, len(allowed))
    options = [option for option in dict.fromkeys([*rolled, *others]) if option in allowed]
    options = options[: package.count]
    said = f"{package.name}: {', '.join(option.name for option in options)}"
    return Result(_with_options(desk, package, options), (said,))


def _package_named(desk: Desk, change: Change) -> Package:
    return {package.id: package for package in packages_on_offer(desk)}[change["package"]]


def _with_options(desk: Desk, package: Package, options: list[Option]) -> Desk:
    """Set a package's options, and drop what was chosen within those that are given up."""
    keys = desk.keys
    for option in taken_from(desk, package):
        inner = (deeper for each in option.packages.values() for deeper in each.with_inner())
        for orphan in () if option in options else inner:
            keys = with_value(keys, names_of(orphan), None)
    names = [option.original or option.name for option in options]
    value = names[0] if package.count == 1 and names else names
    return desk.with_keys(with_value(keys, names_of(package), value))


ACTIONS = {"take": take, "roll_option": roll_option}
