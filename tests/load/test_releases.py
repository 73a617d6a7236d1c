"""Files as each release read them, beside the numbers that it showed for them."""

import json
import shutil

import pytest
from helpers import CASES, as_json, problems

FIRST, SECOND = CASES / "format-1", CASES / "release-0.2"


def shown_by(release):
    return json.loads((release / "shown.json").read_text("utf-8"))


def spending(shown):
    return [(budget["points"], budget["spent"]) for budget in shown["budgets"]]


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_its_games_and_settings_are_read(release):
    assert problems(release) == []


@pytest.mark.parametrize("name", shown_by(FIRST))
def test_every_number_of_0_1_is_the_same(name):
    before, now = shown_by(FIRST)[name], as_json("show", FIRST / name)
    pairs = zip(before, now, strict=True) if isinstance(before, list) else [(before, now)]
    for old, new in pairs:
        del old["working"]
        assert old == {key: new[key] for key in old}


@pytest.mark.parametrize("games", ["its own", "today's"])
def test_every_number_of_0_2_is_the_same(games):
    campaign = shutil.copytree(SECOND, "campaign")
    if games == "today's":
        shutil.rmtree(f"{campaign}/content")
    for name, before in shown_by(SECOND).items():
        now = as_json("show", f"{campaign}/{name}")
        for old, new in zip(before, now if isinstance(now, list) else [now], strict=True):
            new["targets"] = {target["label"]: target["target"] for target in new["targets"]}
            for key in ("values", "pools", "packages", "targets"):  # a game may have gained some
                assert old[key].items() <= new[key].items(), (name, key)
            for old_member, new_member in zip(old["members"], new["members"], strict=True):
                assert old_member.items() <= new_member.items()
            assert spending(old) == spending(new)
