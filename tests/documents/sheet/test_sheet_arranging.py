import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.documents.sheet.arranging import TextArea, arrange
from sheetgen.documents.sheet.blocks.block import GAP, Block, Growth
from sheetgen.game.layout import Arrangement


class Plain(Block):
    """A block of a set height, which needs no fonts."""

    def __init__(self, names, tall=5, least=11, want=15, **flags):
        self.names, self.tall, self.narrowest_body, self.best_width = names, tall, least, want
        vars(self).update(flags)

    @property
    def narrowest(self):
        return self.narrowest_body

    def height(self, width):
        return self.tall + 1


def blocks(*names, **sizes):
    return [Plain(tuple(name.split("/")), **sizes) for name in names]


def tiers_of(items, frames, width):
    return arrange(layout(items), frames, TextArea(width, 75)).tiers


def layout(items):
    return Arrangement(layout(item) if isinstance(item, list) else item for item in items)


def shape(items, frames, width=53):
    """Rows, with | between stacks and + within one."""
    return [
        "!" * tier.starts_page
        + " | ".join("+".join(frame.names[0] for frame in stack.blocks) for stack in tier.stacks)
        for tier in tiers_of(items, frames, width)
    ]


def test_rows_stacks_and_pages_and_then_the_rest():
    frames = blocks("a", "b", "c", "d", "e", "f", "g", want=30)
    wanted = [["c", ["b", "a"]], "e", "page", ["d", "unknown"]]
    assert shape(wanted, frames) == ["c | b+a", "e", "!d", "f", "g"]


def test_a_page_break_at_either_end_makes_no_empty_page():
    assert shape(["page", "a", "page", "page"], blocks("a")) == ["a"]


def test_a_page_break_is_dropped_once_the_page_has_run_over():
    assert shape(["a", "b", "page", "c"], blocks("a", "b", "c", tall=50)) == ["a", "b", "c"]


def test_a_name_for_several_frames_is_a_row_alone_and_a_stack_in_a_row():
    frames = blocks("a", "hp/derived", "mp/derived", "luck/derived")
    assert shape(["derived", ["a"]], frames) == ["hp | mp | luck", "a"]
    assert shape([["a", "derived"], "mp"], frames) == ["a | hp+luck", "mp"]


def test_by_default_small_frames_stand_beside_the_long_list():
    frames = [
        *blocks("stats", want=50),
        *blocks("hp", "mp", "luck", "fate", "more", is_small=True),
        *blocks("skills", is_long=True, want=30, tall=20),
        *blocks("gear/writing", "notes/writing"),
    ]
    assert shape([], frames) == ["stats", "more", "skills | hp+mp+luck+fate", "gear | notes"]
    assert shape(["more", "stats"], frames)[:2] == ["stats", "fate"]  # a bare order


def test_room_beside_the_long_list_goes_to_a_frame_to_write_in():
    frames = [*blocks("skills", is_long=True, tall=20), *blocks("hp", is_small=True)]
    frames += blocks("gear/writing", "notes/writing", growth=Growth.IS_FOR_WRITING)
    assert shape([], frames) == ["skills | hp+gear", "notes"]


def test_a_row_that_is_too_wide_comes_apart_evenly():
    frames = blocks("a", "b", "c", "d", least=11)
    assert shape([["a", "b", "c", "d"]], frames, 37) == ["a | b", "c | d"]


def test_a_frame_that_is_taller_than_a_page_takes_the_whole_width():
    frames = [*blocks("a", "b"), *blocks("long", tall=200)]
    assert shape([[["a", "b"], "long"]], frames) == ["a | b", "long"]


def test_a_short_row_moves_whole_to_the_next_page_and_a_tall_one_flows_on():
    frames = [*blocks("a", tall=60), *blocks("b", tall=20), *blocks("c", tall=70)]
    tiers, used, runs_over = arrange(layout(["a", ["b"], "c"]), frames, TextArea(53, 75))
    assert [tier.is_whole for tier in tiers] == [True, True, False]
    assert runs_over and used == pytest.approx([61.8, 75, 18.6])


def test_gaps_that_nearly_line_up_do():
    frames = [*blocks("a", "b", "c", "e"), *blocks("d", want=17), *blocks("f", want=40)]
    first, near, far = tiers_of([["a", "b"], ["c", "d"], ["e", "f"]], frames, 53)
    assert first.stacks[0].width == near.stacks[0].width != far.stacks[0].width


NAMES = st.sampled_from([*"abcdef", "page"])


@given(
    st.lists(
        st.recursive(NAMES, lambda inner: st.lists(inner, max_size=4), max_leaves=8), max_size=4
    ),
    st.lists(
        st.tuples(st.floats(5, 60), st.floats(5, 90), st.floats(1, 120)), min_size=6, max_size=6
    ),
    st.floats(20, 60),
)
def test_every_frame_is_placed_once_and_each_row_is_full(items, sizes, width):
    frames = [
        Plain((key,), least=least, want=want, tall=tall, is_long=tall > 40, is_small=tall < 20)
        for key, (least, want, tall) in zip("abcdef", sizes, strict=True)
    ]
    tiers = tiers_of(items, frames, width)
    placed = [frame.names[0] for tier in tiers for stack in tier.stacks for frame in stack.blocks]
    assert sorted(placed) == list("abcdef")
    for tier in tiers:
        assert sum(stack.width + GAP for stack in tier.stacks) - GAP == pytest.approx(width)
        for stack in tier.stacks if len(tier.stacks) > 1 else ():
            assert all(stack.width > frame.narrowest - 0.01 for frame in stack.blocks)
