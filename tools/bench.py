"""Times whole runs of sheetgen and its peers. docs/speed.md has the method and the figures."""

import argparse
import compileall
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from fnmatch import fnmatch
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import bench_inputs

SHEETGEN = [sys.executable, "-m", "sheetgen"]
FLOOR = [sys.executable, "-c", "import weasyprint; weasyprint.HTML(string='x').write_pdf()"]
WORDS = 47_000
BOOK_PDF = "booklet book --paper a4 -o out/book.pdf"
THEMES = ("plain", "almanac", "dossier", "arcade")


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0  # of the largest process


Timed = Callable[[], Timing]


def run(command: list[str]) -> Timing:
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


def ours(line: str) -> Timed:
    return partial(run, [*SHEETGEN, *line.split()])


def beside(job: Timed, other: Timed | None, runs: int) -> tuple[Timing, float]:
    """The job's median, and that over the median of the other, whose runs come in between."""
    pairs = [(other() if other else Timing(float("nan")), job()) for _ in range(runs)]
    theirs, own = ([timing.seconds for timing in side] for side in zip(*pairs, strict=True))
    timing = Timing(statistics.median(own), max(timing.megabytes for _, timing in pairs))
    return timing, timing.seconds / statistics.median(theirs)


def show(name: str, timing: Timing, ratio: float, unit: str) -> None:
    memory = f"{timing.megabytes:5.0f} MB" if timing.megabytes else ""
    compared = f"{ratio:6.2f} {unit}" if ratio == ratio else f"       no {unit.removeprefix('× ')}"
    print(f"{name:22}{timing.seconds:7.2f} s {memory:8} {compared}", flush=True)


def pandoc() -> Timed | None:
    if not shutil.which("pandoc"):
        return None
    engine = Path("weasyprint").absolute()  # the very one that sheetgen uses
    engine.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m weasyprint "$@"\n')
    engine.chmod(0o755)
    options = ["-f", "gfm", "--toc", "-M", "title=Book", f"--pdf-engine={engine}", "-o", "peer.pdf"]
    return partial(run, ["pandoc", *sorted(map(str, Path("book").iterdir())), *options])


def mkdocs() -> Timed | None:
    Path("mkdocs.yml").write_text("site_name: Book\ndocs_dir: book\ntheme: {name: material}\n")
    return partial(run, ["mkdocs", "build", "-q", "-d", "out"]) if shutil.which("mkdocs") else None


@contextmanager
def watching(folder: str) -> Iterator[Callable[[Path, str], Timed]]:
    """Gives a way to time a save, until `build` names an output that ends so."""
    command = [*SHEETGEN, "build", folder, "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as watcher:

        def until(words: str) -> None:
            if not any(words in line or ": error:" in line for line in watcher.stdout or ()):
                raise RuntimeError("build --watch ended")

        def save(file: Path, output: str) -> Timing:
            text = file.read_text("utf-8")
            old, new = ('name = "', 'name = "x') if file.suffix == ".toml" else (". ", ". New. ")
            start = time.perf_counter()
            file.write_text(text.replace(old, new, 1), "utf-8")
            until(output)
            seconds = time.perf_counter() - start
            until("Printed")
            time.sleep(0.3)  # it tidies up
            return Timing(seconds)

        try:
            until("Watching")
            yield lambda file, output: partial(save, file, output)
        finally:
            watcher.send_signal(2)


def prepare() -> None:
    compileall.compile_dir(Path(__file__).parent.parent / "sheetgen", quiet=1)  # as pip would
    for game, folder, count in [
        ("hundred-lite", "ten/characters", 10), ("hundred-lite", "one", 1),
        ("hundred-lite", "thirty", 30), ("open-d100", "d100-one", 1), ("open-d100", "d100-ten", 10),
    ]:  # fmt: skip
        ours(f"new {game} --random --count {count} --seed 1 -o {folder}")()
    for count in (9, 90, 900):
        bench_inputs.deck(Path(f"{count}.toml"), count)
    shutil.copytree("one", "small-evening")
    shutil.copy("9.toml", "small-evening")
    shutil.copytree("ten/characters", "evening")
    shutil.copy("90.toml", "evening")
    bench_inputs.book(Path("short"), 2, 2_000)
    bench_inputs.book(Path("book"), 7, WORDS)
    bench_inputs.book(Path("tome"), 70, 10 * WORDS)
    shutil.copytree("book", "writing/content/book")
    Path("writing/sheetgen.toml").write_text('[booklet]\npaper = "a4"\n')
    ours("sheet one -o out")()  # to warm the caches


# Each is run once with a small input, and once with a large one.
WIDE = {
    "pack": ["pack small-evening -o out/x.pdf", "pack evening -o out/x.pdf"],
    "tents": ["tents one -o out/x.pdf", "tents thirty -o out/x.pdf"],
    "screen": ["screen one -o out/x.pdf", "screen thirty -o out/x.pdf"],
    "png-sheet": ["sheet one --format png -o out", "sheet ten --format png -o out"],
    "png-cards": ["cards 9.toml --format png -o out", "cards 90.toml --format png -o out"],
    "epub": ["booklet short -o out/x.epub", "booklet book -o out/x.epub"],
    "print": ["booklet short --print -o out/x.pdf", "booklet book --print -o out/x.pdf"],
    "fillable": ["sheet one --fillable -o out", "sheet ten --fillable -o out"],
    "random": [f"new open-d100 --random --count {count} --seed 1 -o out" for count in (1, 100)],
    "odds": ["odds hundred-lite 50", "odds open-d100 10 30 50 70 90 --against 60"],
    "open-d100": ["sheet d100-one -o out", "sheet d100-ten -o out"],
    **{
        f"theme-{t}": [f"sheet one --theme {t} -o out", f"cards 90.toml --theme {t} -o out"]
        for t in THEMES
    },
}


def rows(runs: int) -> dict[str, Callable[[str], None]]:
    floor = partial(run, FLOOR)
    usual_floor = cache(lambda: statistics.median(floor().seconds for _ in range(runs)))
    cold = cache(lambda: beside(ours(BOOK_PDF), pandoc(), min(runs, 2)))
    ninety = cache(lambda: beside(ours("cards 90.toml -o out/x.pdf"), floor, runs))

    def in_floors(line: str, name: str) -> None:
        show(name, *beside(ours(line), floor, runs), "floors")

    def once(line: str, name: str, base: Callable[[], float] = usual_floor, unit="floors") -> None:
        show(name, timing := ours(line)(), timing.seconds / base(), unit)

    def no_op(name: str) -> None:
        ours("build ten")()
        in_floors("build ten", name)

    def watch_book(name: str) -> None:
        with watching("writing") as saving:
            chapter = Path("writing/content/book/03.md")
            show(f"{name}, page", *beside(saving(chapter, "index.html"), floor, runs), "floors")
            timing, _ = beside(saving(chapter, "rules.pdf"), None, runs)
        show(f"{name}, PDF", timing, timing.seconds / cold()[0].seconds, "× book")

    def watch_sheet(name: str) -> None:
        with watching("ten") as saving:
            person = min(Path("ten/characters").iterdir())
            show(name, *beside(saving(person, f"{person.stem}.pdf"), floor, runs), "floors")

    def importing(folder: str, name: str) -> None:
        ours(f"sheet {folder} --fillable -o forms-{folder}")()
        once(f"import {' '.join(map(str, Path(f'forms-{folder}').glob('*.pdf')))} -o out", name)

    site = ours("booklet book --no-pdf -o out")
    return {
        "book": lambda name: show(name, *cold(), "× pandoc"),
        "watch-book": watch_book,
        "site": lambda name: show(name, *beside(site, mkdocs(), runs), "× mkdocs"),
        "sheet": partial(in_floors, "sheet one -o out"),
        "ten-sheets": partial(in_floors, "sheet ten -o out"),
        "cards": lambda name: show(name, *ninety(), "floors"),
        "check": partial(in_floors, "check ten/characters"),
        "no-op": no_op,
        "watch-sheet": watch_sheet,
        "900-cards": lambda name: once(
            "cards 900.toml -o out", name, lambda: ninety()[0].seconds, "× cards"
        ),
        "long-book": lambda name: once(
            BOOK_PDF.replace(" book ", " tome "), name, lambda: cold()[0].seconds, "× book"
        ),
        "import-small": partial(importing, "one"),
        "import-large": partial(importing, "ten"),
        **{
            f"{name}-{size}": partial(once, line)
            for name, lines in WIDE.items()
            for size, line in zip(("small", "large"), lines, strict=True)
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Rows: {' '.join(rows(1))}")
    parser.add_argument("rows", nargs="*", default=["*"], help="names, or patterns such as 'png-*'")
    parser.add_argument("--runs", type=int, default=3, help="of each row that takes a median")
    options, start, failed = parser.parse_args(), time.perf_counter(), False
    every = rows(options.runs)
    if unknown := [p for p in options.rows if not any(fnmatch(name, p) for name in every)]:
        parser.error(f"no row is called {unknown[0]}")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        prepare()
        for name in (n for n in every if any(fnmatch(n, pattern) for pattern in options.rows)):
            try:
                every[name](name)
            except RuntimeError as error:
                failed = True
                print(f"{name:22}{error}", flush=True)
    print(f"All this took {time.perf_counter() - start:.0f} s.")
    sys.exit(failed)


if __name__ == "__main__":
    main()
