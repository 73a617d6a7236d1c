"""Getting Pyodide. A few bytes stand in for it, and its download is a server on this computer."""

import hashlib
import io
import shutil
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from helpers import write

from sheetgen.builder.web import runtime
from sheetgen.problems import Failure

FILES = {name: f"The text of {name}".encode() for name in runtime.CHECKSUMS}


def publish(files):
    """Put an archive where the download is."""
    with tarfile.open("releases/core.tar.bz2", "w:bz2") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))


@pytest.fixture(autouse=True)
def download(tmp_path, monkeypatch):
    Path("releases").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "releases")
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/core.tar.bz2"
        monkeypatch.setattr(runtime, "DOWNLOAD", address)
        monkeypatch.setattr(runtime, "CHECKSUMS", checksums)
        monkeypatch.setattr(shutil, "which", lambda _name: None)
        monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


def test_it_is_downloaded_once_and_again_if_the_cache_is_damaged():
    publish({**FILES, "../../elsewhere": b"not wanted"})
    assert runtime.runtime_files() == FILES
    assert {path.name for path in Path("cache").rglob("*") if path.is_file()} == set(FILES)
    Path("releases/core.tar.bz2").unlink()
    assert runtime.runtime_files() == FILES
    write(f"cache/pyodide-{runtime.VERSION}/pyodide.mjs", "changed")
    publish(FILES)
    assert runtime.runtime_files() == FILES


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: publish({**FILES, "pyodide.mjs": b"changed"}), "wrong checksum"),
        (lambda: publish({}), "lacks"),
        (lambda: write("releases/core.tar.bz2", "<html>Sign in</html>"), "damaged"),
        (lambda: None, "not found"),
    ],
)
def test_a_bad_download_is_refused_and_not_kept(spoil, cause):
    spoil()
    with pytest.raises(Failure, match=f"(?i){cause}.*--runtime DIR"):
        runtime.runtime_files()
    assert not Path("cache").exists()


def test_a_copy_that_is_named_is_checked_and_nothing_is_fetched():
    publish(FILES)
    for name, data in FILES.items():
        write(f"copy/{name}", data)
    assert runtime.runtime_files("copy") == FILES
    write("copy/python_stdlib.zip", "another version")
    with pytest.raises(Failure, match="no copy of Pyodide"):
        runtime.runtime_files("copy")
    assert not Path("cache").exists()
