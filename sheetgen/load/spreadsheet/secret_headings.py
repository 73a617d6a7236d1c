"""Tells which headings of columns mark the game master's text, in each language that we ship."""

import re
import unicodedata
from functools import lru_cache

# Whole words that name the game master, a secret, an answer or a twist.
_WORDS = {
    "en": r"[gd]ms?|(?:game|dungeon) ?masters?|keepers?|referees?|secrets?|spoilers?|private"
    r"|answers?|solutions?|truths?|(?:plot)?twists?",
    "de": r"sl|spielleit\w+|meister(?:s|info\w*|notiz\w*|wissen)?|geheim(?:e[nrs]?|nis\w*|text)?"
    r"|antwort(?:en)?|(?:auf)?l(?:ö|oe)sung(?:en)?|wendung(?:en)?",
    "es": r"dj|director(?:a|es)? de(?:l)? juego|m[aá]ster|secret[oa]s?|respuestas?"
    r"|soluci[oó]n(?:es)?|giros?",
    "fr": r"mj|(?:ma[iî]tre|meneu(?:r|se)) d[eu] jeu|secr[eè]tes?|r[eé]ponses?|rebondissements?",
    "it": r"narratore|arbitro|segret[oiae]|rispost[ae]|soluzion[ei]|colp[oi] di scena",
    "nl": r"spelleiders?\w*|spelmeesters?\w*|geheimen?|antwoord(?:en)?|oplossing(?:en)?"
    r"|(?:plot)?wending(?:en)?",
    "pl": r"mg|mistrz\w* gry|sekret(?:y|n\w+)?|tajemnic[ae]|tajn[eay]|odpowied(?:ź|z|zi)"
    r"|rozwi[aą]zani[ea]|zwroty? akcji",
    "pt": r"mestre|narrador|segredos?|respostas?|solu[cç](?:[aã]o|[oõ]es)|reviravoltas?",
    "ru": r"[гд]м(?:а|у)?|мастер(?:а|у)?|ведущ(?:ий|его|ему)|секрет(?:ы|н\w+)?|тайн\w*"
    r"|ответы?|(?:раз|от)гадк[аи]|решени[ея]|повороты?|спойлеры?",
    "uk": r"майст(?:ер|ра|ру)|ведуч(?:ий|ого|ому)|секрети|таємн\w+|відповід[ьі]|(?:роз|від)гадк[аи]"
    r"|розв язок|повороти",
}
# Hidden blade is an item, so this word counts only alone, or before a word for text.
_HIDDEN = r"^hidden$|\bhidden (?:notes?|text|info|information|details?|meaning|clues?)\b"
_SECRET_HEADING = re.compile(rf"\b(?:{'|'.join(_WORDS.values())})\b|{_HIDDEN}")
_WORD_BREAK = re.compile(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")  # GMNotes


@lru_cache(maxsize=200)  # every row asks
def is_secret_heading(heading: str) -> bool:
    """Say whether a heading names the game master, a secret, an answer or a twist."""
    words = _WORD_BREAK.sub(" ", unicodedata.normalize("NFC", heading).replace(".", ""))
    return bool(_SECRET_HEADING.search(words.strip().lower()))
