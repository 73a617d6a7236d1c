"""Keeps the game master's text from a players' book, or sets it apart in the game master's."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.formats.secret_passages import book_mark_in
from sheetgen.markdown.elements import Element, new, secrets_in, text_of
from sheetgen.markdown.tidying import drop_empty
from sheetgen.problems import Phrase, Place, Report, Secret


def refuse_unread_marks(tree: Element, source: Phrase, report: Report) -> None:
    """Report a mark of a secret that the parser took for words, and that so hides nothing."""
    if not book_mark_in(source.text):
        return
    words = tree.xpath('.//text()[not(ancestor::code or ancestor::*[@class="gm"])]')
    if mark := book_mark_in("\n".join(words)):
        line = source.place.line + source.text.count("\n", 0, max(source.text.find(mark), 0))
        message = f"As it is typed, {mark} hides nothing. Use lines of ::: gm and :::"
        report.error(source.place._replace(line=line), message)


class Edition(NamedTuple):
    """Which edition is being read, and where what it leaves out is counted."""

    gm: bool
    report: Report

    def secret_blocks(self, blocks: Sequence[Element], place: Place) -> list[Element]:
        """Return what this edition shows of some blocks that are the game master's."""
        if self.gm:
            return [new("div", *blocks, class_="gm")] if blocks else []
        text = "\n\n".join(map(text_of, blocks))
        self.report.withhold([Secret(Phrase("this line", text, place))])
        return []

    def sift(self, tree: Element, file: str) -> None:
        """Remove from a players' tree what the parser has marked as the game master's.

        The documented marks were cut from the source. This catches each dialect's other ways to
        give a block a class, such as `!!! secret`.
        """
        if self.gm:
            return
        secrets = secrets_in(tree)
        for count, secret in enumerate(secrets, 1):
            self.secret_blocks([secret], Place(file, column=count))  # so that each is counted
            secret.drop_tree()
        if secrets:
            drop_empty(tree)  # such as a bullet that held only a secret
