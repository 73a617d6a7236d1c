"""A character in a link, and links that are damaged, huge or hostile."""

import base64
import datetime
import tomllib
import zlib

import pytest
from helpers import PROJECT

from sheetgen.formats import links
from sheetgen.formats.links import Link, read_link, write_link
from sheetgen.problems import Failure

ADA = {"game": "hundred-lite", "name": "Ada <b>Quill</b> 李", "skills": {"sense": 40}}
ADDRESS = "https://example.org/rules/builder.html"


def holding(data):
    letters = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"{ADDRESS}#character=1{letters}z"


def refusal(text):
    with pytest.raises(Failure) as caught:
        read_link(text)
    return caught.value.problems[0].message


def test_a_link_gives_back_the_character_and_its_earlier_versions():
    link = Link(ADA, ({**ADA, "name": "Ada"},))
    assert read_link(ADDRESS + write_link(link)) == link


def test_a_link_survives_what_mail_does_to_it():
    text = ADDRESS + write_link(Link(ADA))
    assert read_link(f"<{text[:70]}\r\n {text[70:]}>.").keys == ADA


def test_a_date_becomes_its_text():
    keys = {"advances": [{"date": datetime.date(2026, 11, 14)}]}
    assert read_link(write_link(Link(keys))).keys == {"advances": [{"date": "2026-11-14"}]}


def test_a_veteran_who_was_sent_many_times_fits_in_a_chat_message():
    keys = tomllib.loads((PROJECT / "characters/open-d100/hadda.toml").read_text("utf-8"))
    earlier = tuple({**keys, "current": {"luck_points": number}} for number in range(20))
    text = ADDRESS + write_link(Link(keys, earlier))
    assert len(text) < 2_000
    kept = [version["current"]["luck_points"] for version in read_link(text).earlier]
    assert kept == [0, 15, 16, 17, 18, 19]


def test_the_base_is_the_version_that_the_file_is_nearest():
    handed_out, sent = ADA, {**ADA, "gear": ["Rope", "Lamp"]}
    link = Link({**sent, "player": "Jo"}, (handed_out, sent))
    assert link.base_for({**handed_out, "notes": "Added by the game master"}) == handed_out
    assert link.base_for({**sent, "notes": "Added by the game master"}) == sent
    assert Link(ADA).base_for(ADA) is None


def test_no_link_that_is_cut_short_or_has_a_wrong_letter_is_misread():
    text = write_link(Link(ADA))
    for end in range(len("#character="), len(text)):
        assert "damaged" in refusal(text[:end])
    for at in range(len("#character=1"), len(text) - 2):  # the last letter has bits to spare
        wrong = "A" if text[at] != "A" else "B"
        try:
            assert read_link(text[:at] + wrong + text[at + 1 :]).keys == ADA
        except Failure as failure:
            assert "damaged" in failure.problems[0].message


@pytest.mark.parametrize(
    "data",
    [
        b"{}",
        b"[]",
        b"[1]",
        b'[{"a": null}]',
        b'[{"a": NaN}]',
        b'[{"a": 1e999}]',
        b'[{"a": "\\ud800"}]',
        b'[{"a": ' + b"9" * 5_000 + b"}]",
        b'[{"a": ' + b"[" * 30 + b"]" * 30 + b"}]",
        b"[" * 100_000,
        b"\xff\xfe",
    ],
    ids=range(11),
)
def test_what_no_toml_file_could_hold_is_refused(data):
    assert "damaged" in refusal(holding(data))


def test_other_refusals_name_their_cause():
    assert "too large" in refusal(holding(b" " * 10_000_000))
    assert "too large" in refusal("#character=1" + "A" * 100_000 + "z")
    assert "newer sheetgen" in refusal("#character=2abcz")
    assert "holds no character" in refusal(ADDRESS)
    with pytest.raises(Failure, match="Send its file"):
        write_link(Link({"notes": "x" * links.MOST_BYTES}))


def test_a_link_is_told_from_a_file():
    assert links.is_link(ADDRESS) and links.is_link("builder.html#character=1")
    assert not links.is_link("characters/ada#1.toml")
