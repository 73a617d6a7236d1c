"""Which stylesheets a document gets, and in what order."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sheetgen import limits
from sheetgen.disk.campaign import GAME_FILE, settings_file
from sheetgen.disk.paths import BUNDLED_TEMPLATES, confine, shown
from sheetgen.disk.reading import read_bytes, read_text
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place
from sheetgen.render import css
from sheetgen.render.assets import BASE_URL, template_file
from sheetgen.render.colours import legible, tint_of
from sheetgen.render.context import Context


class Style(NamedTuple):
    """One stylesheet."""

    text: str
    url: str  # that its own addresses are relative to
    file: str  # for messages
    bundled: bool = False  # ours, and not the user's


def themes(home: Path) -> list[str]:
    """List the ids of the bundled themes, and of the campaign's own."""
    folders = (top / "themes" for top in (home / "templates", BUNDLED_TEMPLATES))
    own = {theme.name for top in folders for theme in top.glob("[!.]*") if theme.is_dir()}
    return sorted({"plain", *own})


def styles(context: Context, names: Sequence[str]) -> list[Style]:
    """Read the stylesheets of these names, each followed by the theme's file of that name.

    The game's colours and style come next, and the user's theme.css overrides them all.
    """
    theme = _theme(context)
    files = [file for name in names for file in (name, f"themes/{theme}/{name}")]
    found = [*named(context, *files), *_of_game(context), *named(context, "theme.css")]
    if context.colour:
        rule = f":root {{ --accent: {context.colour}; --band: var(--accent) }}"
        found.append(Style(rule, BASE_URL, context.place.file, bundled=True))
    return [*found, *_worked_out_colours(context, found)]


def _worked_out_colours(context: Context, found: list[Style]) -> list[Style]:
    """Return the styles that darken too pale an accent, and that make the tint follow it."""
    given = css.variables(style.text for style in found).get("accent", "")
    accent, rules = legible(given), []
    if accent != given:
        rules.append(f":root {{ --accent: {accent} }}")
    has_own_tint = "tint" in css.variables(style.text for style in found if not style.bundled)
    tint = tint_of(accent)  # WeasyPrint has no color-mix()
    if tint and (context.colour or not has_own_tint):
        rules.append(f":root {{ --tint: {tint} }}")
    return [Style(rule, BASE_URL, context.place.file, bundled=True) for rule in rules]


def for_print(context: Context, names: Sequence[str]) -> list[Style]:
    """Read a printed document's stylesheets: those that every page has, and then these."""
    return list(_for_print(context, tuple(names)))


@lru_cache(maxsize=32)  # a context lasts for one job, in which every measuring of text asks again
def _for_print(context: Context, names: tuple[str, ...]) -> list[Style]:
    found = styles(context, ["fonts.css", "base.css", *names])
    return [*found, *named(context, "ink-saver.css")] if context.settings.ink_saver else found


def palette(context: Context) -> dict[str, str]:
    """Return the colours and fonts that every page has, such as "accent" and "text-font"."""
    return css.variables(style.text for style in for_print(context, []))


def coloured(svg: bytes, context: Context, known: dict[str, str] | None = None) -> bytes:
    """Fill in an ornament's variables, and make its `currentColor` the accent.

    A picture sees none of its page's variables. `known` is the `palette`, if that is at hand.
    """
    values = known or palette(context)

    def value(found: re.Match[bytes]) -> bytes:
        return html.escape(values.get((found[1] or b"accent").decode(), "black")).encode()

    return re.sub(rb"currentColor|var\(--([a-z0-9-]+)\)", value, svg)


def _theme(context: Context) -> str:
    """Return the id of the document's theme, or fail if there is no such one."""
    known = themes(context.home)
    if theme := next((t for t in known if match_key(t) == match_key(context.theme)), ""):
        return theme
    message = f"There is no theme {quoted(context.theme)}. {advice(context.theme, known)}"
    raise Failure.at(_place_of_theme(context), message)


def _place_of_theme(context: Context) -> Place:
    """Find the line of sheetgen.toml or game.toml that names the document's theme."""
    files = [settings_file(context.home), context.game.folder / GAME_FILE if context.game else None]
    naming = re.compile(rf"""\btheme["']?\s*=\s*["']{re.escape(context.theme)}["']""", re.I)
    places = (
        Place(shown(file), number)
        for file in filter(None, files)
        for number, line in enumerate(read_text(file, shown(file)).split("\n"), 1)
        if naming.search(line.partition("#")[0])
    )
    return next(places, context.place)


def named(context: Context, *names: str) -> list[Style]:
    """Read those of these stylesheets that exist: the user's own, or else the bundled ones."""
    paths = ((name, template_file(context.home, name)) for name in names)
    return [_read(path, BASE_URL + name) for name, path in paths if path]


def _read(path: Path, url: str) -> Style:
    if BUNDLED_TEMPLATES in path.parents:  # their encoding is known, and finding it is slow
        text = read_bytes(path, Place(shown(path)), limits.TEXT_BYTES).decode()
        return Style(text, url, shown(path), bundled=True)
    return Style(read_text(path, shown(path)), url, shown(path))


def _of_game(context: Context) -> list[Style]:
    """Return a style that sets a game's or a book's colours, and the game's style.css."""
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
