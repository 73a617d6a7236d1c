import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import write

from sheetgen.disk import cache
from sheetgen.disk.output import write_all, write_new
from sheetgen.problems import Failure


def test_a_killed_runs_drafts_are_swept_and_a_running_ones_are_not():
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    write(f"out/.{ended.pid}-0.part", "half")
    others = {write(f"out/.{os.getppid()}-0.part", "half"), write("out/.mine.part", "mine")}
    write_all({Path("out/a.toml"): b"a"})
    assert set(Path("out").iterdir()) == {Path("out/a.toml"), *others}


def test_a_read_only_target_leaves_no_draft_as_on_windows(monkeypatch):
    def unless_read_only(action):
        def act(path, *more):
            if not path.stat().st_mode & 0o200:
                raise PermissionError(13, "Access is denied")
            return action(path, *more)

        return act

    target = write("out/a.pdf", "old")
    target.chmod(0o444)
    monkeypatch.setattr(Path, "replace", unless_read_only(Path.replace))
    monkeypatch.setattr(Path, "unlink", unless_read_only(Path.unlink))
    with pytest.raises(Failure, match="read-only"):
        write_all({target: b"new"})
    assert list(Path("out").iterdir()) == [target] and target.read_text() == "old"


def test_new_files_are_all_written_or_none():
    blocker = write("out/file", "")
    with pytest.raises(Failure, match="Part of its path is a file"):
        write_new({Path("out/a.toml"): b"a", Path("out/file/b.toml"): b"b"})
    assert list(Path("out").iterdir()) == [blocker]


def test_the_cache_drops_what_was_used_longest_ago(monkeypatch, own_cache):
    monkeypatch.setattr(cache, "_MOST_BYTES", 25)
    for age, name in enumerate("ab"):
        cache.cached("trial", name, lambda: bytes(10))
        os.utime(cache.cache_folder() / "trial" / name, (age, age))
    assert cache.cached("trial", "a", pytest.fail) == bytes(10)
    cache.cached("trial", "c", lambda: bytes(10))
    assert {path.name for path in (cache.cache_folder() / "trial").iterdir()} == {"a", "c"}
