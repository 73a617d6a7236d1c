"""Makes the blocks for an account's frames."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from sheetgen.describe.sheet.records import Frame, LadderFrame, PoolFrame
from sheetgen.documents.sheet.blocks.block import Block, Workshop
from sheetgen.documents.sheet.blocks.locations import HitBandsBlock, LocationsBlock
from sheetgen.documents.sheet.blocks.pools import BoxesBlock, PoolBlock, make_alike
from sheetgen.documents.sheet.blocks.ratings import DescribedBlock, RatingsBlock, ladder_blocks
from sheetgen.documents.sheet.blocks.small_print import RulesBlock, SecretsBlock
from sheetgen.documents.sheet.blocks.tables import TableBlock
from sheetgen.documents.sheet.blocks.tiles import PackagesBlock, TilesBlock
from sheetgen.documents.sheet.blocks.writing import FactsBlock, LinesBlock, NotesBlock

# By the frame's kind. Ladders and pools also need to know the width of the page.
_BLOCKS: dict[str, Callable[[Any, Workshop], Block]] = {
    "packages": PackagesBlock,
    "tiles": TilesBlock,
    "ratings": RatingsBlock,
    "described": DescribedBlock,
    "boxes": BoxesBlock,
    "table": TableBlock,
    "locations": LocationsBlock,
    "hit_bands": HitBandsBlock,
    "facts": FactsBlock,
    "lines": LinesBlock,
    "notes": NotesBlock,
    "rules": RulesBlock,
    "secrets": SecretsBlock,
}


def blocks_of(frames: Iterable[Frame], shop: Workshop, page_width: float) -> list[Block]:
    """Return the blocks for these frames, in the same order."""
    blocks: list[Block] = []
    pools_by_group = defaultdict(list)
    for frame in frames:
        if isinstance(frame, LadderFrame):
            blocks += ladder_blocks(frame, shop, page_width)
        elif isinstance(frame, PoolFrame):
            pool = PoolBlock(frame, shop, page_width)
            pools_by_group[frame.names[-1]].append(pool)
            blocks.append(pool)
        else:
            blocks.append(_BLOCKS[frame.kind](frame, shop))
    for pools in pools_by_group.values():
        make_alike(pools)
    return blocks
