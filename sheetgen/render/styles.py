"""Which stylesheets a document gets, and in what order."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tinycss2.color3 import RGBA, parse_color

from sheetgen import limits
from sheetgen.disk.campaign import GAME_FILE, settings_file
from sheetgen.disk.paths import BUNDLED_TEMPLATES, confine, shown
from sheetgen.disk.reading import read_bytes, read_text
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place
from sheetgen.render import css
from sheetgen.render.assets import BASE_URL, template_file
from sheetgen.render.context import Context

_TINT = 0.11  # the share of the accent in its pale form
_PALEST = 0.295  # luminance


class Style(NamedTuple):
    text: str
    url: str
    file: str
    bundled: bool = False


def themes(home: Path) -> list[str]:
    folders = (top / "themes" for top in (home / "templates", BUNDLED_TEMPLATES))
    own = {theme.name for top in folders for theme in top.glob("[!.]*") if theme.is_dir()}
    return sorted({"plain", *own})


def styles(context: Context, names: Sequence[str]) -> list[Style]:
    """Each of `names` is followed by the theme's file of that name. A game overrides those, and a
    user overrides the game."""
    theme = _theme(context)
    files = [file for name in names for file in (name, f"themes/{theme}/{name}")]
    found = [*named(context, *files), *_of_game(context), *named(context, "theme.css")]
    own = css.variables(style.text for style in found if not style.bundled)
    given = css.variables(style.text for style in found).get("accent", "")
    if (legible := _legible(given)) != given:
        found.append(Style(f":root {{ --accent: {legible} }}", BASE_URL, context.place.file, True))
    accent = parse_color(legible)
    if isinstance(accent, RGBA) and "tint" not in own:  # WeasyPrint has no color-mix()
        tint = _hex(1 - _TINT * (1 - level) for level in accent[:3])
        found.append(Style(f":root {{ --tint: {tint} }}", BASE_URL, context.place.file, True))
    return found


def _hex(levels: Iterable[float]) -> str:
    return "#" + "".join(f"{round(255 * level):02x}" for level in levels)


def _legible(colour: str) -> str:
    """Darkened, if it must be, to be read on white and under white: a contrast of 3 to 1."""
    if not isinstance(parsed := parse_color(colour), RGBA):
        return colour
    light = [((n + 0.055) / 1.055) ** 2.4 if n > 0.04045 else n / 12.92 for n in parsed[:3]]
    luminance = 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
    if luminance <= _PALEST:
        return colour
    darker = (n * _PALEST / luminance for n in light)
    return _hex(1.055 * n ** (1 / 2.4) - 0.055 if n > 0.0031308 else 12.92 * n for n in darker)


def for_print(context: Context, names: Sequence[str]) -> list[Style]:
    """`names` are the document's own styles, which follow those that every page has."""
    last = named(context, "ink-saver.css") if context.settings.ink_saver else []
    return [*styles(context, ["fonts.css", "base.css", *names]), *last]


def palette(context: Context) -> dict[str, str]:
    """The colours and fonts that every page has, such as "accent" and "text-font"."""
    return css.variables(style.text for style in for_print(context, []))


def coloured(svg: bytes, context: Context, known: dict[str, str] | None = None) -> bytes:
    """An ornament, in which `currentColor` is the accent. A picture sees no page's variables."""
    values = known or palette(context)

    def value(found: re.Match[bytes]) -> bytes:
        return html.escape(values.get((found[1] or b"accent").decode(), "black")).encode()

    return re.sub(rb"currentColor|var\(--([a-z0-9-]+)\)", value, svg)


def _theme(context: Context) -> str:
    known = themes(context.home)
    if theme := next((t for t in known if match_key(t) == match_key(context.theme)), ""):
        return theme
    files = [settings_file(context.home), context.game.folder / GAME_FILE if context.game else None]
    naming = re.compile(rf"""\btheme["']?\s*=\s*["']{re.escape(context.theme)}["']""", re.I)
    places = (
        Place(shown(file), number)
        for file in filter(None, files)
        for number, line in enumerate(read_text(file, shown(file)).split("\n"), 1)
        if naming.search(line.partition("#")[0])
    )
    message = f"There is no theme {quoted(context.theme)}. {advice(context.theme, known)}"
    raise Failure.at(next(places, context.place), message)


def named(context: Context, *names: str) -> list[Style]:
    """Those that exist."""
    paths = ((name, template_file(context.home, name)) for name in names)
    return [_read(path, BASE_URL + name) for name, path in paths if path]


def _read(path: Path, url: str) -> Style:
    if BUNDLED_TEMPLATES in path.parents:  # their encoding is known, and finding it is slow
        text = read_bytes(path, Place(shown(path)), limits.TEXT_BYTES).decode()
        return Style(text, url, shown(path), bundled=True)
    return Style(read_text(path, shown(path)), url, shown(path))


def _of_game(context: Context) -> list[Style]:
    game = context.game
    colours = {"accent": game.accent if game else context.accent}
    if game:
        colours |= {
            f"pool-{n}": game.pools[key].colour or "" for key, n in game.pool_numbers.items()
        }
    rules = "; ".join(f"--{name}: {colour}" for name, colour in colours.items() if colour)
    found = [Style(f":root {{ {rules} }}", BASE_URL, context.place.file, bundled=True)]
    if game and (own := game.folder / "style.css").is_file():
        text = read_text(confine(own, game.folder, Place(shown(own))), shown(own))
        found.append(Style(text, context.url(own, game.folder), shown(own)))
    return found
