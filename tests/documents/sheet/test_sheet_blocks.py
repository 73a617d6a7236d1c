"""Measuring and fitting, which need no page to be laid out."""

from pathlib import Path

import pytest
from helpers import CASES, PROJECT

from sheetgen.character.character import Character
from sheetgen.character.stats import work_out
from sheetgen.describe.sheet.account import sheet_account
from sheetgen.describe.sheet.records import (
    RatingRow,
    RatingsFrame,
    SheetSlot,
    TableColumn,
    TableFrame,
    TableRow,
    TilesFrame,
)
from sheetgen.documents.sheet.blocks.block import Workshop
from sheetgen.documents.sheet.blocks.making import blocks_of
from sheetgen.documents.sheet.fitting import Fitter
from sheetgen.documents.sheet.fonts import sheet_fonts
from sheetgen.documents.sheet.tracks import WoundScale, pool_track, wound_track
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import read_game
from sheetgen.load.settings import Settings
from sheetgen.problems import Report
from sheetgen.render.context import Context


def stats_of(name):
    path = name if isinstance(name, Path) else PROJECT / f"characters/{name}.toml"
    return read_character_file(path).sheets[0]


def workshop(stats, **settings):
    context = Context(home=Path(), settings=Settings(**settings), place=stats.character.place)
    context = context.about(stats.game, [stats.character])
    return Workshop(context, stats, sheet_fonts(context, ["sheet.css"]), Report())


def best_fit(stats, **settings):
    return next(Fitter(sheet_account(stats), workshop(stats, **settings)).fits())


def blocks(stats, **settings):
    stacks = (stack for tier in best_fit(stats, **settings).tiers for stack in tier.stacks)
    return {block.names[0]: block for stack in stacks for block in stack.blocks}


def block_for(frame):
    [block] = blocks_of([frame], workshop(stats_of("hundred-lite/mara"), theme="plain"), 53)
    return block


def values(pips):
    return [pip.value for pip in pips]


def test_a_short_track_is_numbered_and_what_is_spent_is_struck_out():
    track = pool_track(range(1, 13), left=9, width=10)
    assert [run.length for run in track.runs] == [6, 6]
    assert values(track.numbered) == list(range(1, 10)) and values(track.crossed) == [10, 11, 12]


def test_a_long_track_comes_in_tens_and_is_as_tall_as_its_neighbour():
    track = pool_track(range(1, 46), left=45, width=15, longest=60)
    assert [run.length for run in track.runs] == [10, 10, 10, 10, 5]
    assert values(track.numbered) == [10, 20, 30, 40, 45]
    assert track.height == pool_track(range(1, 61), 60, 15).height and not track.crossed


def test_a_track_goes_on_below_zero():
    track = pool_track(range(-3, 7), left=-1, width=10)
    assert [run.length for run in (*track.below_zero, *track.runs)] == [4, 6]
    assert track.crossed[0].x == pytest.approx(track.crossed[-1].x)  # 0 ends its row, as 6 does
    assert values(track.numbered) == [-3, -2, -1] and values(track.crossed) == list(range(7))


def test_a_pool_that_can_rise_has_every_value_numbered_and_none_struck_out():
    track = pool_track(range(1, 100), left=70, width=28, can_rise=True, marks=[52])
    assert sorted(values([*track.numbered, *track.marked])) == list(range(1, 100))
    assert (values(track.ringed), values(track.marked), track.crossed) == ([70], [52], [])


def test_wounds_pass_zero_at_the_same_place_in_every_location():
    scale = WoundScale(above=8, below=8, width=22)
    chest, arm = wound_track(scale, 8, 8, wounds=0), wound_track(scale, 5, 5, wounds=7)
    assert chest.below_zero[0].x == arm.below_zero[0].x
    assert len([pip for pip in arm.crossed if pip.x > scale.zero]) == 2
    assert chest.below_zero[0].x + 7.5 * chest.pitch <= 22.001


@pytest.mark.parametrize(
    ("who", "pool", "length"),
    [("hunters/odalys", "mental_health", 18), ("hundred-lite/mara", "body", 80)],
)
def test_a_blank_sheet_has_a_track_that_is_long_enough(who, pool, length):
    game = stats_of(who).game
    blank = work_out(game, Character(name="", place=game.place))
    assert blocks(blank)[pool].length == length
    assert not blocks(blank, fillable=True)[pool].has_track
    assert not blocks(blank, paper="a5")[pool].has_track


def test_pools_too_wide_for_one_row_each_go_across_the_page():
    fit = best_fit(stats_of("hundred-lite/felix"), paper="half-letter")
    for tier, name in zip(fit.tiers, ["body", "mind", "will"], strict=False):
        [([block], width)] = tier.stacks
        assert block.names[0] == name and block.lists_beside(width - 1.55)


def test_hit_bands_are_as_wide_as_their_rolls_allow():
    armor = blocks(stats_of(CASES / "legal/hunter.toml"))["armor"]
    head, chest, arms, legs = armor.percentages(armor.aims[0], 40)
    assert head + chest + arms + legs == pytest.approx(100) and head < arms < legs < chest


def test_a_table_gives_every_heading_room_or_else_is_stacked():
    columns = (TableColumn("Name", letters=20), TableColumn("Zuverlässigkeit"))
    row = TableRow((SheetSlot(text="x " * 60), SheetSlot(text="1")))
    table = block_for(TableFrame(names=("a",), columns=columns, rows=(row,)))
    widths = table.widths(20)
    assert sum(widths) == pytest.approx(20) and widths[1] > table.fonts.label.width(columns[1].name)
    assert not table.is_stacked(20) and table.is_stacked(10)


def test_a_numbered_thing_takes_a_number_for_each_of_its_slots():
    rows = [TableRow((SheetSlot(text="Thing"),), slots=slots) for slots in (1, 2, 0)]
    frame = TableFrame(
        names=("a",), columns=(TableColumn("Name"),), rows=tuple(rows),
        empty_lines=1, takes_more=False, is_numbered=True,
    )  # fmt: skip
    assert [line.number for line in block_for(frame).lines] == ["1", "2–3", "", "4"]


def test_one_long_word_widens_its_own_tile_and_costs_no_row():
    rows = tuple(RatingRow(SheetSlot(text=name)) for name in ["STR"] * 7 + ["Bewegungsreichweite"])
    tiles = block_for(TilesFrame(names=("a",), rows=rows))
    [row] = tiles.rows(50)
    *usual, wide = (tile.width for tile in row)
    assert len(set(usual)) == 1 and wide > 9 and sum(usual) + wide == pytest.approx(50)
    assert [len(row) for row in tiles.rows(30)] == [4, 4]


def test_each_pages_part_of_a_list_runs_down_its_own_columns():
    rows = tuple(RatingRow(SheetSlot(text=str(number))) for number in range(150))
    ratings = block_for(RatingsFrame(names=("a",), rows=rows, heads=("Skill", "")))
    parts = ratings.parts(inner=30, room=20, page_height=40)
    columns = [column for part in parts for column in zip(*part, strict=True)]
    assert len(columns) > len(parts) > 2
    assert [row for column in columns for row in column if row] == list(rows)


@pytest.mark.parametrize("game", sorted(path.name for path in (PROJECT / "content").iterdir()))
def test_a_bundled_games_blank_sheet_keeps_its_rules_on_two_sides(game):
    game = read_game(PROJECT / "content" / game)
    fit = best_fit(work_out(game, Character(name="", place=game.place)))
    assert fit.pages <= 2 and not fit.savings.drops_creation and not fit.runs_over


def test_type_grows_only_where_there_is_room():
    assert best_fit(stats_of("mayhem/roxy")).size == 13
    assert best_fit(stats_of("hunters/odalys"), paper="letter").size == 10
    assert best_fit(stats_of("mayhem/roxy"), large_print=True).size == 17.5
