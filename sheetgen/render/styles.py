"""Which stylesheets a document gets, and in what order."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.disk.paths import BUNDLED_TEMPLATES, confine, shown
from sheetgen.disk.reading import read_text
from sheetgen.names import advice, match_key, quoted
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import BASE_URL, template_file
from sheetgen.render.context import Context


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
    known = themes(context.home)
    if not (theme := next((t for t in known if match_key(t) == match_key(context.theme)), "")):
        message = f"There is no theme {quoted(context.theme)}. {advice(context.theme, known)}"
        raise Failure.at(context.place, message)
    files = [file for name in names for file in (name, f"themes/{theme}/{name}")]
    return [*named(context, *files), *_of_game(context), *named(context, "theme.css")]


def named(context: Context, *names: str) -> list[Style]:
    """Those that exist."""
    paths = ((name, template_file(context.home, name)) for name in names)
    return [
        Style(read_text(p, shown(p)), BASE_URL + name, shown(p), BUNDLED_TEMPLATES in p.parents)
        for name, p in paths
        if p
    ]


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
