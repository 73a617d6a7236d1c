import errno
from pathlib import Path

from helpers import run, write


def test_a_fork_that_fails_leaves_nothing_to_block_its_retry(monkeypatch):
    def fill_the_disk(path, data):
        if path.name == "game.toml":
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, data)

    write_bytes = Path.write_bytes
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert "The disk is full" in run("fork", "hack100", "ours", status=1).stderr
    assert not any(Path("content").iterdir())
    write("content/.ours.fork/ours/game.toml", "what a killed run left")
    run("fork", "hack100", "ours")
    assert [path.name for path in Path("content").iterdir()] == ["ours"]
    assert "exists already" in run("fork", "hack100", "Ours", status=1).stderr
