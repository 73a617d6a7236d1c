"""Finds the mistakes in a game's `[random]`."""

from sheetgen.game.auditor import Auditor
from sheetgen.names import to_id


def audit_suggestions(auditor: Auditor) -> None:
    """Report each name in `[random]` that the game lacks, and any dice that can't be rolled."""
    game, suggested = auditor.game, auditor.game.random
    auditor.refs([*suggested.roll, *suggested.points], game.ratings, "a group of ratings")
    for several in suggested.roll.values():
        for dice in several:
            auditor.of_character(dice)
    specialised = [key for key, rating in game.all_ratings.items() if rating.specialised]
    auditor.refs(suggested.specialities, specialised, "a specialised rating")
    lists = ["gear", *game.fields, *game.picks]
    auditor.refs(suggested.tables, ["description", "notes", *lists], "a key that a table can fill")
    rolled = [key for key, table in game.tables.items() if table.dice]
    auditor.refs(suggested.tables.values(), rolled, "a table with dice")
    for concept in (*suggested.concepts, *suggested.npcs):
        auditor.rating_refs(concept.favours)
    for details in suggested.details:
        auditor.refs(details.of, [to_id(name) for name in game.bestiary], "in the bestiary")
        auditor.refs(details.kit, lists, "gear, a field or a list of picks")
