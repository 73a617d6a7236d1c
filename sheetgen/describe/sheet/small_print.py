"""A sheet's small print: reminders, exceptions, and the rules for making a character."""

from dataclasses import replace

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.play import lookups, workings
from sheetgen.describe.sheet.records import Frame, Hint, RulesFrame
from sheetgen.describe.summary import creation_rules
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.record import Named
from sheetgen.language import _, listed


def exception_frames(stats: Stats) -> list[Frame]:
    """Return a frame for what the game master has waived, if anything."""
    waived = tuple(Hint(entry.name, entry.text) for entry in wording.exceptions(stats))
    if not waived:
        return []
    return [RulesFrame(names=("exceptions",), title=_("Exceptions"), rules=waived)]


def with_reminders(game: Game, frames: list[Frame]) -> list[Frame]:
    """Put each reminder in the frame that it explains, and the others in a frame of their own."""
    frames, homeless = list(frames), []
    for index, reminder in enumerate(game.reminders):
        if "sheet" not in reminder.on:
            continue
        hint = Hint(reminder.title, reminder.text.text, is_markdown=True, reminder=index)
        home = _home_of(reminder.beside, frames)
        if home is None:
            homeless.append(hint)
        else:
            frames[home] = replace(frames[home], hints=(*frames[home].hints, hint))
    if homeless:
        frames.append(RulesFrame(names=("reminders",), rules=tuple(homeless)))
    return frames


def _home_of(name: str | None, frames: list[Frame]) -> int | None:
    """Return the index of the frame that has this name. One that several share has no one home."""
    holders = [index for index, frame in enumerate(frames) if name in frame.names]
    owners = [index for index in holders if frames[index].names[0] == name]
    if owners:
        return owners[0]
    return holders[0] if len(holders) == 1 else None


def creation_frame(game: Game) -> RulesFrame:
    """Return the rules for making a character by hand, in the game's own words where it has any."""
    generated = creation_rules(game) + workings(game) + lookups(game)
    rules = [Hint(title, text) for title, text in generated]
    titles = {rule.title for rule in rules}
    unsaid = [
        package.name
        for package in game.packages.values()
        if _has_unsaid_options(package, titles) and not game.sheet.options_of(package.id).rule
    ]
    for named in _things_with_rules(game):
        if words := game.sheet.options_of(named.id).rule:
            rules = _with_own_words(rules, Hint(named.name, words, is_markdown=True))
    if unsaid:
        last = max((n for n, rule in enumerate(rules) if rule.title in unsaid), default=-1)
        where = _("The booklet says what each one gives, and what it may raise.")
        rules.insert(last + 1, Hint(listed(unsaid), where))
    return RulesFrame(names=("creation",), title=_("Making a character"), rules=tuple(rules))


def _with_own_words(rules: list[Hint], own: Hint) -> list[Hint]:
    """Put a game's own rule in place of those with its title, or else after all the others."""
    same = [rule for rule in rules if rule.title.casefold() == own.title.casefold()]
    place = rules.index(same[0]) if same else len(rules)
    return [*rules[:place], own, *(rule for rule in rules[place:] if rule not in same)]


def _things_with_rules(game: Game) -> list[Named]:
    """Return everything that may be given a `rule` of its own under `[sheet.frames]`."""
    things: list[Named] = [*game.all_packages, *game.ratings.values(), *game.budgets.values()]
    things += [*game.picks.values(), *game.fields.values(), *game.tracks.values()]
    return [*things, *game.derived.values(), *game.tables.values()]


def _has_unsaid_options(package: Package, titles: set[str]) -> bool:
    """Say whether an option gives something that no rule with one of these titles spells out."""
    return any(
        option.name not in titles
        and any(
            [option.budget, option.base, option.raises, option.shifts, option.choices, option.has]
        )
        for option in package.options.values()
    )
