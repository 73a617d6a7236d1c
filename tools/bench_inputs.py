"""The inputs that bench.py times. They are made up here, and are the same each time."""

import random
from itertools import accumulate
from pathlib import Path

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
_COMMON = "the of a to and is or in you on for with each if it as by can roll that their when"
_STARTS = "b br c ch d f g gr h l m n p r s st t th v w"
_MIDDLES = "a e i o u ea ou"
_ENDS = "d l n r s t ck nd ng"


def deck(path: Path, count: int) -> None:
    npcs = "".join(NPC.format(n=n, body=20 + n % 60) for n in range(count))
    path.write_text(f'game = "hundred-lite"\n{npcs}', "utf-8")


def book(folder: Path, chapters: int, words: int) -> None:
    """Like a rulebook: short sections and lists, with a fifth of its words in tables."""
    folder.mkdir(parents=True)
    writer = _Writer()
    lengths = [writer.dice.uniform(0.4, 1.6) for _ in range(chapters)]
    for number, length in enumerate(lengths, 1):
        text = writer.chapter(round(words * length / sum(lengths)))
        (folder / f"{number:02}.md").write_text(text, "utf-8")


class _Writer:
    def __init__(self) -> None:
        self.dice, self.written = random.Random(1), 0
        self.vocabulary = _COMMON.split() + [self._coined() for _ in range(5_000)]
        self.weights = list(accumulate(1 / (rank + 2) for rank in range(len(self.vocabulary))))

    def _coined(self) -> str:
        parts = [_STARTS, _MIDDLES] * self.dice.choice([1, 1, 2, 2, 3]) + [_ENDS]
        return "".join(self.dice.choice(part.split()) for part in parts)

    def words(self, least: int, most: int) -> str:
        self.written += (count := self.dice.randint(least, most))
        return " ".join(self.dice.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def paragraph(self) -> str:
        sentences = [f"{self.words(6, 22).capitalize()}." for _ in range(self.dice.randint(1, 5))]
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
            kinds = self.dice.choices([self.paragraph, self.bullets, self.table], [6, 1, 1.5], k=2)
            blocks += [kind() for kind in kinds]
        return "\n\n".join(blocks) + "\n"
