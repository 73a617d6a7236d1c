# type: ignore
"""The planner as commands that have not yet moved to planner.py call it."""

from functools import partial

from sheetgen.build import documents, planner
from sheetgen.disk.output import format_of


def _made(context, make, output):
    return make(context, output)


class Planner(planner.Planner):
    def __init__(self, home, given):
        super().__init__(home, *given)

    def job(self, make, *arguments, output=None, place=None):
        if output:
            return super().job(make, *arguments, output=output, place=place)
        return super().job(_made, make, arguments[0], output=arguments[0], place=arguments[1])

    def together_or_apart(self, files, output):
        from sheetgen.documents.cards.deck import deck
        from sheetgen.documents.sheet.sheets import sheets

        self.output, self.file = output, output if output and format_of(output) else None
        return super().together_or_apart(deck if files and files[0].is_deck else sheets, files)

    def screen(self, game, party):
        own = [sheet for sheet in party if sheet.game is game]
        return self.job(
            partial(documents.screen, [game], own), self.folder(game) / "screen.pdf", game.place
        )
