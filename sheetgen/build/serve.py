"""Serves build/ to this computer alone, with a script in each page that reloads it on a change."""

import errno
import html
import mimetypes
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from sheetgen.build.digests import digest
from sheetgen.disk.paths import inside
from sheetgen.terminal import echo

_RELOAD = """<script>setInterval(async () => {
  const now = await fetch(location.pathname, {method: "HEAD"}).catch(() => null);
  if (now?.ok && now.headers.get("ETag") !== '%s') location.reload();
  if (now?.status === 404) location.replace((await fetch("./")).ok ? "./" : "/");
}, 300)</script>"""
# A PDF can run no script, so a tab that opens one gets a page that holds it.
_HOLDER = """<!doctype html><meta charset="utf-8"><title>{0}</title><link rel="icon" href="data:,">
<iframe title="{0}" src="?file" style="position:fixed;inset:0;width:100%;height:100%;border:0">
</iframe>"""


@contextmanager
def served(folder: Path, port: int) -> Iterator[int]:
    """On that port, or on any that is free if it is taken."""
    handler = partial(_Handler, folder)
    try:
        server = _Server(("127.0.0.1", port), handler)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        server = _Server(("127.0.0.1", 0), handler)
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        address = f"http://localhost:{server.server_port}/"
        echo(f"Serving build/ at {address}", err=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A browser that goes away is no news."""


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, folder: Path, *connection: Any) -> None:
        self.folder = folder
        super().__init__(*connection)

    def do_GET(self) -> None:
        # Another site can point a name of its own at this computer, but it can't use ours.
        if self.headers.get("Host", "").partition(":")[0] not in ("localhost", "127.0.0.1"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        address = urlsplit(self.path)
        if not (path := self._file(address.path)):
            return self.send_error(HTTPStatus.NOT_FOUND)
        version, kind = _version(path), mimetypes.guess_type(path)[0] or "application/octet-stream"
        is_opened = self.headers.get("Sec-Fetch-Dest") == "document" and not address.query
        if self.command == "HEAD":
            body = b""
        elif path.suffix == ".pdf" and is_opened:
            body, kind = (
                _HOLDER.format(html.escape(path.name)).encode(errors="replace"),
                "text/html",
            )
        else:
            body = path.read_bytes()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("ETag", version)
        self.end_headers()
        self.wfile.write(
            body + (_RELOAD % version).encode() if body and kind == "text/html" else body
        )

    do_HEAD = do_GET  # noqa: N815

    def _file(self, address: str) -> Path | None:
        name = unquote(address, errors="surrogateescape").replace("\\", "/")
        parts = (name + "index.html" * name.endswith("/")).split("/")
        with suppress(OSError, ValueError):
            path = self.folder.joinpath(*parts)
            is_hidden = any(part.startswith(".") for part in parts)
            is_own = inside(path, self.folder) and inside(self.folder, self.folder.parent)
            return path if not is_hidden and is_own and path.is_file() else None
        return None

    def log_message(self, *_: object, **__: object) -> None:
        pass


def _version(path: Path) -> str:
    """A page changes with its site's styles and pictures."""
    assets = path.parent.glob("assets/**/*") if path.suffix == ".html" else ()
    files = [path, *(f for f in assets if f.is_file() and f.suffix not in (".js", ".part"))]
    return f'"{digest(ascii(sorted(file.stat().st_mtime_ns for file in files)).encode())}"'
