"""Real forms, filled in by two other programs."""

import ctypes
from functools import cache
from pathlib import Path

import pypdf
import pypdfium2
import pypdfium2.raw as raw
import pytest
import tomli
from helpers import CASES, DAVE, PROJECT, run, text, write

from sheetgen.formats.forms import read_form

BUNDLED = sorted(folder.parent.name for folder in PROJECT.glob("content/*/game.toml"))


@cache
def blank_form(game):
    run("sheet", "--blank", game, "--fillable", "-o", "blank.pdf")
    return Path("blank.pdf").read_bytes()


def fill_by_pypdf(path, values):
    writer = pypdf.PdfWriter(clone_from=path)
    values = {name: values[name.lower()] for name in writer.get_fields() if name.lower() in values}
    writer.update_page_form_field_values(None, values, auto_regenerate=False)
    writer.write("filled.pdf")
    return Path("filled.pdf")


def widgets(pdf):
    pdf.init_forms()
    form, name = pdf.formenv, (ctypes.c_ushort * 200)()
    for page in pdf:
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            widget = raw.FPDFPage_GetAnnot(page, index)
            size = raw.FPDFAnnot_GetFormFieldName(form, widget, name, 400)
            yield bytes(name)[: size - 2].decode("utf-16-le").lower(), form, page, widget
            raw.FPDFPage_CloseAnnot(widget)


def fill_by_pdfium(path, values):
    """By typing, as a player does in Chrome. A space ticks a box."""
    with pypdfium2.PdfDocument(path) as pdf:
        for name, form, page, widget in widgets(pdf):
            if name in values and raw.FORM_SetFocusedAnnot(form, widget):
                if values[name] is True:
                    raw.FORM_OnChar(form, page, ord(" "), 0)
                else:
                    typed = ctypes.create_string_buffer(f"{values[name]}\0".encode("utf-16-le"))
                    raw.FORM_SelectAllText(form, page)
                    raw.FORM_ReplaceSelection(form, page, ctypes.cast(typed, raw.FPDF_WIDESTRING))
                raw.FORM_ForceToKillFocus(form)
        pdf.save("filled.pdf")
    return Path("filled.pdf")


def imported(path, status=0):
    return Path(run("import", path, status=status).stdout.strip())


@pytest.mark.parametrize("game", BUNDLED)
def test_whatever_is_typed_in_any_field_is_kept(game):
    path = write("blank.pdf", blank_form(game))
    with pypdfium2.PdfDocument(path) as pdf:
        names = [
            name
            for name, form, _, widget in widgets(pdf)
            if raw.FPDFAnnot_GetFormFieldType(form, widget) == raw.FPDF_FORMFIELD_TEXTFIELD
        ]
    assert set(names) <= set(read_form(path)) and len(names) > 10
    names = [name for name in names if name.split(".")[0] not in ("game", "derived")]
    values = {name: f"é{number}x" for number, name in enumerate(names)}
    written = imported(fill_by_pdfium(path, values), status=1).read_text("utf-8")
    assert tomli.loads(written)["game"] == game
    assert [name for name, value in values.items() if value not in written] == []


@pytest.mark.parametrize("fill", [fill_by_pypdf, fill_by_pdfium])
def test_a_filled_form_gives_the_same_character(fill):
    dave = tomli.loads(DAVE)
    values = {"name": "Dave", "description": dave["description"], "gear.1": "Badge"}
    values["gear.2"] = "Torch, small"
    for group in ("attributes", "skills"):
        values |= {f"{group}.{key}": str(value) for key, value in dave[group].items()}
    for number, talent in enumerate(dave["talents"], 1):
        skill, name = talent.removesuffix(")").split(" (")
        values |= {f"talents.{number}.skill": skill, f"talents.{number}.name": name}
    values |= {f"weapons.1.{key}": value for key, value in dave["weapons"][0].items()}
    values |= {"notes": "Owes Zoë 2*3*4 <coins>\n# of kills: 0", "resistance.body": "5 (vest)"}
    path = imported(fill(write("blank.pdf", blank_form("hundred-lite")), values))
    keys = tomli.loads(path.read_text("utf-8"))
    same = ("name", "description", "attributes", "skills", "talents", "weapons")
    assert [keys[key] for key in same] == [dave[key] for key in same]
    assert keys["gear"] == ["Badge", "Torch, small"]
    if fill is fill_by_pdfium:
        run("sheet", path, "-o", "again.pdf")
        printed = text("again.pdf")
        assert all(words in printed for words in (*values["notes"].split("\n"), "vest"))


def test_a_characters_own_sheet_updates_its_file():
    gain = '\n[[advances]]\nskill = "Combat"\ngain = 3\n'
    before = f'# A traitor.\ngm = "A traitor."\n{DAVE}{gain}'
    path = write("characters/party/dave.toml", before)
    run("sheet", path, "--fillable", "-o", "own.pdf")
    assert "traitor" not in read_form(Path("own.pdf"))["source"].value
    write(path, before + gain)  # while the form was out
    form = fill_by_pdfium("own.pdf", {"weapons.1.damage": "4W10", "current.body": "17"})
    said = run("import", form)
    assert said.stdout == f"{path} (updated)\n" and "current.body" in said.stderr
    damage = tomli.loads(DAVE)["weapons"][0]["damage"]
    after = before.replace(damage, "4d10") + gain + "\n[current]\nbody = 17\n"
    assert path.read_text("utf-8") == after
    assert "unchanged" in run("import", form).stdout

    write(path, after.replace("body = 17", "body = 9"))
    assert "but the file now has 9" in run("import", form, status=1).stderr
    assert [*Path("characters").rglob("*.toml")] == [path] and "body = 9" in path.read_text("utf-8")


def test_a_form_that_an_earlier_release_printed():
    cases = CASES / "files" / "secrets"
    form = fill_by_pdfium(cases / "form-0.2.0.pdf", {"notes": "Hatched.", "gear.3": "Rope"})
    copy = tomli.loads(Path(run("import", form, "-o", "copy").stdout.strip()).read_text("utf-8"))
    assert copy["gear"][-1] == "Rope" and copy["advances"][0]["note"].startswith("HUSH3")

    path = write("characters/quill.toml", (cases / "form.toml").read_bytes())
    run("import", form)
    keys = tomli.loads(path.read_text("utf-8"))
    assert (keys["notes"], keys["gear"][-1]) == ("Hatched.", "Rope")
    assert keys["gm"] == "HUSH1 she is the heir\n\nHUSH2 cursed"


def test_ticked_boxes_are_counted():
    ticks = {"name": "A", "current.wounds.minor.1": True, "current.wounds.minor.2": True}
    path = imported(fill_by_pdfium(write("b.pdf", blank_form("hunters")), ticks), status=1)
    assert tomli.loads(path.read_text("utf-8"))["current"] == {"wounds": {"minor": 2}}


def test_forms_with_nothing_to_give():
    path = write("blank.pdf", blank_form("hundred-lite"))
    assert "Nothing is filled in" in run("import", path, status=1).stderr
    writer = pypdf.PdfWriter()
    writer.add_blank_page(99, 99)
    writer.write("flat.pdf")
    assert "no form fields" in run("import", "flat.pdf", status=1).stderr


def test_a_slip_in_a_fixed_row_is_pointed_out():
    values = {f"characteristics.{key}": "11" for key in ("con", "siz")}
    values |= {"name": "A", "derived.locations.head.hit_points": "40"}
    path = fill_by_pdfium(write("b.pdf", blank_form("open-d100")), values)
    assert "was given as 40, but it works out as 5" in run("import", path, status=1).stderr


def test_what_is_left_of_a_bond_on_a_spare_line_is_its_present_value():
    values = {"name": "Noor", "bonds.1.name": "Her son", "bonds.1.rating": "10"}
    form = write("blank.pdf", blank_form("open-horror"))
    path = imported(fill_by_pypdf(form, values | {"play.bonds.1.now": "8"}), status=1)
    keys = tomli.loads(path.read_text("utf-8"))
    assert keys["current"] == {"bonds": {"her_son": 8}} and "notes" not in keys


def test_one_form_may_come_back_after_each_evening():
    path = write("characters/dave.toml", DAVE)
    run("sheet", path, "--fillable", "-o", "own.pdf")

    def present_values():
        return tomli.loads(path.read_text("utf-8"))["current"]

    first = fill_by_pypdf("own.pdf", {"current.body": "30", "current.mind": "9"}).rename("1.pdf")
    run("import", first)
    run("advance", path, "--set", "mind=12")
    run("import", fill_by_pypdf(first, {"current.body": "21"}))
    assert present_values() == {"body": 21, "mind": 12}
    run("import", first, status=1)  # an old copy undoes nothing
    assert present_values() == {"body": 21, "mind": 12}
