"""Knows sheetgen's output where there is no record of it, as version 0.1 mostly kept none."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

_OUR_PAGE = re.compile(
    rb'<meta name="generator" content="sheetgen|<script src="assets/search.js" defer>'
    rb"|<title>Ready to print</title>"
)
_PDF_START = re.compile(rb"%PDF-[0-9.]+\n%\xf0\x9f\x96\xa4\n")  # no other writer has this heart
_RELEASE_ASSETS = r"(search|site)\.js|site\.css|(firasans|ibmplexserif)\w*-\w+\.(ttf|txt)"


def has_mark(path: Path) -> bool:
    """Whether it began as a page or a PDF of ours, whatever has been done to it since."""
    if path.suffix == ".html":
        return bool(_OUR_PAGE.search(_bytes(path)[:2_000]))
    return path.suffix == ".pdf" and _creator(_bytes(path)).startswith("sheetgen ")


def is_untouched_pdf(path: Path) -> bool:
    """A viewer that saves a PDF either writes it afresh, in its own way, or adds to its end."""
    data = _bytes(path) if path.suffix == ".pdf" else b""
    is_whole = data.count(b"%%EOF") == 1 and data.endswith(b"\n%%EOF\n")
    return bool(_PDF_START.match(data)) and is_whole and has_mark(path)


def left_by_release(site: Path) -> Iterator[Path]:
    """The files of a site from 0.1, whose search lists its chapters."""
    if (search := _bytes(site / "assets" / "search.js")).startswith(b"const PASSAGES = "):
        for page in site.glob("*.html"):
            listed = f'["{quote(page.name, errors="replace")}'.encode() in search
            if (listed or page.stem in ("odds", "terms")) and has_mark(page):
                yield page
        assets = [] if (site / "assets").is_symlink() else (site / "assets").iterdir()
        yield from (path for path in assets if re.fullmatch(_RELEASE_ASSETS, path.name))


def recorded_by_release(build: Path) -> Iterator[tuple[str, str, str]]:
    """Each file that 0.1's `build` made: its name, its digest, and its document's main file."""
    for document, (_, outputs) in release_documents(build).items():
        for name, digest in outputs.items():
            yield name.removeprefix("build/"), digest, document.removeprefix("build/")


def release_documents(build: Path) -> dict[str, tuple[list[str], dict[str, str]]]:
    """The sources and the outputs of each, by paths from the campaign folder."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        _, _, entries = json.loads(_bytes(build / ".sheetgen.json"))
        return {
            name: (list(map(str, sources)), {file: str(was) for file, was in outputs.items()})
            for name, (_, sources, _, outputs, _) in entries.items()
        }
    return {}


def _bytes(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return b""


def _creator(pdf: bytes) -> str:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(pdf)
    except pypdfium2.PdfiumError:
        return ""
    return str(document.get_metadata_value("Creator"))
