"""No secret reaches a player in any byte of any output, and no text becomes markup."""

import io
import re
import shutil
import zipfile
from contextlib import chdir
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from helpers import CASES, run

from sheetgen.render.weasy import engine

CAMPAIGN = CASES / "secrets"
SOURCES = " ".join(path.read_text("utf-8") for path in CAMPAIGN.glob("c*/**/*.*"))
SECRETS = {word.lower() for word in re.findall("HUSH[a-z]+", SOURCES)}
HANDOUTS = ["characters/handouts.toml", "characters/clues.csv"]
PARTY = ["characters/ada.toml", "characters/survey.csv"]
COMMANDS = [
    ["sheet", *PARTY],
    ["sheet", *PARTY, "--fillable", "-o", "build/forms"],
    ["sheet", "--blank", "veil"],
    ["tents", *PARTY],
    ["cards", *HANDOUTS],
    ["cards", *HANDOUTS, "--format", "png", "--dpi", 36],
    ["cards", "--gear", *PARTY],
    ["cards", "--catalogue", "veil"],
    ["booklet", "veil", "-o", "build/veil-site"],
    ["booklet", "veil", "-o", "build/veil.epub"],
    ["booklet", "content/guide", "-o", "build/guide-site"],
    ["booklet", "content/guide", "-o", "build/guide.epub"],
    ["show", PARTY[0]],
    ["show", PARTY[0], "--json"],
]


def strings_in(item):
    if isinstance(item, pypdf.generic.StreamObject):
        yield item.get_data().decode("latin-1")
    if isinstance(item, dict | list):
        for inner in item.values() if isinstance(item, dict) else item:
            yield from strings_in(inner)
    elif not isinstance(item, pypdf.generic.IndirectObject):
        yield str(item)


def everything_in(name, data):
    """A file's name and all of its bytes, unpacked; and for a PDF, what its glyphs spell too."""
    if name.endswith((".epub", ".zip")):
        packed = zipfile.ZipFile(io.BytesIO(data))
        return name + "".join(everything_in(each, packed.read(each)) for each in packed.namelist())
    if not name.endswith(".pdf"):
        return name + data.decode("latin-1")
    reader = pypdf.PdfReader(io.BytesIO(data))
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    drawn = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return " ".join([name, *drawn, *(text for each in objects for text in strings_in(each))])


def letters(text):
    """So that no capital, space or hyphen at a line's end hides a marker."""
    return re.sub(r"[\s\0\x02\ufffe‐-]", "", text.lower())


class Edition:
    def __init__(self, folder, *flags):
        self.html, self.said = [], {}
        with pytest.MonkeyPatch.context() as patch, chdir(shutil.copytree(CAMPAIGN, folder / "c")):
            prepared = engine.prepared
            patch.setattr("sheetgen.render.workers._MOST_WORKERS", 1)
            patch.setattr(engine, "prepared", lambda html: self.html.append(html) or prepared(html))
            for command in COMMANDS:
                self.said[" ".join(map(str, command))] = run(*command, *flags)
            files = (path for path in Path("build").rglob("*") if path.is_file())
            self.files = {str(path): everything_in(str(path), path.read_bytes()) for path in files}
            self.files |= {command: said.stdout for command, said in self.said.items()}
        self.folder = folder / "c"


def leaks_in(text):
    marks = (word.lower() for word in re.findall("(?:HUSH|MUTE)[a-z]+", SOURCES))
    plain = letters(text)
    return {mark for mark in marks if mark in plain}


def test_no_players_output_has_a_secret_or_stray_markup(tmp_path):
    for_players = Edition(tmp_path)
    files = for_players.files
    assert {name: found for name, text in files.items() if (found := leaks_in(text))} == {}
    assert "theinnleansoverthequay" in letters(files["build/guide-site/rules.pdf"])
    assert "inthewax" in letters(files["build/cards/clues.pdf"])
    assert "ada<iid=evil>" in letters(files["build/veil/sheets/ada.pdf"])
    pages = [text for name, text in files.items() if name.endswith((".html", ".epub"))]
    for page in (*pages, *for_players.html):
        assert not re.search(r"<i id=\W*evil|<script>evil", page)

    for command in ("sheet characters/ada.toml characters/survey.csv", "show characters/ada.toml"):
        assert re.search(r"Left out \d+ passages", for_players.said[command].stderr)

    shutil.copytree(CAMPAIGN / "content", "content")
    Path("characters").mkdir()
    run("import", *(for_players.folder / "build" / "forms").glob("*.pdf"))
    imported = [path.read_text("utf-8") for path in Path("characters").iterdir()]
    assert len(imported) == 2 and not leaks_in(" ".join(imported))


def test_the_game_masters_edition_loses_no_secret(tmp_path):
    edition = Edition(tmp_path, "--gm")
    printed = [text for name, text in edition.files.items() if name.endswith(".pdf")]
    assert SECRETS - leaks_in(" ".join(printed)) == set()
    assert "build/veil/sheets/ada-gm.pdf" in edition.files
    for path in (edition.folder / "build").glob("*/**/*-gm.pdf"):
        pages = pypdfium2.PdfDocument(path.read_bytes())
        marked = ["gamemasteronly" in letters(p.get_textpage().get_text_range()) for p in pages]
        assert all(marked), path
    for page in edition.html:
        assert not re.search(r"<i id=\W*evil|<script>evil", page)
    assert not any("Left out" in said.stderr for said in edition.said.values())


@pytest.mark.outside
def test_a_published_builder_has_no_secret():
    shutil.copytree(CAMPAIGN / "content", "content")
    run("booklet", "veil", "--builder", "--no-pdf", "-o", "site")
    files = (path for path in Path("site").rglob("*") if path.is_file())
    published = " ".join(everything_in(path.name, path.read_bytes()) for path in files)
    assert "Knows the river." in published and not re.search("(HUSH|MUTE)[a-z]", published)
