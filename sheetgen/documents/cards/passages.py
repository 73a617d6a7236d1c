"""Users' Markdown as HTML for a card or a panel: its own text, and the game master's."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.documents import prose
from sheetgen.problems import Phrase, Report, Secret
from sheetgen.render.context import Context

# One line of English that has nothing which Markdown or its curling of quotes would change.
_PLAIN_WORDS = re.compile(r"[A-Za-z](?:[A-Za-z0-9’]|[,;:.!?](?= |$)| (?! ))*")
_BULLET = re.compile(r"^( *)([-+] +)", re.MULTILINE)
_BLANK_LINE = re.compile(r"(\n[ \t]*\n)")


class SecretPassage(NamedTuple):
    """One of the game master's passages, ready to print."""

    label: str
    html: Markup

    @property
    def labelled(self) -> Markup:
        """Its HTML, after its label if it has one."""
        return Markup("<b>{}:</b> ").format(self.label) + self.html if self.label else self.html


def markdown_html(context: Context, text: Phrase | None, root: Path, report: Report) -> Markup:
    """Return Markdown as HTML. Its pictures must be under `root`."""
    if text is None:
        return Markup()
    if _PLAIN_WORDS.fullmatch(text.text):  # as most notes are: the parser is slow to load
        return Markup.escape(text.text)
    text = text._replace(text=with_signs_kept(text.text))
    holder = Character(name="", place=text.place, root=root)
    return prose.as_html(prose.text_of(context, holder, text, report))


def secret_passages(
    context: Context, secrets: Iterable[Secret], root: Path, report: Report
) -> list[SecretPassage]:
    """Return secrets as HTML, for a page that only the game master sees."""
    return [
        SecretPassage(secret.label, markdown_html(context, secret.text, root, report))
        for secret in secrets
    ]


def secrets_if_asked(
    context: Context, secrets: Iterable[Secret], root: Path, report: Report
) -> list[SecretPassage]:
    """Return secrets as HTML in the game master's edition. Otherwise count them as left out."""
    if context.settings.gm:
        return secret_passages(context, secrets, root, report)
    report.withhold(secrets)
    return []


def with_signs_kept(markdown: str) -> str:
    """Keep "- 5 to Stealth" from becoming a bullet, which would print as a 5 with no sign.

    Where a paragraph's first bullet has a number after it, all of its bullets stay as typed.
    """
    paragraphs = _BLANK_LINE.split(markdown)
    for index, paragraph in enumerate(paragraphs):
        first = _BULLET.search(paragraph)
        if first and paragraph[first.end() :][:1].isdecimal():
            paragraphs[index] = _BULLET.sub(r"\1\\\2", paragraph)
    return "".join(paragraphs)
