"""An HTTP server for this computer alone, as `build --serve` and `edit` both need."""

import errno
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_LOOPBACK = "127.0.0.1"
_ANY_FREE_PORT = 0
_SECONDS_TO_STOP = 0.1


class _LocalServer(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere, reuse only lets a server restart at once. On Windows, it would share the port
        # with whatever has it already.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()

    def handle_error(self, *_: object) -> None:
        """Say nothing: a browser that goes away is no news."""


@contextmanager
def listening_locally(handler: Callable[..., BaseHTTPRequestHandler], port: int) -> Iterator[int]:
    """Serve in a thread for the length of the block, and give the port: any, if that is taken."""
    try:
        server = _LocalServer((_LOOPBACK, port), handler)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        server = _LocalServer((_LOOPBACK, _ANY_FREE_PORT), handler)
    with server:
        threading.Thread(target=server.serve_forever, args=(_SECONDS_TO_STOP,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def is_for_this_computer(request: BaseHTTPRequestHandler) -> bool:
    """Say whether a request names this computer as its host.

    Another site can point a name of its own at this computer, but it can't use ours.
    """
    return request.headers.get("Host", "").partition(":")[0] in ("localhost", _LOOPBACK)
