"""Times whole processes, for the benchmark: sheetgen, its peers, and the floor."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

SHEETGEN = [sys.executable, "-m", "sheetgen"]
FLOOR = [sys.executable, "-c", "import weasyprint; weasyprint.HTML(string='x').write_pdf()"]
# Without pruning, each page of a large site would list all the others, and take far longer.
_MATERIAL = "{name: material, features: [navigation.prune]}"
_SECONDS_TO_TIDY = 0.3  # for `build --watch`, after it has printed


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0  # of the largest process


class Comparison(NamedTuple):
    timing: Timing
    ratio: float | None  # to the other job's time; None if there is no other


Timed = Callable[[], Timing]


def run(command: list[str]) -> Timing:
    """Time a command that may write to out/, which is emptied first."""
    shutil.rmtree("out", ignore_errors=True)
    with tempfile.TemporaryFile() as said:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            said.seek(0)
            raise RuntimeError(f"{shlex.join(command)} failed: {said.read()[-400:].decode()}")
    return Timing(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def floor() -> Timing:
    """Time the least that any WeasyPrint program takes."""
    return run(FLOOR)


def ours(line: str) -> Timed:
    """Return a way to time a sheetgen command."""
    return partial(run, [*SHEETGEN, *line.split()])


def compare(job: Timed, other: Timed | None, runs: int) -> Comparison:
    """Take a job's median time, and divide it by that of another, whose runs come in between."""
    own, others = [], []
    for _ in range(runs):
        if other:
            others.append(other().seconds)
        own.append(job())
    seconds = statistics.median(timing.seconds for timing in own)
    timing = Timing(seconds, max(timing.megabytes for timing in own))
    return Comparison(timing, seconds / statistics.median(others) if others else None)


def show(name: str, comparison: Comparison, unit: str) -> None:
    """Print one row."""
    (seconds, megabytes), ratio = comparison
    memory = f"{megabytes:5.0f} MB" if megabytes else ""
    compared = f"       no {unit.removeprefix('× ')}" if ratio is None else f"{ratio:6.2f} {unit}"
    print(f"{name:22}{seconds:7.2f} s {memory:8} {compared}", flush=True)


def pandoc(folder: str) -> Timed | None:
    """Return a way to time pandoc on a book, with sheetgen's own WeasyPrint, if it is installed."""
    if not shutil.which("pandoc"):
        return None
    engine = Path("weasyprint").absolute()
    engine.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m weasyprint "$@"\n')
    engine.chmod(0o755)
    options = ["-f", "gfm", "--toc", "-M", "title=Book", f"--pdf-engine={engine}", "-o", "peer.pdf"]
    chapters = sorted(map(str, Path(folder).glob("*.md")))
    return partial(run, ["pandoc", *chapters, f"--resource-path={folder}", *options])


def mkdocs(folder: str) -> Timed | None:
    """Return a way to time MkDocs Material on a book, if it is installed."""
    if not shutil.which("mkdocs"):
        return None
    settings = f"site_name: Book\ndocs_dir: {folder}\ntheme: {_MATERIAL}\n"
    Path("mkdocs.yml").write_text(settings)
    return partial(run, ["mkdocs", "build", "-q", "-d", "out"])


@contextmanager
def watching(folder: str) -> Iterator[Callable[[Path, str], Timed]]:
    """Run `build --watch`, and give a way to time a file's save until an output is named."""
    command = [*SHEETGEN, "build", folder, "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as watcher:

        def wait_for(words: str) -> None:
            if not any(words in line or ": error:" in line for line in watcher.stdout or ()):
                raise RuntimeError("build --watch ended")

        def save(file: Path, output: str) -> Timing:
            text = file.read_text("utf-8")
            old, new = ('name = "', 'name = "x') if file.suffix == ".toml" else (". ", ". New. ")
            start = time.perf_counter()
            file.write_text(text.replace(old, new, 1), "utf-8")
            wait_for(output)
            seconds = time.perf_counter() - start
            wait_for("Printed")
            time.sleep(_SECONDS_TO_TIDY)
            return Timing(seconds)

        try:
            wait_for("Watching")
            yield lambda file, output: partial(save, file, output)
        finally:
            watcher.terminate()  # a job in the background ignores Ctrl+C
