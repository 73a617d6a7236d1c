"""Bring sheetgen/locales/ up to date with the labels in the code and the templates.

It lists those that each language still lacks. Give a code, such as `sv`, to start a catalogue.
"""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

PROJECT = Path(__file__).parent.parent
LOCALES = PROJECT / "sheetgen" / "locales"
# The functions that take labels, each with the arguments that are labels. None is the first.
KEYWORDS = {"_": None, "noted": None, "ngettext": (1, 2)}

# A partial catalogue needs only the labels of a book that has no game: those in BOOK_FILES, less
# the parts of them that are GAME_FILES. Every other catalogue needs every label.
PARTIAL = {"ar", "he", "ja", "nl", "uk"}
BOOK_FILES = (
    "sheetgen/documents/book/",
    "sheetgen/markdown/",
    "templates/book/",
    "templates/common/",
    "templates/epub/",
    "templates/site/",
)
GAME_FILES = (
    "sheetgen/documents/book/figures/",
    "sheetgen/documents/book/read/reference.py",
    "sheetgen/documents/book/site/odds.py",
    "templates/site/site-odds.html",
)


def labels_in_python(file, keywords, comment_tags, options):
    """Yield each label in a Python file, as Babel wants of an extractor.

    Babel's own extractor misses a label within an f-string, before Python 3.12.
    """
    source = file.read()
    if b"sheetgen.language" not in source:
        return
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in keywords
    ]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
        yield call.lineno, call.func.id, texts, []


EXTRACTORS = {".py": labels_in_python, ".html": "jinja2", ".opf": "jinja2"}


def extracted():
    """Return a template of every label in the source, each with the files that use it."""
    template = Catalog(project="sheetgen", fuzzy=False)
    for path in sorted([*PROJECT.glob("sheetgen/**/*.py"), *PROJECT.glob("templates/**/*")]):
        if path.suffix in EXTRACTORS:
            for _line, label, *_ in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS):
                template.add(label, locations=[(path.relative_to(PROJECT).as_posix(), None)])
    return template


def is_in_a_plain_book(message):
    """Tell whether a template's label can be printed in a book that has no game."""
    return any(
        file.startswith(BOOK_FILES) and not file.startswith(GAME_FILES)
        for file, _line in message.locations
    )


def needed(code, template):
    """List the labels that a language's catalogue must translate."""
    labels = [message for message in template if message.id]
    return [label.id for label in labels if code not in PARTIAL or is_in_a_plain_book(label)]


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(path, catalogue):
    """Write a catalogue with no dates in its header. Only the template says where labels are."""
    headers = {"Content-Type": "text/plain; charset=utf-8"}
    if catalogue.locale:
        headers |= {"Language": str(catalogue.locale), "Plural-Forms": catalogue.plural_forms}
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "100% (actual size)" for one
        message.flags.discard("python-brace-format")
    lines = pofile.generate_po(
        catalogue,
        width=0,
        omit_header=True,
        ignore_obsolete=True,
        no_location=bool(catalogue.locale),
    )
    head = "".join(f'"{name}: {value}\\n"\n' for name, value in headers.items())
    path.write_text(f'msgid ""\nmsgstr ""\n{head}\n{"".join(lines).strip()}\n', "utf-8")


def lacking(catalogue):
    """List the labels that a catalogue holds with no translation, or without every plural."""

    def is_whole(message):
        return all(message.string if message.pluralizable else [message.string])

    return [message.id for message in catalogue if message.id and not is_whole(message)]


def main(new_codes):
    """Rewrite the template and every catalogue, and print each label that is to be filled in."""
    template = extracted()
    write(LOCALES / "messages.pot", template)
    for code in sorted({*new_codes, *(path.stem for path in LOCALES.glob("*.po"))}):
        path = LOCALES / f"{code}.po"
        catalogue = read(path) if path.exists() else Catalog(code, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True)
        must_have = set(needed(code, template))
        for label in lacking(catalogue):
            if label in must_have:
                print(f"{path.relative_to(PROJECT)} lacks {label!r}")
            else:
                catalogue.delete(label if isinstance(label, str) else label[0])
        write(path, catalogue)


if __name__ == "__main__":
    main(sys.argv[1:])
