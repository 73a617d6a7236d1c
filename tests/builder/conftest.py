"""Ways to use the builder as its page does, without a browser."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from helpers import PROJECT, game

from sheetgen.builder.engine.answering import answer
from sheetgen.builder.engine.desk import Host


def widgets_in(value):
    """Yield every widget within a view or a part of one."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from widgets_in(inner)


class Player:
    """Presses what is on the screen, by the names that a screen reader would give."""

    def __init__(self, ask):
        self.ask, self.work, self.screen = ask, None, ""
        self.send(None)

    def send(self, change):
        question = {"work": self.work, "screen": self.screen, "change": change}
        self.answer = json.loads(json.dumps(self.ask(json.loads(json.dumps(question)))))
        self.work, self.view = self.answer.get("work"), self.answer["view"]
        self.screen = self.view.get("screen", "")
        return " ".join(self.answer.get("refusal", ()))

    def all(self, kind, within=None):
        return [each for each in widgets_in(within or self.view) if each.get("kind") == kind]

    def find(self, kind, label, within=None):
        named = {}
        for each in self.all(kind, within):
            named.setdefault(each.get("spoken") or each.get("label") or each.get("name"), each)
        assert label in named, list(named)
        return named[label]

    def go(self, step):
        steps = {each["name"]: each["id"] for each in self.view.get("steps", ())}
        self.screen = steps.get(step, step)
        self.send(None)

    def press(self, label, within=None):
        """Press a button, and return any refusal."""
        button = self.find("button", label, within)
        return button.get("off") or self.send(button["change"])

    def type(self, label, text, within=None):
        """Type into a spinner or an input, and return any refusal."""
        is_spinner = label in [each["label"] for each in self.all("spinner", within)]
        control = self.find("spinner" if is_spinner else "input", label, within)
        return self.send({**control["typed" if is_spinner else "change"], "value": str(text)})

    def submit(self, label, within=None, **values):
        return self.send({**self.find("button", label, within)["change"], "values": values})

    def number(self, label, within=None):
        return self.find("spinner", label, within).get("value")

    @property
    def keys(self):
        return self.work["keys"]

    @property
    def meters(self):
        return {meter["name"]: meter["text"] for meter in self.view.get("meters", ())}

    @property
    def link(self):
        self.send({"do": "send"})
        return self.all("share", self.answer["dialog"])[0]["fragment"]


@pytest.fixture
def player_of():
    """Give a way to start a player, on a game's published builder or with any way of asking."""

    def start(subject, seed=1):
        if callable(subject):
            return Player(subject)
        host = Host(game(subject) if isinstance(subject, str) else subject, random=Random(seed))
        return Player(lambda question: answer(host, question))

    return start


@pytest.fixture
def campaign():
    """Copy the example characters of two games into the test's folder."""
    for key in ("hundred-lite", "open-d100"):
        shutil.copytree(PROJECT / "characters" / key, Path("characters", key))
    return Path.cwd()
