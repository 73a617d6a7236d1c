"""build/index.html."""

from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from sheetgen.build.contents import Item
from sheetgen.build.digests import digest
from sheetgen.build.jobs import Result
from sheetgen.build.planner import Planner
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import shown
from sheetgen.problems import Place, Report
from sheetgen.render.context import Context
from sheetgen.render.templating import render


def write_index(path: Path, planner: Planner, items: list[Item]) -> Result:
    def url(file: Path | None) -> str:
        if not file or not file.is_file():
            return ""
        return quote(file.relative_to(path.parent).as_posix(), errors="surrogateescape")

    links = defaultdict(list)
    for item in items:
        if output := url(item.job.output):
            links[item.game].append((item, output, url(item.job.preview)))
    most_played_first = sorted(links, key=lambda game: (-len(links[game]), game.id))
    games = [
        (game, url(planner.folder(game) / "rules" / "index.html"), links[game])
        for game in most_played_first
    ]
    errors = [str(problem) for problem in planner.report.in_order() if problem.severity == "error"]
    context = Context(home=planner.home, settings=planner.settings, place=Place(shown(path)))
    page = render(context, "index.html", games=games, errors=errors).encode(errors="replace")
    write_all({path: page})
    return Result({path: digest(page)}, Report(), frozenset())
