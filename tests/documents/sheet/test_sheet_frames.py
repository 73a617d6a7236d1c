from dataclasses import replace
from pathlib import Path

import pytest
from helpers import CASES, PROJECT

from sheetgen.character.character import Character
from sheetgen.character.stats import work_out
from sheetgen.documents.sheet.contents import frames_of
from sheetgen.documents.sheet.figure import figure
from sheetgen.documents.sheet.fitting import fits
from sheetgen.documents.sheet.frames import Slot
from sheetgen.documents.sheet.lists import Entry, Tiles
from sheetgen.documents.sheet.pools import pips
from sheetgen.documents.sheet.tables import Column, Table
from sheetgen.game.record import Ref
from sheetgen.load.character_files import read_character_file
from sheetgen.load.settings import Settings
from sheetgen.problems import Report
from sheetgen.render.context import Context


def stats(path):
    return read_character_file(path).sheets[0]


def frames(sheet, **settings):
    context = Context(home=Path(), settings=Settings(**settings), place=sheet.character.place)
    found = frames_of(context.about(sheet.game, [sheet.character]), sheet, Report())
    return {frame.keys[0]: frame for frame in found}


def test_a_short_track_is_numbered_and_what_is_spent_is_struck_out():
    track = pips(12, 9, width=10, longest=12)
    assert [count for _, count in track.rows] == [6, 6]
    assert [number for *_, number in track.numbers] == list(range(1, 10))
    assert len(track.spent) == 3 and min(track.spent)[0] > track.numbers[-1][0]


def test_a_long_track_comes_in_tens_and_is_as_tall_as_its_neighbour():
    track = pips(45, 45, width=15, longest=60)
    assert [count for _, count in track.rows] == [10, 10, 10, 10, 5]
    assert [number for *_, number in track.numbers] == [10, 20, 30, 40, 45]
    assert track.height == pips(60, 60, width=15, longest=60).height and not track.spent


@pytest.mark.parametrize(
    ("who", "pool", "count"),
    [("hunters/odalys", "mental_health", 18), ("hundred-lite/mara", "body", 80)],
)
def test_a_blank_sheet_has_a_track_that_is_long_enough(who, pool, count):
    game = stats(PROJECT / f"characters/{who}.toml").game
    blank = work_out(game, Character(name="", place=game.place))
    assert frames(blank)[pool].count == count
    assert frames(blank, fillable=True)[pool].count == frames(blank, paper="a5")[pool].count == 0


def test_pools_too_wide_for_one_row_each_go_across_the_page():
    sheet = stats(PROJECT / "characters/hundred-lite/felix.toml")
    fit = next(fits(Settings(paper="half-letter"), sheet, list(frames(sheet).values())))
    for [stack], key in zip((t.stacks for t in fit.tiers), ["body", "mind", "will"], strict=False):
        assert stack.frames[0].keys[0] == key and stack.frames[0].beside(stack.width)


def test_the_figure_faces_us_and_is_only_for_a_person():
    labels = {limb.label: limb for limb in figure({"right_arm": "R", "left_arm": "L", "head": "H"})}
    assert labels["R"].x < labels["H"].x < labels["L"].x and labels["H"].y < labels["R"].y
    assert [limb.label for limb in figure({"legs": "20"})].count("20") == 2
    assert figure({"head": "1", "tail": "2"}) == figure({"right": "1"}) == []


def test_hit_bands_lie_in_the_order_of_the_roll():
    armor = frames(stats(CASES / "legal/hunter.toml"))["armor"]
    head, *_, legs = armor.aims
    assert [band.rolls.text for band in head.bands] == ["1–10", "11–65", "66–80", "81–100"]
    assert [band.name for band in legs.bands] == ["Legs", "Head", "Chest", "Arms"]
    assert [aim.absorbs.text for aim in armor.aims] == ["3", "4", "3", "4"]
    shares = armor.shares(head, 40)
    assert sum(shares) == pytest.approx(100) and shares[0] < shares[2] < shares[3] < shares[1]


def test_a_reminder_stands_in_the_frame_that_it_explains():
    sheet = stats(CASES / "legal/dave.toml")
    first, second, third = sheet.game.reminders[:3]
    reminders = tuple(
        replace(reminder, beside=Ref(key))
        for reminder, key in [(first, "weapons"), (second, "mind"), (third, "skills")]
    )
    found = frames(replace(sheet, game=replace(sheet.game, reminders=reminders)))
    assert [hint.title for hint in found["weapons"].hints] == [first.title]
    assert [hint.title for hint in found["mind"].hints] == [second.title]
    assert [rule.title for rule in found["reminders"].rules] == [third.title]  # in three frames


def test_a_table_gives_every_heading_room_or_else_is_stacked():
    columns = [Column("Name", "a", ["x " * 60], 10), Column("Zuverlässigkeit", "b", ["1"], 3)]
    table = Table(keys=("a",), columns=columns)
    assert sum(table.widths(20)) == pytest.approx(20) and table.widths(20)[1] > 6
    assert not table.is_stacked(20) and table.is_stacked(10)


def test_one_long_word_widens_its_own_tile_and_costs_no_row():
    names = ["STR"] * 7 + ["Bewegungsweite"]
    tiles = Tiles(keys=("a",), entries=[Entry(Slot("", "", name), Slot("")) for name in names])
    [row] = tiles.rows(50)
    *usual, wide = (width for _, width in row)
    assert len(set(usual)) == 1 and wide > 9 and sum(usual) + wide == pytest.approx(50)
    assert [len(row) for row in tiles.rows(30)] == [4, 4]


def test_type_grows_only_where_there_is_room():
    def size(path, **settings):
        sheet = stats(PROJECT / "characters" / path)
        return next(fits(Settings(**settings), sheet, list(frames(sheet).values()))).size

    assert size("mayhem/roxy.toml") == 13
    assert size("hunters/odalys.toml", paper="letter") == 10
    assert size("mayhem/roxy.toml", large_print=True) == 17.5
