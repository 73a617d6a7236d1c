import subprocess

import pytest
from helpers import CASES, NPCS, PROJECT, program, run, write

SPANNED = "<table><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d<tr><td>e<td>f<td>g</table>"


@pytest.mark.outside
def test_every_kind_of_pdf_passes_as_pdf_ua():
    verapdf, people = program("verapdf"), PROJECT / "characters"
    many = write("many.toml", NPCS + NPCS.partition("\n")[2] * 24)
    commands = [
        ["sheet", people],
        ["sheet", people / "hundred-lite/mara.toml", CASES / "awkward/accents.toml", "--fillable"],
        ["sheet", "--blank", "hunters", "--fillable"],
        ["cards", people, CASES / "awkward/long-card.toml", "--backs", "duplex"],
        ["cards", many],
        ["screen", people / "hundred-lite"],
        ["booklet", "hundred-lite"],
        ["booklet", write("lists.md", "# L\n\n- a\n\n  > b\n\n- [**c**](#l)\n\n<ul>d</ul><li>e")],
        ["booklet", CASES / "book", "--impose"],
        ["booklet", CASES / "books/vault", "--theme", "arcade"],
        ["booklet", CASES / "books/ordered-book", "--theme", "dossier", "--paper", "letter"],
        ["booklet", write("notes.md", "# N\n\na[^1] [b](#n)\n\n[^1]: c\n\n- [x] d\n\n" + SPANNED)],
    ]
    files = [f"{number}.pdf" for number in range(len(commands))]
    for command, file in zip(commands, files, strict=True):
        run(*command, "-o", file)
    result = subprocess.run(
        [verapdf, "-f", "ua1", "--format", "text", *files],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["PASS"] * len(files), (
        result.stdout
    )
