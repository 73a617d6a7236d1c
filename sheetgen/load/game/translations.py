"""A game's own translations of its names and reminders: translations/de.toml and the like."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sheetgen.disk.paths import confine, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml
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


def read_translations(game_folder: Path, campaign_language: str) -> Labels:
    """Return a game's words in the table's language: for pt-BR, from pt-BR.toml or else pt.toml."""
    code = _TABLE_LANGUAGE.get() or campaign_language
    for name in (code, code.partition("-")[0].lower()) if code else ():
        path = game_folder / FOLDER / f"{name}.toml"
        if path.is_file():
            return _read_labels(confine(path, game_folder, Place(shown(path))))
    return ()


def _read_labels(path: Path) -> Labels:
    report, labels = Report(), []
    for entry in toml.parse(read_text(path, shown(path)), shown(path)).value:
        with report.catching():
            labels.append((" ".join(entry.key.split()), entry.prose()))
    report.stop_on_errors()
    return tuple((text, label) for text, label in labels if label)
