"""Serves build/, with a script in each page that reloads it on a change."""

import mimetypes
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup

from sheetgen.build import manifest
from sheetgen.build.digests import digest
from sheetgen.build.local_server import is_for_this_computer, listening_locally
from sheetgen.disk.paths import inside
from sheetgen.problems import Problem
from sheetgen.terminal import echo

_BUILDER = "/.edit"  # no file can have this address, since hidden ones aren't served
_RELOADER = """<script>
for (const link of document.querySelectorAll("[data-served]")) link.hidden = false;
setInterval(async () => {
  const now = await fetch(location.pathname, {method: "HEAD"}).catch(() => null);
  if (now?.ok && now.headers.get("ETag") !== '%s') location.reload();
  if (now?.status === 404) location.replace((await fetch("./")).ok ? "./" : "/");
}, 300)</script>"""
_HEAD = Markup("""<!doctype html><html lang="en"><meta charset="utf-8"><title>{name}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">""")
# A PDF can run no script, so a tab that opens one gets a page that holds it.
_PDF_HOLDER = _HEAD + Markup("""<iframe title="{name}" src="?file"
style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>""")
# It takes the place of a document that is out of date, whose numbers may now be wrong.
_ERROR_PAGE = _HEAD + Markup("""<style>
:root {{ color-scheme: light dark; --alarm: light-dark(#a8261b, #ff9a8c) }}
body {{ font: 1.1rem/1.5 system-ui, sans-serif }}
main {{ margin: 12vh auto; max-width: 44rem; overflow-wrap: anywhere; padding: 0 1rem }}
ul {{ list-style: none; padding: 0 }}
li {{ border-left: 3px solid var(--alarm); margin: 1rem 0; padding-left: 1rem }}
code {{ color: var(--alarm); display: block }}
</style><main><h1>{name} is out of date</h1><ul>{errors}</ul>
<p>Mend that and save, and this page will show the new one.</p></main>""")
_ERROR = Markup("<li><code>{0.place}</code> {0.message}</li>")


@contextmanager
def served(folder: Path, port: int, builder: str) -> Iterator[int]:
    """Serve a build/ folder and open it in a browser. It gives the port that it got.

    `builder` is the address of the campaign's character builder, which the index links to.
    """
    with listening_locally(partial(_BuildHandler, folder, builder), port) as bound:
        address = f"http://localhost:{bound}/"
        echo(f"Serving build/ at {address}", err=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        yield bound


class _BuildHandler(BaseHTTPRequestHandler):
    """Answers one request for a file in build/."""

    def __init__(self, folder: Path, builder: str, *connection: Any) -> None:
        self.folder, self.builder = folder, builder
        super().__init__(*connection)

    def do_GET(self) -> None:
        """Send the file that is asked for, or send the browser to where it should ask."""
        if not is_for_this_computer(self):
            return self.send_error(HTTPStatus.FORBIDDEN)
        address = urlsplit(self.path)
        if address.path == _BUILDER:
            return self._redirect(self.builder)
        if path := self._file_at(address.path):
            is_opened = self.headers.get("Sec-Fetch-Dest") == "document" and not address.query
            return self._send(path, is_opened_in_a_tab=is_opened)
        if index := self._file_at(address.path + "/"):
            # Without its last slash, a folder's relative links would lead to the one above.
            inner = index.parent.relative_to(self.folder).as_posix()
            return self._redirect(f"/{quote(inner, errors='surrogateescape')}/")
        return self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET  # noqa: N815

    def _redirect(self, location: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", location)
        self.end_headers()

    def _send(self, path: Path, *, is_opened_in_a_tab: bool) -> None:
        """Send a file, or the page that stands for it, with a version for the reloader."""
        errors = _errors_of(self.folder, path)
        version = _version_of(path, errors)
        page = _page_for(path, errors) if is_opened_in_a_tab else ""
        media_type = "text/html" if page else mimetypes.guess_type(path)[0]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", media_type or "application/octet-stream")
        self.send_header("Cache-Control", "no-store")
        self.send_header("ETag", version)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page.encode(errors="replace") or path.read_bytes())
            if media_type == "text/html":
                self.wfile.write((_RELOADER % version).encode())

    def _file_at(self, address: str) -> Path | None:
        """Return the file that an address names, unless it is hidden or outside build/."""
        name = unquote(address, errors="surrogateescape").replace("\\", "/")
        parts = (f"{name}index.html" if name.endswith("/") else name).split("/")
        with suppress(OSError, ValueError):
            path = self.folder.joinpath(*parts)
            is_hidden = any(part.startswith(".") for part in parts)
            is_inside = inside(path, self.folder) and inside(self.folder, self.folder.parent)
            if is_inside and not is_hidden and path.is_file():
                return path
        return None

    def log_message(self, *_: object, **__: object) -> None:
        """Say nothing: the terminal is for the build."""


def _page_for(path: Path, errors: Sequence[Problem]) -> str:
    """Return the page that a tab gets in place of a file, or "" if it gets the file itself."""
    if errors:
        return _ERROR_PAGE.format(name=path.name, errors=Markup().join(map(_ERROR.format, errors)))
    return _PDF_HOLDER.format(name=path.name) if path.suffix == ".pdf" else ""


def _version_of(path: Path, errors: Sequence[Problem]) -> str:
    """Return an ETag that changes with a file, with its errors, and with a page's assets."""
    files = [path]
    if path.suffix == ".html":
        assets = (asset for asset in path.parent.glob("assets/**/*") if asset.is_file())
        files += [asset for asset in assets if asset.suffix not in (".js", ".part")]
    times = sorted(file.stat().st_mtime_ns for file in files)
    return f'"{digest(ascii((times, errors)).encode())}"'


def _errors_of(folder: Path, path: Path) -> Sequence[Problem]:
    """Return the errors that keep a file in build/ out of date, as the last build left them."""
    try:
        saved_at = (folder / manifest.NAME).stat().st_mtime_ns
    except OSError:
        return ()
    return _errors_by_file(folder, saved_at).get(path, ())


@lru_cache(maxsize=1)
def _errors_by_file(folder: Path, _saved_at: int) -> dict[Path, Sequence[Problem]]:
    documents = manifest.read_manifest(folder).documents.values()
    return {folder.parent / name: each.errors for each in documents for name in each.outputs}
