"""`sheetgen build`: everything that a campaign folder calls for, and nothing that is up to date."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sheetgen.build.digests import Digests
from sheetgen.build.manifest import Manifest
from sheetgen.disk.campaign import books_in, games_in
from sheetgen.disk.paths import absolute, campaign_of, confine, is_campaign, shown
from sheetgen.problems import Failure, Place, Report
from sheetgen.terminal import echo


def campaign_for(folder: Path) -> Path:
    """Return the campaign that a folder is, or is in. One with only games or books counts."""
    if is_campaign(folder) or games_in(folder / "content") or books_in(folder / "content"):
        return absolute(folder)
    if folder.is_dir() and (home := campaign_of(folder)):
        return home
    raise Failure.at(
        Place(str(folder)),
        "There is no characters/ or content/ folder here. To begin, run: sheetgen edit",
    )


def build(
    folder: Path, flags: dict[str, Any], is_overtaken: Callable[[], bool] | None = None
) -> Report:
    """Bring a campaign's build/ up to date, and return its problems.

    `is_overtaken` is for --watch, and says whether a file has been saved again.
    """
    home = campaign_for(folder)
    index = confine(home / "build", home, Place(shown(home / "build"))) / "index.html"
    digests = Digests(home)
    manifest = Manifest(home, digests)
    campaign = digests.of_campaign(sorted(flags.items()))
    documents = manifest.documents.values()
    if manifest.campaign == campaign and all(map(manifest.is_untouched, documents)):
        echo(f"Everything is up to date. Open {shown(index)}")
        return manifest.warnings

    from sheetgen.build.update import update  # slow to import, so not before it is needed

    return update(manifest, campaign, flags, is_overtaken)
