"""Small pictures of PDFs, for the index of a build."""

import io

import pypdfium2

_LONGEST_SIDE = 560


def first_page(pdf: bytes) -> bytes:
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    page = document[0]
    picture = page.render(scale=_LONGEST_SIDE / max(page.get_size())).to_pil()
    picture.save(out := io.BytesIO(), "JPEG", quality=82)
    document.close()
    return out.getvalue()
