"""A game's own translations of its names and reminders: translations/de.toml and the like."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sheetgen.disk.paths import confine, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
from sheetgen.formats.nodes import Node
from sheetgen.game_words import shared_words
from sheetgen.language import label_key
from sheetgen.problems import Place, Report

Labels = tuple[tuple[str, str], ...]  # each of the game's texts, and what is printed for it
FOLDER = "translations"
_TABLE_LANGUAGE = ContextVar("table_language", default="")


@contextmanager
def table_language(code: str) -> Iterator[None]:
    """Read games in this language within the block. With "", the campaign's setting decides."""
    token = _TABLE_LANGUAGE.set(code)
    try:
        yield
    finally:
        _TABLE_LANGUAGE.reset(token)


def language_in_use(campaign_language: str) -> str:
    """Return the table's language, or "" if neither a flag nor the campaign gives one."""
    return _TABLE_LANGUAGE.get() or campaign_language


def with_shared_words(labels: Labels, root: Node, code: str) -> Labels:
    """Put our own translations of the words that games share under an English game's labels."""
    own = root.get("language")
    if not code or _is_english(code) or (own and not _is_english(str(own.value))):
        return labels
    return overlaid(tuple(shared_words(code).items()), labels)


def overlaid(under: Labels, over: Labels) -> Labels:
    """Lay one set of labels over another. The upper wins even where its key is only an id."""
    keys = dict(over)
    return (*((text, label) for text, label in under if not label_key(text, keys)), *over)


def _is_english(code: str) -> bool:
    return code.partition("-")[0].lower() == "en"


def read_translations(game_folder: Path, code: str) -> Labels:
    """Return a game's words in a language: for pt-BR, from pt-BR.toml or else from pt.toml."""
    for name in (code, code.partition("-")[0].lower()) if code else ():
        path = game_folder / FOLDER / f"{name}.toml"
        if path.is_file():
            return _read_labels(confine(path, game_folder, Place(shown(path))))
    return ()


def _read_labels(path: Path) -> Labels:
    """Read a file of `"text" = "translation"` lines. An empty translation is left out."""
    report, labels = Report(), []
    for entry in toml.parse(read_text(path, shown(path)), shown(path)).value:
        with report.catching():
            labels.append((" ".join(entry.key.split()), entry.prose()))
    report.stop_on_errors()
    return tuple((text, label) for text, label in labels if label)
