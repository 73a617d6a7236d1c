"""Embeds each font once, with the glyphs that any of the parts draws."""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import pydyf
import uharfbuzz
from fontTools.ttLib import TTFont
from weasyprint.pdf.fonts import Font, build_fonts_dictionary

from sheetgen.render.weasy.pdf.parts import Face, font_file

_UNITS_IN_AN_EM = 1000  # in a PDF's widths
# What a font holds that can't go to another process, and is made again from its file.
_HANDLES = ("hb_font", "hb_face", "file_content")
# Text is shaped before it reaches a PDF, so the tables for that are of no use in one.
_UNUSED_TABLES = ("BASE", "DSIG", "EBDT", "EBLC", "EBSC", "GPOS", "GSUB", "JSTF", "LTSH", "PCLT")


class Unembedded(dict[int, Any]):
    """A document's fonts. WeasyPrint adds to them as it draws, and then finds none to embed."""

    def values(self) -> Any:
        return ()

    def drawn(self) -> list[Any]:
        """List the fonts that have been drawn with."""
        return list(super().values())

    def faces(self) -> list[Face]:
        """Return those fonts as plain data."""
        faces = []
        for font in self.drawn():
            facts = {name: value for name, value in vars(font).items() if name not in _HANDLES}
            faces.append(Face(font_file(font.file_content), facts))
        return faces


def embed(pdf: pydyf.PDF, lists: Sequence[tuple[pydyf.Dictionary, Iterable[Face]]]) -> None:
    """Embed the parts' faces, and name them in each part's dictionary of fonts.

    A subset keeps its glyphs' numbers, so pages that were drawn apart can share one.
    """
    users: dict[object, list[tuple[pydyf.Dictionary, Face]]] = {}
    for names, faces in lists:
        for face in faces:
            key = face.file, face.facts["hash"], tuple(face.facts["missing"])
            users.setdefault(key, []).append((names, face))
    options = {"hinting": False, "pdf_version": "1.7"}
    for same in users.values():
        font = _merged([face for _, face in same])
        embedded = build_fonts_dictionary(
            pdf, {0: font}, compress=True, subset=True, options=options
        )
        for names, _ in same:
            names.update(embedded)


def _merged(faces: list[Face]) -> Any:
    """Make one of WeasyPrint's fonts that has every glyph that any of these faces drew."""
    font: Any = _ReadyFont.__new__(_ReadyFont)
    vars(font).update(faces[0].facts, file_content=faces[0].file.data, used_in_forms=False)
    for table in ("widths", "to_unicode", "variations"):
        setattr(font, table, {k: v for face in faces for k, v in face.facts[table].items()})
    if any(face.facts["used_in_forms"] for face in faces):
        _list_every_glyph(font)
    elif not font.bitmap:  # whose pictures are drawn into the PDF, and not embedded
        _cut_down(font)
    return font


class _ReadyFont(Font):  # type: ignore[misc]
    """A font whose file already holds just what is to be embedded."""

    def subset(self, to_unicode: object, hinting: bool) -> None:
        """Leave the file as it is."""


def _cut_down(font: Any) -> None:
    """Keep only the glyphs that are drawn, under their old numbers.

    WeasyPrint's own way is slower, and needs one more library on the system.
    """
    flags = uharfbuzz.SubsetFlags
    wanted = uharfbuzz.SubsetInput()
    wanted.flags = (
        flags.RETAIN_GIDS | flags.NO_HINTING | flags.DESUBROUTINIZE | flags.NOTDEF_OUTLINE
    )
    wanted.glyph_set.update(font.to_unicode)
    wanted.drop_table_tag_set.update(int.from_bytes(tag.encode()) for tag in _UNUSED_TABLES)
    with suppress(RuntimeError):  # then it is embedded whole
        face = uharfbuzz.subset(uharfbuzz.Face(font.file_content, font.index), wanted)
        font.file_content, font.index = face.blob.data, 0


def _list_every_glyph(font: Any) -> None:
    """Give a font the width and the letter of all its glyphs, for typing in a form.

    WeasyPrint's own way forgets what ligatures and small capitals spell.
    """
    file = TTFont(io.BytesIO(font.file_content), fontNumber=font.index, lazy=True)
    for code, name in file.getBestCmap().items():
        glyph, (advance, _) = file.getGlyphID(name), file["hmtx"][name]
        font.to_unicode.setdefault(glyph, chr(code))
        font.widths.setdefault(glyph, round(advance * _UNITS_IN_AN_EM / font.upem))
