"""Makes the README's picture and the gallery of themes."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageFilter

Placed = tuple[Path, int, float, tuple[int, int]]  # a PDF, its page, a scale, and the top left


def lay(name: str, size: tuple[int, int], pages: Iterable[Placed]) -> None:
    """Lay pages on a table, each with a shadow, and save that as docs/NAME.png."""
    table = Image.new("RGB", size, "#d9d4c9")
    for path, number, scale, (x, y) in pages:
        page = pypdfium2.PdfDocument(path)[number].render(scale=scale * 2).to_pil().reduce(2)
        shadow = Image.new("L", size)
        shadow.paste(110, (x, y + 4, x + page.width, y + page.height + 4))
        table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(7)))
        table.paste(page, (x, y))
    table.quantize(256, Image.Quantize.FASTOCTREE).save(f"docs/{name}.png", optimize=True)


def printed(path: Path, *command: str) -> Path:
    """Run a command that prints to this path, and return the path."""
    subprocess.run([sys.executable, "-m", "sheetgen", *command, "-o", path], check=True)
    return path


def gallery(folder: Path) -> Iterable[Placed]:
    """Yield one sheet and two cards in each theme."""
    for number, theme in enumerate(["plain", "almanac", "dossier", "arcade"]):
        x, flags = 30 + 565 * number, ["--theme", theme]
        sheet = ["sheet", "characters/hunters/odalys.toml", *flags]
        cards = ["cards", "characters/hundred-lite/gannet-rock.toml", "--single", *flags]
        yield printed(folder / f"{theme}.pdf", *sheet), 0, 0.9, (x, 30)
        deck = printed(folder / f"{theme}-cards.pdf", *cards)
        yield from ((deck, card, 1.42, (x + 282 * card, 815)) for card in range(2))


def showcase(folder: Path) -> Iterable[Placed]:
    """Yield two sheets, a page of cards, and a booklet's cover with one of its pages."""
    jobs = {
        "open-d100/hadda": "sheet",
        "open-horror/noor": "sheet",
        "hundred-lite/gannet-rock": "cards",
    }
    for number, (name, command) in enumerate(jobs.items()):
        path = printed(folder / f"{number}.pdf", command, f"characters/{name}.toml")
        yield path, 0, 0.9, (30 + 565 * number, 30)
    book = printed(folder / "book.pdf", "booklet", "hunters")
    yield from [(book, 0, 0.9, (1725, 30)), (book, 8, 0.9, (2000, 252))]


with TemporaryDirectory() as scratch:
    lay("pages", (2410, 820), showcase(Path(scratch)))
    lay("themes", (2290, 1200), gallery(Path(scratch)))
