"""The builder as static files, for a game's site."""

import hashlib
import json

from sheetgen.builder.engine.answering import answer
from sheetgen.builder.engine.desk import Host
from sheetgen.builder.engine.published import PACKED_GAME
from sheetgen.builder.web import runtime
from sheetgen.builder.web.archives import packed, unpacked
from sheetgen.builder.web.bundle import python_files
from sheetgen.builder.web.bytecode import compiled, with_bytecode
from sheetgen.builder.web.page import OFFLINE_SCRIPT, PAGE, page_assets, page_html, script
from sheetgen.builder.web.prose import game_prose
from sheetgen.builder.web.public_game import public_game
from sheetgen.builder.web.topics import Headings, rule_addresses
from sheetgen.render.context import Context

_BUNDLE = "rules.zip"
_LIBRARY = "python_stdlib.zip"
# Byte code is larger than source. These parts of Python's library make room for it, unless the
# builder is seen to load them.
_UNUSED = (
    "_pydatetime.", "_pyio.", "_pyrepl/", "argparse.", "bdb.", "configparser.", "ctypes/",
    "doctest.", "encodings/cp", "encodings/iso", "encodings/koi", "encodings/mac", "ftplib.",
    "http/", "imaplib.", "logging/config.", "logging/handlers.", "mailbox.", "multiprocessing/",
    "optparse.", "pdb.", "pickletools.", "plistlib.", "poplib.", "profile.", "pstats.", "pydoc.",
    "smtplib.", "socketserver.", "statistics.", "tarfile.", "trace.", "unittest/",
    "urllib/request.", "wsgiref/", "xml/dom/", "xml/sax/", "xmlrpc/",
)  # fmt: skip
_NOTICE = f"""\
This folder holds Pyodide {runtime.VERSION}, with its scripts renamed, and with parts of its
library compiled or left out. It is under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/), and its source is at https://github.com/pyodide/pyodide.
It includes CPython, under the Python Software Foundation's licence
(https://docs.python.org/3/license.html).
"""


def builder_files(context: Context, headings: Headings) -> dict[str, bytes]:
    """Return the builder for the context's game, by each file's path within the site.

    `headings` are those of the site's own pages, which the builder links to. Pyodide is fetched
    if the user's cache lacks it.
    """
    assert context.game
    data, game = public_game(context, context.game)
    with context.speaking():
        first = answer(Host(game, lambda text: game_prose(game, text)), {})
    pyodide = runtime.runtime_files(context.settings.runtime)
    sources = python_files(context.language)
    bytecode = compiled(pyodide, sources)
    text = json.dumps(data, ensure_ascii=False, default=str)
    assets = page_assets(context, [text, json.dumps(first, ensure_ascii=False)])
    assets[_BUNDLE] = packed({**with_bytecode(sources, bytecode), PACKED_GAME: text.encode()})

    folder, files = _in_own_folder(assets)
    runtime_folder, runtime_files = _in_own_folder(_published_runtime(pyodide, bytecode))
    files |= runtime_files
    setup = {
        "store": game.id,
        "runtime": {"folder": f"../../{runtime_folder}", "bundle": _BUNDLE, "abi": runtime.ABI},
        "rules": rule_addresses(game, headings),
        "first": first,
    }
    files[PAGE] = page_html(context, game.name, folder, setup)
    needed = sorted(name for name in files if not name.endswith(".txt"))
    edition = {"name": _digest({PAGE: files[PAGE]}), "files": needed}
    first_line = f"const EDITION = {json.dumps(edition)};\n".encode()
    return files | {OFFLINE_SCRIPT: first_line + script(context, OFFLINE_SCRIPT)}


def _published_runtime(pyodide: dict[str, bytes], bytecode: dict[str, bytes]) -> dict[str, bytes]:
    """Return Pyodide's files as a site has them."""
    # Some web hosts don't know that .mjs is JavaScript, and then no browser will run it.
    files = {name.replace(".mjs", ".js"): data for name, data in pyodide.items()}
    if bytecode:
        library = with_bytecode(unpacked(files[_LIBRARY]), bytecode)
        unused = {name for name in library if name.startswith(_UNUSED) and name not in bytecode}
        files[_LIBRARY] = packed({name: library[name] for name in library.keys() - unused})
    return files | {"NOTICE.txt": _NOTICE.encode()}


def _in_own_folder(files: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """Put files in a folder that is named after them, so that no cache can serve a stale one."""
    folder = f"builder/{_digest(files)}/"
    return folder, {folder + name: data for name, data in files.items()}


def _digest(files: dict[str, bytes]) -> str:
    """Return a short name that changes whenever these files do."""
    return hashlib.sha256(b"".join(data for _name, data in sorted(files.items()))).hexdigest()[:10]
