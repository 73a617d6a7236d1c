"""The builder's actions that need the campaign's files: opening a character, and saving it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import quote

from sheetgen.builder.engine import exchange
from sheetgen.builder.engine.desk import Desk, Host, Result, refuse
from sheetgen.builder.engine.widgets import Block, Button, Change, Panel, Paragraph, Pdf
from sheetgen.builder.engine.work import Work
from sheetgen.builder.server.campaign import Campaign, Member, file_query
from sheetgen.builder.web.prose import game_prose
from sheetgen.disk import images
from sheetgen.disk.output import slug, write_new
from sheetgen.disk.reading import read_text
from sheetgen.formats import links, toml
from sheetgen.formats.links import Keys
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.editing.changes import apply_changes
from sheetgen.load.editing.files import change_files
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Problem, Report


def host_for(campaign: Campaign, game: Game) -> Host:
    """Return what the engine needs to answer for a game in this campaign."""
    own = {"open_path": _open_path, "open_link": _open_link, "reload": _reload, "save": _save}
    actions = {name: partial(action, campaign) for name, action in own.items()}
    return Host(game, partial(game_prose, game), actions, _portrait_address)


def desk_of(campaign: Campaign, member: Member) -> Desk:
    """Return a character as its file has it now."""
    return exchange.opened(host_for(campaign, member.game), member.keys).with_work(path=member.path)


def refreshed(campaign: Campaign, work: Work) -> Work:
    """Return work with its file's present keys, unless it has changes that aren't saved."""
    if work.path and work.keys == work.opened and not work.picture:
        with Report().catching():  # if the file is gone or spoilt, saving will say so
            return _reread(campaign, work, work.path).work
    return work


def merge(campaign: Campaign, works: Mapping[str, Work]) -> None:
    """Make in each file the changes that its work has, or else in none of them."""
    changes: dict[Path, Callable[[str], str]] = {}
    for path, work in works.items():
        member = campaign.member(path)
        changes[campaign.inside(path)] = partial(_merged, member, work.opened, work.keys)
    change_files(changes)


def _merged(member: Member, before: Keys, after: Keys, text: str) -> str:
    """Return a file's text with some changes, or fail if it has changed the same thing."""
    edit = apply_changes(member.game, text, before, after, member.path)
    if edit.conflicts:
        first = _("Nothing was saved, since {file} has been changed there too:", file=member.path)
        lines = (first, *edit.conflicts, _("Make the two agree, or drop your changes."))
        raise Failure(*(Problem(Place(""), line) for line in lines))
    return edit.text


def _reread(campaign: Campaign, work: Work, path: str) -> Desk:
    """Return a character as its file has it, with what only the browser knows of it."""
    desk = desk_of(campaign, campaign.member(path))
    return desk.with_work(marked=work.marked, mode=work.mode, stride=work.stride, run=work.run)


def _open_path(campaign: Campaign, desk: Desk, change: Change) -> Result:
    member = campaign.member(str(change["value"]))
    if member.game.id != desk.game.id:
        refuse(_("This character is for another game: {game}.", game=member.game.name))
    return Result(desk_of(campaign, member))


def _open_link(campaign: Campaign, desk: Desk, change: Change) -> Result:
    """Open a link. If the campaign has that character, open it with the link's changes unsaved."""
    arrived = exchange.open_link(desk, change).desk
    link = links.read_link(str(change["value"]))._replace(keys=arrived.keys)
    names = {match_key(str(keys.get("name"))) for keys in (link.keys, *link.earlier)}
    for member in campaign.members(Report()):
        if member.game.id == desk.game.id and match_key(member.name) in names:
            own = desk_of(campaign, member)
            text = read_text(campaign.inside(member.path), member.path)
            text = _merged(member, link.base_for(own.keys) or {}, link.keys, text)
            merged = exchange.opened(desk.host, toml.plain(text, member.path))
            return Result(own.with_keys(merged.keys))
    return Result(arrived)


def _reload(campaign: Campaign, desk: Desk, _change: Change) -> Result:
    """Drop the changes that aren't saved."""
    return Result(_reread(campaign, desk.work, desk.work.path))


def _save(campaign: Campaign, desk: Desk, change: Change) -> Result:
    """Write the character's file and any new portrait, and show its sheet."""
    if not desk.keys.get("name"):
        refuse(_("Give the character a name."))
    path = desk.work.path or campaign.free_path(Path("characters"), slug(desk.name), ".toml")
    portraits = {}
    if picture := change.get("pictures", {}).get(desk.work.picture):
        name = campaign.free_path(Path(path).parent, Path(path).stem, ".jpg")
        portraits[campaign.inside(name)] = _jpeg(picture)
        desk = desk.with_keys({**desk.keys, "portrait": Path(name).name})
    if desk.work.path:
        _rewrite(campaign, desk.work, portraits)
    else:
        write_new({**portraits, campaign.inside(path): exchange.file_text(desk).encode()})
    saved = _reread(campaign, desk.work, path)
    return Result(saved, dialog=_saved_dialog(path), saved_as=f"#{file_query(path)}")


def _rewrite(campaign: Campaign, work: Work, portraits: Mapping[Path, bytes]) -> None:
    """Merge a character into its file. If that fails, its new portrait is taken back."""
    campaign.member(work.path)  # which refuses any other path, before a thing is written
    write_new(portraits)
    try:
        merge(campaign, {work.path: work})
    except Failure:
        for path in portraits:
            path.unlink()
        raise


def _jpeg(address: str) -> bytes:
    """Return the picture in a data address, once it has been checked to be one."""
    if not address.startswith("data:image/jpeg;base64,"):
        refuse(_("This browser can’t read that picture. Try a JPEG or a PNG."))
    return images.from_data_url(address, Place(_("Portrait"))).data


def _portrait_address(work: Work) -> str:
    name = quote(str(work.opened.get("portrait", "")))  # so that a new picture has a new address
    return f"/portrait?{file_query(work.path)}&name={name}" if work.path and name else ""


def _saved_dialog(path: str) -> Panel:
    address = f"/sheet.pdf?{file_query(path)}"
    buttons: list[Block] = [Button(_("Open the PDF"), href=address, look="main"), Paragraph(path)]
    blocks: list[Block] = [
        Panel("ways", "buttons", buttons),
        Pdf(_("The sheet"), f"{address}#navpanes=0&view=FitH"),
    ]
    return Panel("saved", "stack", blocks, _("Saved"))
