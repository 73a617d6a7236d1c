"""build/index.html."""

from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from sheetgen.commands.building.contents import Item
from sheetgen.commands.building.digests import digest
from sheetgen.commands.building.jobs import Result
from sheetgen.commands.building.plans import Planner
from sheetgen.documents.press.press import Press
from sheetgen.files.output import write_all
from sheetgen.files.paths import shown
from sheetgen.problems import Place, Report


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
    press = Press(planner.home, planner.settings, Place(shown(path)))
    page = press.html("index.html", games=games, errors=errors).encode(errors="replace")
    write_all({path: page})
    return Result({path: digest(page)}, Report(), set())
