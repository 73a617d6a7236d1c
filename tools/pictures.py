"""Makes the README's picture from what is in build/."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

BUILD = Path("build/hundred-lite")
SCALE = 1.05
# Each page, and where its top left corner goes.
PAGES = [
    ("sheets/ingrid.pdf", 0, (30, 30)),
    ("cards/gannet-rock.pdf", 0, (685, 30)),
    ("rules.pdf", 6, (1340, 160)),
    ("rules.pdf", 0, (1810, 160)),
]

table = Image.new("RGB", (2280, 945), "#d9d4c9")
for name, number, (x, y) in PAGES:
    page = pypdfium2.PdfDocument(BUILD / name)[number].render(scale=SCALE * 2).to_pil().reduce(2)
    shadow = Image.new("L", table.size)
    shadow.paste(110, (x, y + 4, x + page.width, y + page.height + 4))
    table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(7)))
    table.paste(page, (x, y))
table.save("docs/pages.png", optimize=True)
