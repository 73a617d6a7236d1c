"""The inputs that bench.py times. They are made up here, and are the same each time."""

import random
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw

NPC = """
[[npc]]
name = "Alley Stalker {n}"
description = "Walks almost like a person. Runs on all fours."
attributes = {{ body = {body}, mind = 20, will = 35 }}
strengths = ["Athletics", "Subterfuge"]
weaknesses = ["Social", "bright light"]
resistance = {{ body = 5 }}
attacks = [{{ name = "Claws", damage = "2d10", harms = "body", resist_with = "Athletics" }}]
notes = "Wants to get back to nest {n} unseen."
"""
_COMMON_WORDS = "the of a to and is or in you on for with each if it as by can roll that their when"
# The sounds that the other words are coined from.
_STARTS = "b br c ch d f g gr h l m n p r s st t th v w"
_MIDDLES = "a e i o u ea ou"
_ENDS = "d l n r s t ck nd ng"
_COINED_WORDS = 5_000
_PAINTING_SIZE = (3_000, 2_000)
_MAP_SIDE = 10_000


def deck(path: Path, count: int) -> None:
    """Write a deck of NPCs for Hundred Lite."""
    npcs = "".join(NPC.format(n=n, body=20 + n % 60) for n in range(count))
    path.write_text(f'game = "hundred-lite"\n{npcs}', "utf-8")


def book(folder: Path, chapters: int, words: int) -> None:
    """Write a rulebook: short sections and lists, with a fifth of its words in tables."""
    _write_chapters(folder, _Writer(), chapters, words)


def reference_book(folder: Path, chapters: int, words: int) -> None:
    """Write a game's reference: many short files, with tables, links and six large paintings."""
    writer = _Writer(pages=[f"{number:02}.md" for number in range(1, chapters + 1)], tables=2.5)
    for number, path in enumerate(_write_chapters(folder, writer, chapters, words)[::8][:6]):
        _painting(writer.dice).save(folder / f"art-{number}.jpg", quality=90)
        with path.open("a", encoding="utf-8") as chapter:
            chapter.write(f"\n![{writer.words(2, 4)}](art-{number}.jpg)\n")


def notes(folder: Path, count: int) -> None:
    """Write a campaign's wiki: short notes in twenty folders, each with links to several others."""
    names = [f"topic-{number % 20}/note-{number}.md" for number in range(count)]
    writer = _Writer(pages=[f"../{name}" for name in names], tables=0.3)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(writer.chapter(100), "utf-8")


def atlas(folder: Path) -> None:
    """Write a short book around a map of 100 million pixels."""
    folder.mkdir()
    dice, chart = random.Random(1), Image.new("RGB", (_MAP_SIDE, _MAP_SIDE), "antiquewhite")
    pen = ImageDraw.Draw(chart)
    for _ in range(400):
        pen.line([dice.randrange(_MAP_SIDE) for _ in range(6)], "saddlebrown", 12)
    chart.save(folder / "map.png", compress_level=1)
    (folder / "atlas.md").write_text("# The marches\n\n![The roads](map.png)\n", "utf-8")


def _write_chapters(folder: Path, writer: "_Writer", chapters: int, words: int) -> list[Path]:
    """Write chapters of uneven lengths that come to so many words, and return their paths."""
    folder.mkdir(parents=True)
    lengths = [writer.dice.uniform(0.4, 1.6) for _ in range(chapters)]
    paths = [folder / f"{number:02}.md" for number in range(1, chapters + 1)]
    for path, length in zip(paths, lengths, strict=True):
        path.write_text(writer.chapter(round(words * length / sum(lengths))), "utf-8")
    return paths


def _painting(dice: random.Random) -> Image.Image:
    """Make a picture of soft blots, which packs about as badly as a real painting does."""
    blots = Image.frombytes("RGB", (300, 200), dice.randbytes(300 * 200 * 3))
    return blots.resize(_PAINTING_SIZE, Image.Resampling.BICUBIC)


class _Writer:
    """Writes Markdown in coined words, of which a few are common and most are rare.

    Paragraphs link to `pages`, if there are any. `tables` is their weight beside a paragraph's 6.
    """

    def __init__(self, pages: list[str] | None = None, tables: float = 1.5) -> None:
        self.pages, self.tables = pages, tables
        self.dice, self.written = random.Random(1), 0
        self.vocabulary = _COMMON_WORDS.split() + [self._coined() for _ in range(_COINED_WORDS)]
        self.weights = list(accumulate(1 / (rank + 2) for rank in range(len(self.vocabulary))))

    def _coined(self) -> str:
        parts = [_STARTS, _MIDDLES] * self.dice.choice([1, 1, 2, 2, 3]) + [_ENDS]
        return "".join(self.dice.choice(part.split()) for part in parts)

    def words(self, least: int, most: int) -> str:
        count = self.dice.randint(least, most)
        self.written += count
        return " ".join(self.dice.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def paragraph(self) -> str:
        sentences = [f"{self.words(6, 22).capitalize()}." for _ in range(self.dice.randint(1, 5))]
        if self.pages:
            sentences.append(f"See [{self.words(1, 3)}]({self.dice.choice(self.pages)}).")
        mark = self.dice.choice(["", "", "*", "**"])
        return f"{mark}{self.words(1, 3).capitalize()}{mark}: {' '.join(sentences)}"

    def bullets(self) -> str:
        return "\n".join(f"- {self.words(4, 16)}" for _ in range(self.dice.randint(3, 6)))

    def table(self) -> str:
        figures, longest = self.dice.randint(0, 4), self.dice.choice([3, 3, 14])
        rows = [[self.words(1, 1).title() for _ in range(figures + 2)], ["---"] * (figures + 2)]
        for _ in range(self.dice.randint(4, 14)):
            numbers = [str(self.dice.randint(1, 120)) for _ in range(figures)]
            rows.append([self.words(1, 2).title(), *numbers, self.words(1, longest)])
            self.written += figures
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def chapter(self, words: int) -> str:
        end, blocks = self.written + words, [f"# {self.words(2, 3).title()}"]
        while self.written < end:
            level = self.dice.choice([2, 3, 3]) if blocks[1:] else 2
            blocks += [f"{'#' * level} {self.words(2, 4).title()}", self.paragraph()]
            kinds = [self.paragraph, self.bullets, self.table]
            blocks += [kind() for kind in self.dice.choices(kinds, [6, 1, self.tables], k=2)]
        return "\n\n".join(blocks) + "\n"
