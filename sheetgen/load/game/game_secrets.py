"""Sets apart the game master's text in a game's reminders and in what its options have.

The catalogue's is set apart as it is read, and the bestiary's when a creature is used. Anywhere
else in game.toml a secret passage is an error, since nothing would keep it from the players.
"""

from collections.abc import Iterator
from dataclasses import replace

from sheetgen.formats.nodes import Node
from sheetgen.formats.secret_passages import split_secrets
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.game.play import Reminder
from sheetgen.load.secrets import without_secrets
from sheetgen.names import match_key
from sheetgen.problems import Phrase, Report

_MAY_HOLD_SECRETS = ("reminders", "catalogue", "bestiary", "has")


def with_secrets_apart(game: Game, root: Node, report: Report) -> Game:
    """Return a game whose reminders and options have their secrets in `secrets`, and only there."""
    for text in _other_texts(root):
        if split_secrets(text, report)[1]:
            message = f"Players read {text.field}, so it can't hold a secret."
            report.error(text.place, f"{message} Move that to a chapter or a reminder.")
    return replace(
        game,
        reminders=tuple(_reminder_without_secrets(reminder, report) for reminder in game.reminders),
        packages={
            key: _package_without_secrets(game, package, report)
            for key, package in game.packages.items()
        },
    )


def _other_texts(node: Node) -> Iterator[Phrase]:
    """Yield each text that isn't in a part that may hold secrets."""
    if isinstance(node.value, str):
        yield Phrase(node.key, node.value, node.place)
    elif isinstance(node.value, list):
        for child in node.value:
            if match_key(child.key) not in _MAY_HOLD_SECRETS:
                yield from _other_texts(child)


def _reminder_without_secrets(reminder: Reminder, report: Report) -> Reminder:
    """Move a reminder's secret passages to its `secrets`, labelled by default with its title."""
    text, secrets = split_secrets(reminder.text, report)
    labelled = (secret._replace(label=secret.label or reminder.title) for secret in secrets)
    return replace(reminder, text=text, secrets=tuple(labelled))


def _package_without_secrets(game: Game, package: Package, report: Report) -> Package:
    """Set apart the secrets of each of a package's options."""
    options = {
        key: _option_without_secrets(game, option, report)
        for key, option in package.options.items()
    }
    return replace(package, options=options)


def _option_without_secrets(game: Game, option: Option, report: Report) -> Option:
    """Move the secrets in what an option `has` to its `secrets`, and so for its own packages."""
    has, secrets = without_secrets(option.has, game, report) if option.has else (None, ())
    packages = {
        key: _package_without_secrets(game, inner, report) for key, inner in option.packages.items()
    }
    return replace(option, has=has, secrets=secrets, packages=packages)
