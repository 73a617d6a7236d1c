"""Cuts a font down to the letters that a book uses, as WOFF.

WOFF 1 is read by every browser and is among the formats that Kobo lists. WOFF2 is a quarter
smaller, but fontTools takes ten times as long to write it, which doubles the time for a site.
"""

import io
import re
import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import uharfbuzz
from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

_ALWAYS = string.printable + "\xa0\xad·×–—‘’“”›…−"  # typed into the search, or set by a script
_FEATURES = ("smcp", "c2sc", "lnum", "onum", "pnum", "tnum")  # beside those that text always needs
_LICENCE_NAMES = (13, 14)  # the numbers of the name table's licence and its address
_ASCII = re.compile("[\0-\x7f]+")


def letters_in(texts: Iterable[str]) -> frozenset[str]:
    """Return the letters that it takes to draw these texts.

    They are in both cases, since a style may change that, and with accents both joined and apart.
    """
    letters = " ".join(set(_ALWAYS).union(*(_ASCII.sub("", text) for text in texts)))
    letters += letters.upper() + letters.lower()
    return frozenset(letters + unicodedata.normalize("NFD", letters))


@lru_cache(maxsize=32)
def subset(font: bytes, letters: frozenset[str]) -> bytes | None:
    """Return a font with only these letters, or None if it can't be read as one."""
    wanted = uharfbuzz.SubsetInput()
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
    wanted.unicode_set.update(map(ord, letters))
    wanted.layout_feature_tag_set.update(int.from_bytes(tag.encode()) for tag in _FEATURES)
    wanted.name_id_set.update(_LICENCE_NAMES)
    try:
        face = uharfbuzz.Face(_packed_as(None, font) if font.startswith(b"wOF") else font)
        if not face.glyph_count:
            return None
        return _packed_as("woff", uharfbuzz.subset(face, wanted).blob.data)
    except Exception:  # a user's damaged font can make fontTools raise anything
        return None


def _packed_as(flavor: str | None, font: bytes) -> bytes:
    """Return the same font as "woff", or with None, as plain TrueType or OpenType.

    Its tables are copied unread, which spares the import of fontTools' code for each.
    """
    reader, output = SFNTReader(io.BytesIO(font)), io.BytesIO()
    writer = SFNTWriter(output, len(reader.tables), reader.sfntVersion, flavor)
    for tag in sorted(reader.tables):
        writer[tag] = reader[tag]
    writer.close()
    return output.getvalue()
