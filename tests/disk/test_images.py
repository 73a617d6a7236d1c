import io
import sys
from pathlib import Path
from random import Random

import pytest
from helpers import write
from PIL import Image, ImageCms

from sheetgen.disk import bitmaps
from sheetgen.disk.images import find_image, printable
from sheetgen.problems import Failure, Place

HERE = Place("x")
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SWAPPED = SRGB.replace(b"rXYZ", b"----").replace(b"gXYZ", b"rXYZ").replace(b"----", b"gXYZ")


def printed(path, **options):
    return Image.open(io.BytesIO(printable(Path(path), HERE, 40, **options).data))


def colour(path, **options):
    return pytest.approx(printed(path, **options).getpixel((2, 2)), abs=6)


@pytest.mark.parametrize(("name", "mode"), [("x.jpg", "RGB"), ("x.png", "P"), ("x.tif", "RGB")])
def test_a_colour_profile_is_applied(name, mode):
    Image.new("RGB", (90, 90), "red").convert(mode).save(name, icc_profile=SWAPPED)
    assert colour(name) == (0, 255, 0)
    assert "icc_profile" not in printed(name).info


def test_a_profile_leaves_transparency_and_may_be_damaged():
    Image.new("RGBA", (9, 9), (255, 0, 0, 128)).save("x.png", icc_profile=SWAPPED)
    assert colour("x.png") == (0, 255, 0, 128)
    Image.new("RGB", (9, 9), "red").save("y.png", icc_profile=b"nonsense")
    assert colour("y.png") == (255, 0, 0)


def test_cmyk_with_no_profile_has_the_colours_of_ink():
    Image.new("CMYK", (9, 9), (255, 0, 0, 0)).save("x.jpg")
    assert colour("x.jpg") == (0, 174, 239)


@pytest.mark.parametrize(("mode", "level"), [("I;16", b"\x00\x40"), ("I;16B", b"\x40\x00")])
def test_sixteen_bits_in_either_order(mode, level):
    Image.frombytes(mode, (200, 200), level * 40_000).save("x.tif")
    assert colour("x.tif") == (64, 64, 64)


def test_a_phones_heic():
    pytest.importorskip("pi_heif")
    path = Path(__file__).with_name("red.heic")
    assert printed(path).size == (40, 20) and colour(path) == (200, 30, 30)
    with pytest.raises(Failure, match="damaged"):
        printed(write("x.heic", path.read_bytes()[:-40]))


@pytest.mark.parametrize("name", ["x.png", "x.tif", "x.webp"])
def test_any_format_is_turned_upright_once(name):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (80, 40), "red").save(name, exif=exif)
    assert printed(name).size == (20, 40) and not printed(name).getexif()


def test_a_photo_is_turned_upright_and_says_no_more():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera"})
    Image.new("RGB", (80, 40), "red").save("x.jpg", exif=exif)
    assert printed("x.jpg").size == (20, 40) and not printed("x.jpg").getexif()
    assert colour("x.jpg", grey=True) == (76, 76, 76)


def test_a_name_that_a_mac_stored():
    Image.new("RGB", (9, 9)).save("Zoe\u0308.png")
    assert find_image("Zoë.png", Path(), Path(), HERE).samefile("Zoe\u0308.png")


def test_line_art_stays_sharp_and_a_painting_is_made_small():
    Image.new("1", (40, 40)).save("art.png")
    Image.frombytes("RGB", (40, 40), Random(1).randbytes(4800)).save("painting.png")
    assert (printed("art.png").format, printed("painting.png").format) == ("PNG", "JPEG")


def test_a_huge_map_is_decoded_once_for_every_size_and_run(monkeypatch, own_cache):
    chart = Image.new("P", (7400, 600))
    chart.putpalette([255, 0, 0, 0, 0, 255])
    chart.paste(1, (0, 300, 7400, 600))
    chart.save("map.png")
    decoded, reduced = [], bitmaps._reduced
    monkeypatch.setattr(
        bitmaps, "_reduced", lambda image, n: decoded.append(image.width) or reduced(image, n)
    )
    find_image("map.png", Path(), Path(), HERE)
    first = printable(Path("map.png"), HERE, 2400)
    assert decoded == [7400, 3600, 3600]
    bitmaps.scaled.cache_clear()
    assert printable(Path("map.png"), HERE, 2400) == first and len(decoded) == 3
    small = Image.open(io.BytesIO(first.data))
    assert small.width == 2400
    assert (small.getpixel((9, 90)), small.getpixel((9, 104))) == ((255, 0, 0), (0, 0, 255))


def test_a_heic_without_its_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    bitmaps.scaled.cache_clear()
    with pytest.raises(Failure, match="needs pi-heif"):
        printed(Path(__file__).with_name("red.heic"))
