"""NPC cards. Each is typeset as a little page, so a full one runs on to the next by itself."""

from collections.abc import Iterator, Sequence
from typing import Any

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents import prose
from sheetgen.documents.rows import in_rows
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Page, PageSize
from sheetgen.render.printing import lay_out

Card = tuple[Page, Page | None]  # front and back


def cards(
    context: Context, npcs: list[Stats], size: tuple[float, float], report: Report
) -> Iterator[Card]:
    """For NPCs of one game."""
    context = context.about(npcs[0].game, (npc.character for npc in npcs))

    def laid_out(faces: Sequence[dict[str, Any]], side: str, fit: str) -> list[list[Page]]:
        groups: list[list[Page]] = []
        values = {"faces": faces, "side": side, "fit": fit}
        for page in lay_out(context, "cards.html", ["cards.css"], PageSize(*size), **values):
            if not groups or any(name.startswith("card-") for name in page.anchors):
                groups.append([])
            groups[-1].append(page)
        return groups

    def fitted(faces: list[dict[str, Any]], side: str) -> list[list[Page]]:
        """As roomy as fits, or else on numbered cards."""
        laid = dict(enumerate(laid_out(faces, side, "roomy")))
        for fit in ("snug", "tight"):
            if full := [index for index, pages in laid.items() if len(pages) > 1]:
                laid |= zip(
                    full, laid_out([faces[index] for index in full], side, fit), strict=True
                )
        return [
            pages if len(pages) == 1 else laid_out([faces[index]], side, "continued")[0]
            for index, pages in laid.items()
        ]

    with context.speaking():
        faces = [_face(context, npc, report) for npc in npcs]
    fronts = fitted(faces, "front")
    if context.settings.backs == "none":
        yield from ((front, None) for pages in fronts for front in pages)
        return
    for face, its_fronts, backs in zip(faces, fronts, fitted(faces, "back"), strict=True):
        if (short := len(its_fronts) - len(backs)) > 0:
            again = face if len(backs) == 1 else {**face, "description": ""}
            backs += [pages[0] for pages in fitted([again] * short, "back")]
        elif short:
            its_fronts += [pages[0] for pages in laid_out([face] * -short, "spare", "tight")]
        yield from zip(its_fronts, backs, strict=True)


def _face(context: Context, sheet: Stats, report: Report) -> dict[str, Any]:
    game, npc = sheet.game, sheet.character
    given = [line for line in sheet.lines.values() if line.value is not None]
    pools = [line for key in game.pools for line in given if line.id == key]
    rated = [line for line in given if line.id in npc.ratings]
    plain = [line for line in rated if not line.note and line.id not in game.pools]
    few = [line for line in plain if line.rating and len(game.ratings[line.rating.group].list) <= 8]
    derived = [line for line in given if line.id in game.derived and line.id not in game.pools]
    traits, entries, kinds = [], [], []
    for field in game.fields_of(npc=True):
        said = wording.cell_text(sheet, npc.cells.get(field.id), field)
        if said and field.kind == "choice":
            kinds.append(wording.Entry(field.name, said))
        elif said and (field.effect or field.arrow != "none"):
            traits.append((field, said))
        elif said:
            entries.append(wording.Entry(field.name, said))
        entries += [wording.thing_in_a_line(sheet, t, field) for t in npc.things.get(field.id, ())]
    entries += [wording.picked_in_a_line(sheet, picked) for picked in npc.picked]
    others = [wording.Entry("Gear", ", ".join(npc.gear)), wording.Entry("Player", npc.player)]
    entries += [entry for entry in others if entry.text]
    return {
        "npc": npc,
        "running_head": wording.shortened(npc.name, 26),
        "description": npc.description,
        "portrait": prose.portrait_url(context, npc),
        "kinds": kinds,
        "pools": in_rows(pools, 3),
        "pool_numbers": game.pool_numbers,
        "tiles": in_rows(few, 4),
        "ratings": [line for line in plain if line not in few] + derived,
        "noted": [line for line in rated if line.note],
        "traits": traits,
        "grids": wording.hit_grids(sheet),
        "entries": entries,
        "notes": prose.as_html(prose.notes_of(context, npc, report)),
    }
