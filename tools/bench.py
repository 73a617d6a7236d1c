"""Times whole runs of sheetgen and its peers. docs/speed.md has the method and the figures."""

import argparse
import compileall
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from fnmatch import fnmatch
from functools import cached_property, partial
from pathlib import Path

import bench_inputs
from bench_timing import Comparison, compare, floor, mkdocs, ours, pandoc, show, watching

WORDS = 47_000
THEMES = ("plain", "almanac", "dossier", "arcade")
RUNS_OF_A_BOOK = 2  # at most, since the peer takes a quarter of a minute
NINETY_CARDS = "cards 90.toml -o out/x.pdf"
# The folders of ready-made characters: the game of each, and how many it has.
PARTIES = {
    "one": ("hundred-lite", 1),
    "ten/characters": ("hundred-lite", 10),
    "thirty": ("hundred-lite", 30),
    "d100-one": ("open-d100", 1),
    "d100-ten": ("open-d100", 10),
    "horror-one": ("open-horror", 1),
    "horror-ten": ("open-horror", 10),
}
# Each is run once with a small input, and once with a large one.
SMALL_AND_LARGE = {
    "pack": ["pack small-evening -o out/x.pdf", "pack evening -o out/x.pdf"],
    "tents": ["tents one -o out/x.pdf", "tents thirty -o out/x.pdf"],
    "screen": ["screen one -o out/x.pdf", "screen thirty -o out/x.pdf"],
    "encounter": ["screen small-evening -o out/x.pdf", "screen evening -o out/x.pdf"],
    "png-sheet": ["sheet one --format png -o out", "sheet ten --format png -o out"],
    "png-cards": ["cards 9.toml --format png -o out", "cards 90.toml --format png -o out"],
    "epub": ["booklet short -o out/x.epub", "booklet book -o out/x.epub"],
    "print": ["booklet short --print -o out/x.pdf", "booklet book --print -o out/x.pdf"],
    "shop": [f"booklet {b} --print --shop drivethru -o out/x.pdf" for b in ("short", "book")],
    "fillable": ["sheet one --fillable -o out", "sheet ten --fillable -o out"],
    "random": [f"new open-d100 --random --count {count} --seed 1 -o out" for count in (1, 100)],
    "foes": [f"new open-d100 --npc --random --count {count} --seed 1 -o out" for count in (1, 100)],
    "odds": ["odds hundred-lite 50", "odds open-d100 10 30 50 70 90 --against 60"],
    "open-d100": ["sheet d100-one -o out", "sheet d100-ten -o out"],
    "open-horror": ["sheet horror-one -o out", "sheet horror-ten -o out"],
    "check-horror": ["check horror-one", "check horror-ten"],
    "catalogue": [f"cards --catalogue {game} -o out" for game in ("hunters", "open-d100")],
    **{
        f"theme-{t}": [f"sheet one --theme {t} -o out", f"cards 90.toml --theme {t} -o out"]
        for t in THEMES
    },
    # Last, since it changes its characters.
    "advance": [f"advance {party} --experience 3 --rest" for party in ("d100-one", "d100-ten")],
}

Row = Callable[[str], None]  # takes its own name, and prints its figures


def book_pdf(folder: str) -> str:
    return f"booklet {folder} --paper a4 -o out/book.pdf"


def apart(function: Callable[..., None], *arguments: object) -> None:
    """Call a function in another process. This one's peak of memory would count as each job's."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(function, *arguments).result()


def prepare() -> None:
    """Write every input into the working folder, and warm the system's caches."""
    compileall.compile_dir(Path(__file__).parent.parent / "sheetgen", quiet=1)  # as pip would
    for folder, (game, count) in PARTIES.items():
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
    apart(bench_inputs.reference_book, Path("reference"), 49, 73_000)
    bench_inputs.notes(Path("notes"), 1_000)
    shutil.copytree("book", "writing/content/book")
    Path("writing/sheetgen.toml").write_text('[booklet]\npaper = "a4"\n')
    ours("sheet one -o out")()


class Benchmark:
    """The rows, and the figures that several of them are compared with."""

    def __init__(self, runs: int) -> None:
        self.runs = runs

    def rows(self) -> dict[str, Row]:
        """Return every row by its name, in the order to run them."""
        return {
            "book": lambda name: show(name, self.book, "× pandoc"),
            "reference-book": self.reference_book,
            "watch-book": self.watch_book,
            "site": partial(self.site, "book"),
            "reference-site": partial(self.site, "reference"),
            "notes-site": partial(self.site, "notes"),
            "long-book": self.long_book,
            "map": self.map,
            "sheet": partial(self.in_floors, "sheet one -o out"),
            "ten-sheets": partial(self.in_floors, "sheet ten -o out"),
            "watch-sheet": self.watch_sheet,
            "cards": lambda name: show(name, self.cards, "floors"),
            "900-cards": self.many_cards,
            "check": partial(self.in_floors, "check ten/characters"),
            "no-op": self.no_op,
            "import-small": partial(self.importing, "one"),
            "import-large": partial(self.importing, "ten"),
            **{
                f"{name}-{size}": partial(self.once, line)
                for name, lines in SMALL_AND_LARGE.items()
                for size, line in zip(("small", "large"), lines, strict=True)
            },
        }

    @cached_property
    def seconds_in_a_floor(self) -> float:
        return statistics.median(floor().seconds for _ in range(self.runs))

    @cached_property
    def book(self) -> Comparison:
        return compare(ours(book_pdf("book")), pandoc("book"), min(self.runs, RUNS_OF_A_BOOK))

    @cached_property
    def cards(self) -> Comparison:
        return compare(ours(NINETY_CARDS), floor, self.runs)

    def in_floors(self, line: str, name: str) -> None:
        show(name, compare(ours(line), floor, self.runs), "floors")

    def once(self, line: str, name: str, base: float = 0, unit: str = "floors") -> None:
        """Time a command once, against so many seconds or else a floor."""
        timing = ours(line)()
        show(name, Comparison(timing, timing.seconds / (base or self.seconds_in_a_floor)), unit)

    def reference_book(self, name: str) -> None:
        def from_cold():
            empty_the_cache()
            return ours(book_pdf("reference"))()

        runs = min(self.runs, RUNS_OF_A_BOOK)
        show(name, compare(from_cold, pandoc("reference"), runs), "× pandoc")

    def site(self, folder: str, name: str) -> None:
        def from_cold():
            empty_the_cache()
            return ours(f"booklet {folder} --no-pdf -o out")()

        show(name, compare(from_cold, mkdocs(folder), self.runs), "× mkdocs")

    def long_book(self, name: str) -> None:
        self.once(book_pdf("tome"), name, self.book.timing.seconds, "× book")

    def map(self, name: str) -> None:
        apart(bench_inputs.atlas, Path("atlas"))
        self.once(book_pdf("atlas"), f"{name}, first")
        self.once(book_pdf("atlas"), f"{name}, again")

    def many_cards(self, name: str) -> None:
        self.once("cards 900.toml -o out", name, self.cards.timing.seconds, "× cards")

    def no_op(self, name: str) -> None:
        ours("build ten")()
        self.in_floors("build ten", name)

    def watch_book(self, name: str) -> None:
        chapter = Path("writing/content/book/03.md")
        with watching("writing") as saving:
            show(
                f"{name}, page", compare(saving(chapter, "index.html"), floor, self.runs), "floors"
            )
            timing = compare(saving(chapter, "rules.pdf"), None, self.runs).timing
        show(
            f"{name}, PDF", Comparison(timing, timing.seconds / self.book.timing.seconds), "× book"
        )

    def watch_sheet(self, name: str) -> None:
        person = min(Path("ten/characters").iterdir())
        with watching("ten") as saving:
            show(name, compare(saving(person, f"{person.stem}.pdf"), floor, self.runs), "floors")

    def importing(self, folder: str, name: str) -> None:
        ours(f"sheet {folder} --fillable -o forms-{folder}")()
        forms = " ".join(map(str, Path(f"forms-{folder}").glob("*.pdf")))
        self.once(f"import {forms} -o out", name)


def empty_the_cache() -> None:
    """Forget the pictures that have been scaled. The cache is the benchmark's own: see `main`."""
    shutil.rmtree("cache/sheetgen/pictures", ignore_errors=True)


def main() -> None:
    names = list(Benchmark(1).rows())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Rows: {' '.join(names)}")
    parser.add_argument("rows", nargs="*", default=["*"], help="names, or patterns such as 'png-*'")
    parser.add_argument("--runs", type=int, default=3, help="of each row that takes a median")
    options = parser.parse_args()
    for pattern in options.rows:
        if not any(fnmatch(name, pattern) for name in names):
            parser.error(f"no row is called {pattern}")
    start, has_failed = time.perf_counter(), False
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["XDG_CACHE_HOME"] = str(Path("cache").absolute())
        prepare()
        for name, row in Benchmark(options.runs).rows().items():
            try:
                if any(fnmatch(name, pattern) for pattern in options.rows):
                    row(name)
            except RuntimeError as error:
                has_failed = True
                print(f"{name:22}{error}", flush=True)
    print(f"All this took {time.perf_counter() - start:.0f} s.")
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
