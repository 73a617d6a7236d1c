import re
import subprocess
import tomllib
from itertools import pairwise
from pathlib import Path

import pypdf
import pypdfium2
from helpers import dave, program, run
from PIL import Image, ImageChops


def form(*args):
    run("sheet", *args, "--fillable", "-o", "form.pdf")
    reader = pypdf.PdfReader("form.pdf")
    found = reader.get_fields()
    named = {name.lower(): field for name, field in found.items() if "/Kids" not in field}
    assert len(named) == sum(len(page["/Annots"]) for page in reader.pages)  # none shares a name
    return {name: field.indirect_reference.get_object() for name, field in named.items()}


def test_values_are_stored_and_show_in_poppler_and_pdfium():
    long = "Ольга’s ключ, which is long enough to take two lines of this list"
    one = dave(f'gear = ["{long}"]', 'notes = "First\\nSecond"')
    fields = form(one, dave(name="Davina", file="two.toml"))
    values = {name: field["/V"] for name, field in fields.items()}
    assert all(field["/DV"] == field["/V"] for field in fields.values())
    assert values["game"] == values["2.game"] == "hundred-lite"
    assert tomllib.loads(values["2.source"])["name"] == "Davina"
    assert (values["current.body"], values["weapons.1.name"]) == ("40", "Service pistol")
    assert (values["gear.1"], values["gear.2"], values["notes"]) == (long, "", "First\nSecond")
    assert "skills.athletics" not in values and values["play.marked.athletics"] == "/Off"

    left, low, right, high = fields["gear.1"]["/Rect"]
    document = pypdfium2.PdfDocument("form.pdf")
    document.init_forms()
    assert len(document) == 2
    command = [program("pdftoppm"), "-r", "72", "-gray", "-singlefile", "form.pdf", "p"]
    subprocess.run(command, check=True, timeout=30)
    middle = (low + high) / 2
    for picture in (document[0].render().to_pil().convert("L"), Image.open("p.pgm")):
        for bottom, top in ((low + 2, middle), (middle, high - 2)):
            line = picture.crop((left, picture.height - top, right, picture.height - bottom))
            assert ImageChops.invert(line).getextrema()[1] > 120


def test_a_blank_form_has_a_field_for_each_key_and_for_each_spare_line():
    fields = form("--blank", "hundred-lite")
    keys = {"name", "player", "description", "attributes.body", "current.body", "skills.athletics"}
    keys |= {"talents.2.name", "talents.2.skill", "weapons.1.damage", "resistance.mind", "notes"}
    assert keys <= set(fields) and "source" not in fields
    assert fields["current.body"]["/TU"] == "Body now"
    gear = [fields[f"gear.{n}"]["/Rect"] for n in range(1, 30) if f"gear.{n}" in fields]
    assert len(gear) > 3 and all(a[1] >= b[3] for a, b in pairwise(gear))
    notes = fields["notes"]
    assert notes["/Ff"] == 1 << 12 and notes["/Rect"][1] <= gear[-1][1] + 3
    declared = pypdf.PdfReader("form.pdf").root_object["/AcroForm"]["/DR"]["/Font"]
    for name, field in fields.items():
        if field["/FT"] == "/Tx":
            font, size = re.search(r"(/\S+) (\S+) Tf", field["/DA"]).groups()
            _, bottom, _, top = field["/Rect"]
            assert font in declared and (name == "game" or top - bottom > 1.1 * float(size))
    assert Path("form.pdf").stat().st_size < 1_000_000
