"""A font cut down to the letters that a book uses, as WOFF2.

It takes about 3 ms a face, so nothing is kept between runs. fontTools takes 60 ms a face only to
write WOFF2, since it always asks Brotli for its utmost.
"""

import string
import struct
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import brotli
import uharfbuzz

_ALWAYS = string.printable + "\xa0\xad·×–—‘’“”›…−"  # typed into the search, or set by a script
_FEATURES = ("smcp", "c2sc", "lnum", "onum", "pnum", "tnum")  # beside those that text always needs
_LICENCE_NAMES = (13, 14)
_QUALITY = 5  # Brotli's 11 saves a tenth more
_TAGS = (  # WOFF2 knows these by number
    "cmap,head,hhea,hmtx,maxp,name,OS/2,post,cvt ,fpgm,glyf,loca,prep,CFF ,VORG,EBDT,EBLC,gasp,"
    "hdmx,kern,LTSH,PCLT,VDMX,vhea,vmtx,BASE,GDEF,GPOS,GSUB"
)
_ANY_TAG, _AS_IT_IS = 63, 3 << 6  # WOFF2's flags for a table


def letters_in(texts: Iterable[str]) -> frozenset[str]:
    """In both cases, since a style may change that; and with accents both joined and apart."""
    letters = " ".join(set(_ALWAYS).union(*texts))
    letters += letters.upper() + letters.lower()
    return frozenset(letters + unicodedata.normalize("NFD", letters))


@lru_cache(maxsize=32)
def subset(font: bytes, letters: frozenset[str]) -> bytes | None:
    """None unless it is a TrueType or OpenType font."""
    if not (face := uharfbuzz.Face(font)).glyph_count:
        return None
    wanted = uharfbuzz.SubsetInput()
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
    wanted.unicode_set.update(map(ord, letters))
    wanted.layout_feature_tag_set.update(int.from_bytes(tag.encode()) for tag in _FEATURES)
    wanted.name_id_set.update(_LICENCE_NAMES)
    try:
        return _woff2(uharfbuzz.subset(face, wanted))
    except RuntimeError:
        return None


def _woff2(face: uharfbuzz.Face) -> bytes:
    """As https://www.w3.org/TR/WOFF2/ has it, with no table transformed."""
    tables = {tag: face.reference_table(tag).data for tag in sorted(face.table_tags)}
    directory, known = b"", _TAGS.split(",")
    for tag, table in tables.items():
        number = known.index(tag) if tag in known else _ANY_TAG
        directory += bytes([number | _AS_IT_IS * (tag in ("glyf", "loca"))])
        directory += tag.encode("latin-1") * (number == _ANY_TAG) + _base128(len(table))
    packed: bytes = brotli.compress(b"".join(tables.values()), brotli.MODE_FONT, _QUALITY)
    body = directory + packed + bytes(-len(directory + packed) % 4)
    whole = face.blob.data
    sizes = (48 + len(body), len(tables), len(whole), len(packed))
    return struct.pack(">4s4sIH2xII24x", b"wOF2", whole[:4], *sizes) + body


def _base128(number: int) -> bytes:
    shifts = range(max(number.bit_length() - 1, 0) // 7 * 7, -1, -7)
    return bytes(number >> shift & 127 | 128 * (shift > 0) for shift in shifts)
