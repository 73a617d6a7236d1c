"""sheetgen replaces or removes only what it made and nobody has changed, or what -o names."""

import errno
import io
from pathlib import Path

import pypdf
import pytest
from helpers import dave, run, write

from sheetgen.build.ownership import RECORD, output_folder
from sheetgen.problems import Failure


def put(files, *, named=False):
    """The first of them is the document's main file."""
    paths = {Path("out", name): text.encode() for name, text in files.items()}
    with output_folder(Path("out"), Path.cwd()) as folder:
        return [problem.message for problem in folder.put(next(iter(paths)), paths, named=named)]


def held(folder="out"):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_anothers_file_stops_the_whole_document():
    write("out/index.html", "mine")
    with pytest.raises(Failure, match="didn't make"):
        put({"a.html": "new", "index.html": "new"})
    assert held() == {"index.html": "mine"}


def test_the_file_that_o_names_is_replaced_and_no_other():
    write("out/x.png", "mine")
    assert put({"x.png": "new"}, named=True) == [] and not Path("out", RECORD).exists()
    write("out/x-cover.png", "mine")
    with pytest.raises(Failure):
        put({"x.png": "newer", "x-cover.png": "new"}, named=True)
    assert held() == {"x.png": "new", "x-cover.png": "mine"}


def test_what_a_document_no_longer_has_goes_unless_it_was_changed():
    put({"index.html": "1", "a.html": "1", "b.html": "1", "art/c.png": "1"})
    put({"dave.pdf": "1"})
    write("out/b.html", "mine")
    assert "left for you" in put({"index.html": "2"})[0]
    assert held() == {"index.html": "2", "b.html": "mine", "dave.pdf": "1"}
    assert not Path("out/art").exists() and "a.html" not in Path("out", RECORD).read_text()


def test_every_change_is_kept():
    put({"a.pdf": "1"})
    for text in ("first", "second"):
        write("out/a.pdf", text)
        put({"a.pdf": "1"})
    assert held() == {"a.pdf": "1", "a-kept.pdf": "first", "a-kept-2.pdf": "second"}


def test_a_failed_write_forgets_nothing(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space")

    put({"a.pdf": "1"})
    with monkeypatch.context() as disk, pytest.raises(Failure, match="disk is full"):
        disk.setattr(Path, "chmod", full)
        put({"a.pdf": "2"})
    put({"b.pdf": "1"})
    assert put({"a.pdf": "3"}) == [] and held() == {"a.pdf": "3", "b.pdf": "1"}


@pytest.mark.parametrize("ignores_case", [True, False])
def test_a_name_that_changes_only_its_case(ignores_case):
    put({"mara.pdf": "1"})
    if ignores_case:  # two names for one file
        Path("out/Mara.pdf").symlink_to("mara.pdf")
    with output_folder(Path("out"), Path.cwd()) as folder:
        folder.put(Path("out/Mara.pdf"), {Path("out/Mara.pdf"): b"1"})
        folder.remove(Path("out/mara.pdf"))
    assert held()["Mara.pdf"] == "1" and ("mara.pdf" in held()) == ignores_case


def test_a_site_with_no_record_is_put_away():
    page = '<meta name="generator" content="sheetgen"><p>Perhaps changed'
    old, mine = {"index.html": page, "assets/site.css": "p {}"}, {"assets/logo.png": "mine"}
    for name, text in (old | mine).items():
        write(f"out/{name}", text)
    new = dict.fromkeys(old, "new")
    put(new)
    assert held() == mine | new and held("build/kept/out") == old


def test_a_pdf_with_no_record_is_known_by_itself():
    sheet = Path("out/dave.pdf")
    run("sheet", dave(), "--fillable", "-o", sheet)
    form, writer = sheet.read_bytes(), pypdf.PdfWriter(clone_from=sheet)
    writer.write(rewritten := io.BytesIO())
    writer = pypdf.PdfWriter(sheet, incremental=True)
    writer.add_metadata({"/Subject": "filled in"})
    writer.write(added_to := io.BytesIO())
    for data, is_kept in ((form, False), (rewritten.getvalue(), True), (added_to.getvalue(), True)):
        write(sheet, data)
        Path("out", RECORD).unlink(missing_ok=True)
        assert bool(put({"dave.pdf": "new"})) == is_kept
        assert (data in [path.read_bytes() for path in Path("out").iterdir()]) == is_kept


def test_a_site_loses_a_deleted_chapter_and_spares_a_users_page():
    write("book/one.md", "# One")
    secret = write("book/two.md", "# Two\n\nThe traitor")
    run("booklet", "book", "--no-pdf", "-o", "site")
    assert not Path("build").exists()
    secret.unlink()
    run("booklet", "book", "--no-pdf", "-o", "site")
    assert not any(b"traitor" in f.read_bytes() for f in Path("site").rglob("*") if f.is_file())
    mine = write("index.html", "mine")
    run("booklet", "book", "--no-pdf", "-o", ".", status=1)
    assert mine.read_text() == "mine" and not Path("one.html").exists()


def test_books_in_folders_of_one_name_keep_apart(fake_press):
    for author in "abba":
        said = run("booklet", write(f"{author}/rules/x.md", "# X").parent).stdout
        assert said.startswith({"a": "build/rules/", "b": "build/rules-2/"}[author])
