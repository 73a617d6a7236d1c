"""Makes builder.html, and the scripts, styles and fonts that it loads."""

from collections.abc import Iterable
from typing import Any

from sheetgen.disk.paths import BUNDLED_TEMPLATES, shown
from sheetgen.disk.reading import read_text
from sheetgen.documents.book.site.stylesheet import stylesheet
from sheetgen.language import _
from sheetgen.render.assets import template_file
from sheetgen.render.context import Context
from sheetgen.render.templating import render

PAGE = "builder.html"
OFFLINE_SCRIPT = "builder-offline.js"
_NOT_MODULES = (OFFLINE_SCRIPT, "builder-early.js", "builder-worker.js", "builder.js")
# A player may type any name, so the fonts keep the Latin and Cyrillic letters, and punctuation.
_LETTER_RANGES = ((0xA0, 0x17F), (0x218, 0x21B), (0x400, 0x45F), (0x490, 0x491), (0x2010, 0x2026))


def page_html(context: Context, title: str, folder: str, setup: dict[str, Any]) -> bytes:
    """Return the page. `folder` holds its assets, and `setup` is what its scripts start from."""
    with context.speaking():
        setup = {"labels": _script_labels(), "rules": {}, **setup}
    return render(
        context,
        PAGE,
        title=title,
        folder=folder,
        front_page="index.html" if "runtime" in setup else "/",
        modules=[name for name in _script_names() if name not in _NOT_MODULES],
        setup=setup,
    ).encode()


def page_assets(context: Context, texts: Iterable[str] = ()) -> dict[str, bytes]:
    """Return the scripts, the stylesheet and its fonts, by name. The fonts can draw `texts`."""
    letters = "".join(chr(code) for low, high in _LETTER_RANGES for code in range(low, high + 1))
    css, files = stylesheet(context, ["builder.css"], [letters, *texts])
    scripts = {name: script(context, name) for name in _script_names() if name != OFFLINE_SCRIPT}
    return {"builder.css": css.encode(), **files, **scripts}


def script(context: Context, name: str) -> bytes:
    """Return one of the page's scripts just as it is written: the campaign's own, or ours."""
    path = template_file(context.home, name)
    assert path
    return read_text(path, shown(path)).encode()


def _script_names() -> list[str]:
    return sorted(path.name for path in (BUNDLED_TEMPLATES / "builder").glob("*.js"))


def _script_labels() -> dict[str, str]:
    """Return the words that the scripts need without asking Python, by their names there."""
    return {
        "all": _("All"),
        "campaign": _("The campaign"),
        "characters": _("My characters"),
        "copied": _("Copied."),
        "copy": _("Copy the link"),
        "failed": _("That went wrong, and nothing was changed."),
        "lightOrDark": _("Light or dark"),
        "link": _("Link"),
        "newCharacter": _("A new character"),
        "noRules": _("The rules couldn’t be loaded. Go online, and reload this page."),
        "noServer": _("sheetgen has stopped. Your work is kept: run sheetgen edit again."),
        "notAPicture": _("This browser can’t read that picture. Try a JPEG or a PNG."),
        "notKept": _("This browser can’t keep your work. Download it before you leave."),
        "nothingToUndo": _("There is nothing to undo."),
        "open": _("Open"),
        "openFile": _("Open a file"),
        "pasteLink": _("Or paste a link that holds a character"),
        "publishedAt": _("The address of your published builder, if it has one"),
        "reallyRemove": _("Remove this character from this browser? That can’t be undone."),
        "remove": _("Remove"),
        "rules": _("Read the rules"),
        "search": _("Search"),
        "share": _("Share"),
        "tooLarge": _("That file is too large to be a character."),
        "undo": _("Undo"),
    }
