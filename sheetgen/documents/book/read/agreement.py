"""Checks that the two editions of a file agree on what is secret.

A players' edition loses the passages that formats/secret_passages.py finds in the source, while the
game master's sets apart what the parser finds. Marks that overlap, such as a code fence left open
inside a secret, can make the two differ. Then nobody knows what was meant, and it is an error.
"""

import re
from collections import Counter
from collections.abc import Sequence

from sheetgen.markdown.elements import Element, secrets_in, select
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.names import quoted
from sheetgen.problems import Failure, Phrase, Place, Report, Secret

# All that a page may come to show: words, pictures, addresses, and text that is yet to come.
_SHOWN = ".//text() | .//@src | .//@alt | .//@href | .//@data-include | .//@data-creature"
_DEFINED_LABEL = re.compile(r"\[[^\[\]\n]+\]:")


def check_editions_agree(whole: Phrase, public: Phrase, secrets: Sequence[Secret]) -> None:
    """Fail if players would read a word that the game master's edition doesn't have in the open."""
    faults = Report()
    gm_tree = _tree_of(whole, faults)
    faults.stop_on_errors()  # such as a comment that starts in a secret, and is never closed
    _lift_shared_footnotes(gm_tree)
    only_for_players = _open_words(_tree_of(public, Report())) - _open_words(gm_tree)
    # Where a link or a footnote is defined in a secret, players see its label as it was typed.
    labels = re.findall(r"\w+", " ".join(_DEFINED_LABEL.findall(whole.text)))
    for word in only_for_players:
        if word not in labels:
            message = (
                f"It isn't clear whether {quoted(word)} is in this secret passage. Close whatever "
                "is opened inside the passage, and leave a blank line after it."
            )
            raise Failure.at(_passage_before(word, public, secrets), message)


def _tree_of(text: Phrase, report: Report) -> Element:
    return parse(text.text, text.place, report, Dialect(book=True))


def _lift_shared_footnotes(tree: Element) -> None:
    """Move out of the secrets each footnote that public text also has a mark for."""
    public_labels = set(tree.xpath('.//a[not(ancestor::*[@class="gm"])]/@data-ref'))
    for note in select(tree, ".//span[@data-note]"):
        if note.get("data-note") in public_labels:
            note.drop_tree()
            note.tail = None
            tree.append(note)


def _open_words(tree: Element) -> Counter[str]:
    """Take the secrets out of a tree, and count the words that are left."""
    for secret in secrets_in(tree):
        secret.drop_tree()
    return Counter(re.findall(r"\w+", " ".join(tree.xpath(_SHOWN))))


def _passage_before(word: str, public: Phrase, secrets: Sequence[Secret]) -> Place:
    """Return where the last secret starts that stands before a word's last use."""
    line = public.place.line + public.text.count("\n", 0, public.text.rfind(word))
    places = [secret.text.place for secret in secrets] or [public.place]
    return max((place for place in places if place.line <= line), default=places[0])
