"""Takes the game master's text out of an entry, before any reader sees it.

This is the one place that decides what is secret in a character, an NPC or a card. What comes out
is public, so a document for players has nothing to filter.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sheetgen.formats.markdown_text import as_markdown, split_comments
from sheetgen.formats.nodes import Keys, Node, Table, misspelt, node_of
from sheetgen.formats.secret_passages import split_secrets, unmarked
from sheetgen.game.game import Game
from sheetgen.load.character.keys import STATUSES, key_ids, key_names
from sheetgen.load.spreadsheet.columns import rating_under
from sheetgen.load.spreadsheet.secret_headings import is_secret_heading
from sheetgen.names import match_key, quoted, to_title
from sheetgen.problems import Phrase, Report, Secret

EntryKind = Literal["character", "npc", "card"]
GM = "gm"  # the key
_NOT_ABOUT = (GM, "gain", "date", "note", "reason")  # keys that don't say what an advance is about


class Sieved(NamedTuple):
    """An entry, with its secrets set apart."""

    public: Node
    secrets: tuple[Secret, ...]


def take_secrets(entry: Node, kind: EntryKind, game: Game | None, report: Report) -> Sieved:
    """Split a character, an NPC or a card into what anyone may read and the game master's text."""
    if not entry.is_table:
        return Sieved(entry, ())
    sieve, public = _SecretSieve(game, report), Table()
    for child in entry.value:
        key = match_key(child.key)
        if key == GM and sieve.has_gm_key:
            sieve.keep_whole(child._replace(key=GM), label="")
        elif key == "notes" and kind != "character":
            sieve.keep_notes(child)
        elif _is_own_column(child, kind, game):
            _keep_column(child, kind, game, sieve)
        else:
            is_ratings = bool(game and key_ids(game, npc=False).get(key) in game.ratings)
            public.append(sieve.public(child, has_free_keys=is_ratings))
    return Sieved(entry._replace(value=public), tuple(sieve.secrets))


def without_secrets(node: Node, game: Game | None, report: Report) -> Sieved:
    """Take each `gm` and each secret passage out of any value, such as a part of a game."""
    sieve = _SecretSieve(game, report)
    return Sieved(sieve.public(node), tuple(sieve.secrets))


def public_keys(game: Game, keys: Keys) -> Keys:
    """Return a character's keys as they may be handed to its player, in a form or a link.

    Besides secrets, that leaves out what a sheet doesn't print: comments, and advances' notes.
    Lists keep their length, so that each item can be matched with its original.
    """
    public = take_secrets(node_of(keys, "", game.place), "character", game, Report()).public
    return {
        key: _without_notes(value) if match_key(key) == "advances" else value
        for key, value in _without_comments(public.plain()).items()
    }


def hidden_texts(game: Game, keys: Keys) -> list[str]:
    """Return the secrets and the comments in a character's keys, each as Markdown."""
    public, secrets = take_secrets(node_of(keys, "", game.place), "character", game, Report())
    comments = (text for each in _texts(public.plain()) for text in split_comments(each)[1])
    return [*map(as_paragraph, secrets), *comments]


def with_secrets(game: Game, keys: Keys, texts: Iterable[str]) -> Keys:
    """Return a character's keys with these paragraphs of Markdown added to its secrets."""
    added = "\n\n".join(texts)
    if not added:
        return keys
    key = GM
    if _uses_gm_itself(game):
        key, added = "notes", f"::: gm\n{added}\n:::"
    key = next((typed for typed in keys if match_key(typed) == key), key)
    return keys | {key: "\n\n".join([*filter(None, _texts(keys.get(key))), added])}


def as_paragraph(secret: Secret) -> str:
    """Return a secret as Markdown, led by its label."""
    return f"{as_markdown(secret.label)}: {secret.text.text}" if secret.label else secret.text.text


def _is_own_column(cell: Node, kind: EntryKind, game: Game | None) -> bool:
    """Say whether a column, or a card's key, is one that the game master has added for themself.

    No list of headings is complete, so any that a game doesn't know counts. A card is made of
    columns that no game knows, and so only its headings can tell.
    """
    if kind == "card" or not game:
        return is_secret_heading(cell.key)
    key = match_key(cell.key)
    if key == "status" and key not in game.spellings and key not in game.fields:
        # A survey's Status of Approved isn't the key for the dead and the retired.
        return cell.loose and (kind == "npc" or match_key(cell.as_line()) not in ("", *STATUSES))
    is_known = key in key_ids(game, npc=kind == "npc") or key in game.spellings
    return cell.loose and not is_known and not rating_under(cell.key, game)


def _keep_column(cell: Node, kind: EntryKind, game: Game | None, sieve: "_SecretSieve") -> None:
    """Keep one of the game master's columns, and say so if its heading may be a slip."""
    if is_secret_heading(cell.key):
        sieve.keep_whole(cell, label=cell.key if cell.loose else to_title(cell.key))
        return
    sieve.keep_whole(cell._replace(value=as_markdown(cell.as_line()), shown=""), label=cell.key)
    near = _key_meant(cell.key, game, npc=kind == "npc") if game else None
    if near:
        message = f"The game has no {quoted(cell.key)}, so it is kept for the game master."
        sieve.report.warn(cell.at_key, f"{message} Did you mean {near}?")


@lru_cache(maxsize=200)  # every row asks
def _key_meant(heading: str, game: Game, *, npc: bool) -> str | None:
    return misspelt(heading, key_names(game, npc=npc))


@lru_cache(maxsize=20)
def _uses_gm_itself(game: Game) -> bool:
    """Say whether a game has a rating, a field or a column called gm, which then wins."""
    columns = (column for field in game.fields.values() for column in field.columns.values())
    named = (*game.fields.values(), *columns, *game.picks.values(), *game.all_packages)
    names = (name for each in named for name in (each.id, *each.names))
    return GM in game.spellings or GM in game.ratings or GM in map(match_key, names)


class _SecretSieve:
    """Walks values, and gathers the secrets that it takes out of them."""

    def __init__(self, game: Game | None, report: Report) -> None:
        self.has_gm_key = not (game and _uses_gm_itself(game))
        self.report = report
        self.secrets: list[Secret] = []

    def keep_whole(self, node: Node, label: str) -> None:
        """Keep all of a value as one secret."""
        with self.report.catching():
            is_text = isinstance(node.value, str) or node.is_list
            if text := unmarked(node.prose() if is_text else node.as_line()).strip():
                self.secrets.append(Secret(Phrase(node.key, text, node.place), label))

    def keep_notes(self, node: Node) -> None:
        """Keep an NPC's or a card's notes apart from the secret passages in them.

        A book may publish the notes on purpose, and knows them by their field's name.
        """
        notes, passages = without_secrets(node._replace(key=GM), None, self.report)
        self.keep_whole(notes._replace(key="notes"), label="")
        # A column tells a passage from the notes that start on its line, so that both are counted.
        self.secrets += (_at_own_column(passage, n) for n, passage in enumerate(passages, 1))

    def public(self, node: Node, *, has_free_keys: bool = False) -> Node:
        """Return a value without its secrets. Among free keys, as of ratings, gm is a name."""
        if isinstance(node.value, str):
            return self._public_text(node)
        if node.is_list:
            return node._replace(value=[self._public_item(item) for item in node.value])
        if not node.is_table:
            return node
        entries = Table()
        for entry in node.value:
            if match_key(entry.key) == GM and self.has_gm_key and not has_free_keys:
                self.keep_whole(entry, self._subject(node))
            else:
                entries.append(self.public(entry))
        return node._replace(value=entries)

    def _public_item(self, item: Node) -> Node:
        """Return an item of a list. One that was a table only to hold a `gm` becomes its name."""
        public = self.public(item)
        name = public.get("name")
        if name and len(public.value) == 1 < len(item.value):
            return name._replace(key=item.key, key_place=None)
        return public

    def _public_text(self, node: Node) -> Node:
        """Return a text without its secret passages. Any text may have them, not only Markdown."""
        text = node.value.replace("\r\n", "\n")
        public, passages = split_secrets(Phrase(node.key, text, node.place), self.report)
        for passage in passages:
            inner = node._replace(value=passage.text.text).as_line()  # with nothing unprintable
            self.secrets.append(passage._replace(text=passage.text._replace(text=inner)))
        return node if public.text == text else node._replace(value=public.text.rstrip())

    @staticmethod
    def _subject(table: Node) -> str:
        """Return what a thing, an advance or an exception is about, for its secret's label."""
        texts = (e for e in table.value if isinstance(e.value, str))
        about = (entry for entry in texts if match_key(entry.key) not in _NOT_ABOUT)
        subject = table.get("name") or next(about, None)
        return subject.as_line() if subject else to_title(table.key)


def _at_own_column(secret: Secret, shift: int) -> Secret:
    """Return a secret whose place is so many columns further on."""
    place = secret.text.place
    moved = place._replace(column=(place.column or 0) + shift)
    return secret._replace(text=secret.text._replace(place=moved))


def _texts(value: Any) -> Iterator[str]:
    """Yield each piece of text in a plain value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _without_comments(value: Any) -> Any:
    """Return a plain value with the Markdown comments taken out of each text in it."""
    if isinstance(value, dict):
        return {key: _without_comments(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_comments(item) for item in value]
    return split_comments(value)[0] if isinstance(value, str) else value


def _without_notes(advances: Any) -> Any:
    """Return one advance, or a list of them, without `note`."""
    if isinstance(advances, list):
        return [_without_notes(advance) for advance in advances]
    if isinstance(advances, dict):
        return {key: value for key, value in advances.items() if match_key(key) != "note"}
    return advances
