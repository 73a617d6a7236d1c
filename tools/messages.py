"""Brings sheetgen/locales/ up to date with the labels in the code and the templates.

It lists those that each language still lacks. Give a code, such as `sv`, to start a catalogue.
"""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

PROJECT = Path(__file__).parent.parent
LOCALES = PROJECT / "sheetgen" / "locales"
KEYWORDS = {"_": None, "noted": None, "ngettext": (1, 2)}
PARTIAL = {"nl", "uk"}  # only the words of a book's contents and index


def in_python(file, keywords, comment_tags, options):
    """Babel's own reader misses a label within an f-string, before Python 3.12."""
    source = file.read()
    nodes = ast.walk(ast.parse(source)) if b"sheetgen.language" in source else ()
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in keywords)
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(a.value if isinstance(a, ast.Constant) else None for a in call.args)
        yield call.lineno, call.func.id, texts, []


def extracted():
    template = Catalog(project="sheetgen", fuzzy=False)
    for path in sorted([*PROJECT.glob("sheetgen/**/*.py"), *PROJECT.glob("templates/**/*")]):
        if method := {".py": in_python, ".html": "jinja2", ".opf": "jinja2"}.get(path.suffix):
            for _line, label, *_ in extract_from_file(method, path, KEYWORDS):
                template.add(label, locations=[(path.relative_to(PROJECT).as_posix(), None)])
    return template


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(path, catalogue):
    """With no dates in its header, and with where a label is used only in the template."""
    headers = {"Content-Type": "text/plain; charset=utf-8"}
    if catalogue.locale:
        headers |= {"Language": str(catalogue.locale), "Plural-Forms": catalogue.plural_forms}
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "100% (actual size)" for one
        message.flags.discard("python-brace-format")
    lines = pofile.generate_po(
        catalogue, width=0, omit_header=True, ignore_obsolete=True,
        no_location=bool(catalogue.locale),
    )  # fmt: skip
    head = 'msgid ""\nmsgstr ""\n' + "".join(f'"{k}: {v}\\n"\n' for k, v in headers.items())
    path.write_text(f"{head}\n{''.join(lines).strip()}\n", "utf-8")


def lacking(catalogue):
    def is_whole(message):
        return all(message.string if message.pluralizable else [message.string])

    return [message.id for message in catalogue if message.id and not is_whole(message)]


def main(new):
    template = extracted()
    write(LOCALES / "messages.pot", template)
    for code in sorted({*new, *(path.stem for path in LOCALES.glob("*.po"))}):
        path = LOCALES / f"{code}.po"
        catalogue = read(path) if path.exists() else Catalog(code, fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True)
        for label in lacking(catalogue):
            if code in PARTIAL:
                catalogue.delete(label)
            else:
                print(f"{path.relative_to(PROJECT)} lacks {label!r}")
        write(path, catalogue)


if __name__ == "__main__":
    main(sys.argv[1:])
