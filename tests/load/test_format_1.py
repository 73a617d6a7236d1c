"""Files as 0.1.0 read them, beside the JSON that it showed for them."""

import json

import pytest
from helpers import CASES, as_json, problems

CAMPAIGN = CASES / "format-1"
SHOWN = json.loads((CAMPAIGN / "shown.json").read_text("utf-8"))


def test_its_games_and_settings_are_read():
    assert problems(CAMPAIGN) == []


@pytest.mark.parametrize("name", SHOWN)
def test_every_number_is_the_same(name):
    before, now = SHOWN[name], as_json("show", CAMPAIGN / name)
    pairs = zip(before, now, strict=True) if isinstance(before, list) else [(before, now)]
    for old, new in pairs:
        del old["working"]
        assert old == {key: new[key] for key in old}
