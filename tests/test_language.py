import json
import re
import runpy
import shutil
import tomllib
import unicodedata
from pathlib import Path

import lxml.html
import pypdf
import pypdfium2
import pytest
from helpers import GAMES, PROJECT, as_json, dave, edit, run, write

from sheetgen.describe.grids import exact
from sheetgen.formats import toml_text
from sheetgen.game_words import shared_words
from sheetgen.language import PLACEHOLDER, _, date_text, listed, lowered, ngettext, speaking
from sheetgen.load.game.games import read_game
from sheetgen.queries.labels import game_labels

TOOL = runpy.run_path(str(PROJECT / "tools" / "messages.py"))
LANGUAGES = ["de", "es", "fr", "it", "pl", "pt", "ru", "ar", "he", "ja", "nl", "uk"]
SCRIPTS = {
    "ru": {"CYRILLIC"},
    "uk": {"CYRILLIC"},
    "ar": {"ARABIC"},
    "he": {"HEBREW"},
    "ja": {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"},
}
GERMAN = """language = "de"
[labels]
Athletics = "Athletik"
Body = "Körper"
ballistics = "<b>Schießen</b> & *so*"
"Played by {name}" = "{name} spielt"
"""


def catalogue(name):
    return [message for message in TOOL["read"](TOOL["LOCALES"] / name) if message.id]


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


@pytest.fixture(scope="module")
def template():
    return TOOL["extracted"]()


def printed(path):
    if Path(path).suffix == ".pdf":
        pages = pypdfium2.PdfDocument(Path(path).read_bytes())
        return "\n".join(page.get_textpage().get_text_range() for page in pages)
    page = lxml.html.parse(path).getroot()
    shown = "//text()[not(parent::script or parent::style)]"
    return "\n".join(page.xpath(f"{shown} | //@alt | //@title | //@aria-label | //@placeholder"))


def cyrillic(text):
    """A made-up translation that has no Latin letter outside braces."""
    letters = "абцдефгхийклмнопщрстувшжыз"
    table = str.maketrans("abcdefghijklmnopqrstuvwxyz", letters)
    table |= str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", letters.upper())
    parts = re.split(r"(\{\{.*?\}\}|\{\w+\})", text)
    return "".join(part if part[:1] == "{" else part.translate(table) for part in parts)


def table_of(game, *flags):
    return tomllib.loads(run("labels", game, *flags).stdout)["labels"]


def rename(names, head=""):
    write("sheetgen.toml", f"{head}[labels]\n" + toml_text.lines({n: cyrillic(n) for n in names}))


def test_the_template_has_every_label(template):
    labels = {message.id for message in template if message.id}
    assert {message.id for message in catalogue("messages.pot")} == labels, "Run make messages."


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_catalogue_has_the_labels_that_it_needs_with_their_placeholders(code, template):
    messages = catalogue(f"{code}.po")
    assert set(TOOL["needed"](code, template)) <= {m.id for m in messages}, "Run make messages."
    for message in messages:
        assert message.id in template, "Run make messages."
        wanted = set(PLACEHOLDER.findall(forms(message.id)[0]))
        for text in forms(message.string):
            assert text and set(PLACEHOLDER.findall(text)) == wanted, message.id


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_catalogue_is_in_its_own_script(code):
    text = "".join(text for message in catalogue(f"{code}.po") for text in forms(message.string))
    scripts = {unicodedata.name(letter).split()[0] for letter in set(text) if letter.isalpha()}
    assert scripts - {"LATIN"} == SCRIPTS.get(code, set())


def test_a_partial_catalogue_needs_a_books_labels_and_no_others(template):
    needed = set(TOOL["needed"]("ja", template))
    assert {"Contents", "Warning", "Search", "By {author}", "Start reading"} <= needed
    assert not {"Gear", "Derived values", "Checks", "to succeed"} & needed
    assert all((PROJECT / place).exists() for place in (*TOOL["BOOK_FILES"], *TOOL["GAME_FILES"]))


def test_plurals_lists_dates_and_numbers():
    def cards(*counts):
        return [ngettext("{count} card", "{count} cards", count) for count in counts]

    with speaking("pl"):
        assert cards(1, 22, 12) == ["1 karta", "22 karty", "12 kart"]
    with speaking("ru"):
        assert cards(21, 3, 11) == ["21 карточка", "3 карточки", "11 карточек"]
    with speaking("fr"):
        assert (cards(1, 2), lowered("Tête")) == (["1 carte", "2 cartes"], "tête")
        assert lowered("AP/HP") == "AP/HP"
    with speaking("de-AT"):
        assert (listed("abc", "or"), lowered("Kopf")) == ("a, b oder c", "Kopf")
        assert (date_text("2026-03-04"), exact(0.125)) == ("04.03.2026", "12,50%")
        assert date_text("2026-13-04") == "2026-13-04"
    with speaking("qqq", [("and", "&")]):
        assert (_("Gear"), listed("abc"), exact(0.125)) == ("Gear", "a, b & c", "12.50%")


def test_no_english_is_left_in_a_german_build():
    """The game and its people have no Latin letters, so each Latin word is from a catalogue."""
    shutil.copytree(PROJECT / "tests" / "games" / "long-haul", "content/game")
    names = game_labels(read_game(Path("content/game")))
    rename(names, 'language = "de"\ndraft = true\n[tents]\n[pack]\n')
    run("new", "game", "--random", "--seed", 1, "--name", "Юля", "-o", "characters/ю.toml")
    run("new", "game", "--random", "--npc", "--seed", 1, "--name", "Яр", "-o", "characters/я.toml")
    write("books/щ/щ.md", "# Щ\n\n> [!WARNING]\n> <dfn>Ж</dfn>\n\n- [ ] ж\n\n{{ npc('Яр') }}")
    run("build")

    def words(text):
        return set(re.findall(r"[^\W\d_]{3,}", PLACEHOLDER.sub("", text).lower()))

    german = words(" ".join(t for m in catalogue("de.po") for t in forms(m.string)))
    known = german | {word.replace("ß", "ss") for word in german} | {"game"}
    files = [path for path in Path("build").rglob("*") if path.suffix in (".pdf", ".html")]
    assert {"screen.pdf", "tents.pdf", "pack.pdf", "rules.pdf"} <= {path.name for path in files}
    for path in files:
        text = re.sub("[\x02\ufffe]|‐\\s+", "", printed(path))
        assert {word for word in words(text) - known if word.isascii()} == set(), path


@pytest.mark.parametrize("game", GAMES)
def test_renaming_everything_changes_no_number(game):
    def numbers():
        shown = (run("show", path, status=None).output for path in sorted(Path().glob("c*/*.*")))
        return [re.findall(r"[0-9]+", text) for text in shown]

    shutil.copytree(PROJECT / "characters" / game, "characters")
    before = numbers()
    rename(table_of(game))
    assert as_json("check", "characters") == []
    assert numbers() == before
    run("new", game, "--random", "--seed", 1, "-o", "new.toml")
    assert as_json("check", "new.toml") == []


def test_a_formula_sees_the_old_names():
    write(
        "content/g/game.toml",
        """format = 1
        name = "G"
        ratings.stats.list = ["Might"]
        tables.build.rows = [{ result = "big" }]
        fields.arms.columns.reach = "number"
        catalogue.arms.Sword = { reach = 1 }
        derived.sum = "10 * has('Sword') + (build(might) == 'big')"
        checks.task = { dice = "d6", outcomes.fine.succeeds = true }""",
    )
    write("sheetgen.toml", '[labels]\nSword = "Schwert"\nbig = "groß"')
    for name in ("Sword", "Schwert"):
        write("a.toml", f'game = "g"\nname = "A"\narms = ["{name}"]\nstats.might = 1')
        shown = run("show", "a.toml").stdout
        assert re.search(r"Sum\W+11", shown) and "Schwert" in shown


def test_labels_are_plain_text_and_either_name_is_read():
    write("sheetgen.toml", GERMAN)
    edit(dave('player = "Jo"'), "athletics", "Athletik")
    run("advance", "dave.toml", "Athletik", "--gain", -1)
    run("sheet", "dave.toml", "-o", "dave.pdf")
    text = " ".join(printed("dave.pdf").lower().split())
    for words in ("athletik", "körper", "<b>schießen</b> & *so*", "jo spielt"):
        assert words in text
    assert not any(word in text for word in ("athletics", "ballistics"))
    assert "Athletik" in json.dumps(as_json("show", "dave.toml"))


def test_the_table_to_fill_in_keeps_what_is_given():
    write("sheetgen.toml", GERMAN + 'Elsewhere = "Anderswo"')
    table = table_of("hundred-lite")
    assert (table["Athletics"], table["Elsewhere"], table["Combat"]) == ("Athletik", "Anderswo", "")
    assert table["Ballistics"].startswith("<b>") and "ballistics" not in table
    assert 'Gear = ""  # Équipement' in run("labels", "mayhem", "--language", "fr").stdout
    write("sheetgen.toml", run("labels", "hundred-lite").stdout)
    assert table_of("hundred-lite") == table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Athletcs = "x"', 'Did you mean "Athletics"?'),
        ('"Played by {name}" = "Von {wem}"', "must have exactly {name}"),
        ('"Choose {count}." = "Wähle."', "must have exactly {count}"),
        ("Gear = true", "text in quotes"),
    ],
)
def test_a_wrong_label_is_pointed_out(line, message):
    write("sheetgen.toml", f"[labels]\n{line}")
    [problem] = as_json("check", "sheetgen.toml", status=None)
    assert problem["line"] == 2 and message in problem["message"]


def test_a_games_chapters_stay_in_their_own_language():
    shutil.copytree(PROJECT / "content" / "mayhem", "g", ignore=shutil.ignore_patterns("*.md"))
    write("g/rules/a.md", "# A\n\nTake {{ words(3) }}, or {{ 1 / 2 }}.\n\n{{ creation_rules() }}")
    for name in ("b.pdf", "site/"):
        run("booklet", "g", "--language", "de", "--no-pdf", "-o", name)
    assert "Take three, or 0.5." in printed("b.pdf") and "Jeder Wert" in printed("b.pdf")
    assert pypdf.PdfReader("b.pdf").root_object["/Lang"] == "en"
    pages = [lxml.html.parse(path).getroot() for path in Path("site").glob("*.html")]
    assert {page.get("lang") for page in pages} == {"en"}
    assert any(
        "Jeder Wert" in part.text_content() for p in pages for part in p.xpath("//*[@lang='de']")
    )


def test_a_books_lang_sets_its_labels():
    write("b.md", "---\nlang: nl\n---\n# A\n\n<dfn>Zout</dfn>\n\n# B\n\nC")
    run("booklet", "b.md", "-o", "b.pdf")
    assert {"inhoud", "register", "gezet"} <= set(printed("b.pdf").lower().split())


@pytest.mark.parametrize(("code", "word"), [("ar", "نهر"), ("he", "נהר"), ("ja", "川")])
def test_a_partial_catalogue_leaves_no_english_on_a_plain_books_site(code, word):
    chapter = f"# {word}\n\n> [!TIP]\n> <dfn>{word}</dfn>[^1]\n\n- [ ] {word}\n\n[^1]: {word}\n\n"
    write("b.md", f"---\nlang: {code}\nauthor: {word}\nversion: '1'\n---\n{chapter}# {word} 2")
    run("booklet", "b.md", "--no-pdf", "-o", "site/")
    text = " ".join(printed(path) for path in Path("site").glob("*.html"))
    assert word in text and re.findall("[A-Za-z]{2,}", text) == []


def test_shared_words_are_matched_with_either_style_of_capitals():
    words = shared_words("es")
    assert words["Left Arm"] == words["Left arm"] == "Brazo izq."
    assert (words["weapon"], words["Weapon"]) == ("arma", "Arma")
    assert "Athletics" not in words and shared_words("qqq") == {}
