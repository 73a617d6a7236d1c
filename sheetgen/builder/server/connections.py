"""The server's HTTP: whom it listens to, and how it replies. `routes.py` decides what it says."""

import json
import logging
import mimetypes
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from sheetgen.build.local_server import is_for_this_computer, listening_locally
from sheetgen.builder.server.replies import Reply
from sheetgen.problems import Failure, visible

if TYPE_CHECKING:
    from sheetgen.builder.server.routes import Routes

_LOG = logging.getLogger(__name__)
_MOST_BYTES = 8_000_000  # of a question: a character's largest file, its versions and its portraits
# Windows may have another type for these in its registry, and a browser runs no module as that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html; charset=utf-8"}


@contextmanager
def serving(home: Path, port: int = 0, game_folder: Path | None = None) -> Iterator[str]:
    """Serve a campaign from another thread, and give the address of its list of characters.

    If the port is taken, any free one is used. `game_folder` is a game from outside the campaign.
    """

    @cache
    def routes() -> "Routes":
        from sheetgen.builder.server.routes import Routes  # slow, and a build may never need it

        return Routes(home, game_folder)

    with listening_locally(partial(_Handler, routes), port) as bound_port:
        yield f"http://localhost:{bound_port}/"


class _Handler(BaseHTTPRequestHandler):
    """Answers one request, if it comes from one of the server's own pages or from the user."""

    def __init__(self, routes: Callable[[], "Routes"], *connection: Any) -> None:
        self.routes = routes
        super().__init__(*connection)

    def do_GET(self) -> None:
        """Send a page or a file. Another site may link here, but may not load anything."""
        is_visit = self.headers.get("Sec-Fetch-Dest", "document") == "document"
        is_own = self.headers.get("Sec-Fetch-Site") == "same-origin"
        if not (self._is_for_us() and (is_visit or is_own)):
            return self.send_error(HTTPStatus.FORBIDDEN)
        address = urlsplit(self.path)
        path = unquote(address.path, errors="surrogateescape")
        query = dict(parse_qsl(address.query, errors="surrogateescape"))
        self._reply(lambda: self.routes().get(path, query))

    def do_POST(self) -> None:
        """Answer a question. Browsers always name a POST's origin, so one with none is refused."""
        if not (self._is_for_us() and "Origin" in self.headers):
            return self.send_error(HTTPStatus.FORBIDDEN)
        if self.headers.get_content_type() != "application/json":
            return self.send_error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _MOST_BYTES):
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            question = json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError):
            question = None
        if not isinstance(question, dict):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        path = unquote(self.path, errors="surrogateescape")
        self._reply(lambda: self.routes().post(path, question))

    def _is_for_us(self) -> bool:
        """Say whether the request names this computer, and no other server as its origin."""
        own_origin = f"http://{self.headers.get('Host')}"
        return is_for_this_computer(self) and self.headers.get("Origin") in (None, own_origin)

    def _reply(self, make: Callable[[], Reply | None]) -> None:
        """Send what `make` returns. A fault is sent as plain text, which a browser can't run."""
        try:
            reply = make() or Reply(b"There is nothing here.", status=HTTPStatus.NOT_FOUND)
        except Failure as failure:
            text = "\n".join(visible(str(problem)) for problem in failure.problems)
            reply = Reply(text.encode(), status=HTTPStatus.UNPROCESSABLE_ENTITY)
        except Exception as error:  # one bad question mustn't leave the page waiting
            _LOG.debug("A request failed", exc_info=True)
            text = traceback.format_exception_only(error)[-1]
            reply = Reply(visible(text).encode(), status=HTTPStatus.INTERNAL_SERVER_ERROR)
        kind = _TYPES.get(reply.suffix) or mimetypes.types_map.get(reply.suffix)
        self.send_response(reply.status)
        self.send_header("Content-Type", kind or "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(reply.body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "SAMEORIGIN")
        if reply.suffix == ".svg":  # opened by itself, a portrait could run scripts as this server
            self.send_header("Content-Security-Policy", "sandbox")
        if reply.location:
            self.send_header("Location", reply.location)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_details: object, **_more: object) -> None:
        """Print nothing for a request."""
