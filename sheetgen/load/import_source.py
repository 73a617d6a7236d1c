"""What a fillable sheet carries of its character, so that `import` can start from it."""

from pathlib import Path

from sheetgen.character.character import Character
from sheetgen.formats import toml_text
from sheetgen.load.entries import read_entries
from sheetgen.problems import Report


def source_of(character: Character) -> str:
    """Its keys as TOML. Comments stay behind: they may be the game master's secrets."""
    report, name = Report(), character.place.file
    file = Path(name.rpartition("[")[0] if name.endswith("]") else name)  # without its tab
    with report.catching():
        for entry in read_entries(file, report):
            if entry.node.place == character.place:
                return toml_text.lines(entry.node.plain())
    return ""
