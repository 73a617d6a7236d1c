"""Takes a character in and gives it out: as a file's text, and as a link."""

from sheetgen import limits
from sheetgen.builder.engine.desk import Desk, Host, Result, refuse
from sheetgen.builder.engine.widgets import Block, Button, Change, Panel, Paragraph, Share
from sheetgen.builder.engine.work import Work
from sheetgen.disk.output import slug
from sheetgen.formats import links, toml, toml_text
from sheetgen.formats.links import Keys
from sheetgen.language import _
from sheetgen.load.secrets import public_keys
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure

_OWN_SPELLING = ("game", "name", "portrait")  # keys that the engine looks for by these very names


def new_work(host: Host) -> Work:
    return Work(keys={"game": host.game.id})


def opened(host: Host, keys: Keys) -> Desk:
    """Return a desk for keys from outside, or refuse them if they are no character of this game."""
    game = host.game
    keys = {(match_key(k) if match_key(k) in _OWN_SPELLING else k): v for k, v in keys.items()}
    named = str(keys.get("game", game.id))
    if match_key(named) not in (match_key(game.id), match_key(game.name)):
        refuse(_("This character is for another game: {game}.", game=quoted(named)))
    if not isinstance(keys.get("name", ""), str | int):
        refuse(_("This is not a character."))
    public = links.as_json(public_keys(game, {"game": game.id, **keys}))
    desk = Desk(host, Work(keys=public, opened=public))
    if desk.misreadings:
        raise Failure(*desk.misreadings)
    return desk


def open_link(desk: Desk, change: Change) -> Result:
    """Open the character in a link. What it holds is the base for merging what is sent back.

    If it is one of the browser's `others`, by id, that one is brought up to date instead.
    """
    link = links.read_link(str(change["value"]))
    arrived = opened(desk.host, _without_portrait(link.keys))
    for key, kept in change.get("others", {}).items():
        work = Work.from_page(kept)
        if work.earlier and work.keys.get("name") == arrived.keys.get("name"):
            return _brought_up_to_date(Desk(desk.host, work), arrived, key)
    return Result(arrived.with_work(earlier=_with_version(list(link.earlier), arrived.keys)))


def _brought_up_to_date(own: Desk, arrived: Desk, key: str) -> Result:
    """Merge what has arrived into a character, keeping what its player has done since sending it.

    If both have changed one thing, what arrived is opened as a character of its own.
    """
    from sheetgen.load.editing.changes import apply_changes  # a browser starts sooner without it

    base = links.Link(own.keys, tuple(own.work.earlier)).base_for(arrived.keys) or {}
    edit = apply_changes(own.game, toml_text.lines(own.keys), base, arrived.keys)
    merged = own.with_work(
        keys=links.as_json(toml.plain(edit.text, own.name)),
        earlier=_with_version(own.work.earlier, arrived.keys),
    )
    if edit.conflicts or merged.misreadings:
        said = _("This clashes with your own changes to {name}, so both are kept.", name=own.name)
        return Result(arrived.with_work(earlier=[arrived.keys]), (said, *edit.conflicts))
    return Result(merged, (_("{name} is up to date.", name=own.name),), same_as=key)


def open_text(desk: Desk, change: Change) -> Result:
    """Open the text of a character's file, and keep it so that a download has its comments."""
    text = str(change["value"]).removeprefix("\ufeff").replace("\r\n", "\n")
    if len(text) > limits.TEXT_BYTES:
        refuse(_("That file is too large to be a character."))
    if "\ufffd" in text:  # the browser's mark for bytes that it couldn't read
        refuse(_("This file isn’t text in UTF-8. Save it so, and open it again."))
    after = opened(desk.host, toml.plain(text, str(change["name"])))
    return Result(after.with_work(text=text, earlier=[_without_portrait(after.keys)]))


def send(desk: Desk, _change: Change) -> Result:
    """Show the character's link, and note that it may have been sent as it now is."""
    keys, work = link_keys(desk), desk.work
    # The game master hands out what the file has, and that is the base for what comes back.
    earlier = [_without_portrait(work.opened)] if work.path else work.earlier
    fragment = links.write_link(links.Link(keys, tuple(earlier)))
    if desk.host.can_save:
        advice = _("Give this link to the player. It holds none of your secrets.")
    else:
        advice = _("Send this link to your game master. It holds all but the portrait.")
    download = Button(_("Download the file"), {"do": "download"})
    blocks: list[Block] = [Paragraph(advice), Share(fragment), Panel("file", "buttons", [download])]
    after = desk.with_work(earlier=_with_version(earlier, keys))
    return Result(after, dialog=Panel("send", "stack", blocks, _("Send")))


def download(desk: Desk, _change: Change) -> Result:
    """Give the character's file, and beside it any portrait that was chosen in the browser."""
    picture, stem = desk.work.picture, slug(desk.name)
    whole = desk.with_keys({**desk.keys, "portrait": f"{stem}.jpg"}) if picture else desk
    files = {"name": f"{stem}.toml", "portrait": picture, "portrait_name": f"{stem}.jpg"}
    return Result(desk, download={**files, "text": file_text(whole)})


def file_text(desk: Desk) -> str:
    """Return the character's TOML: the text that it came from with its changes, or a new one."""
    # A browser starts sooner without these.
    from sheetgen.load.editing.changes import apply_changes, with_dates
    from sheetgen.load.new.character_text import character_text

    if desk.work.text:
        return apply_changes(desk.game, desk.work.text, desk.work.opened, desk.keys).text
    keys = {"game": desk.game.id, "name": desk.name, **desk.keys}
    return character_text(desk.game, with_dates(keys))


def undo(desk: Desk, change: Change) -> Result:
    """Go back to earlier work. What has been sent since stays sent, and the settings stay."""
    earlier = Work.from_page(change["value"]) if change["value"] else new_work(desk.host)
    kept = {name: getattr(desk.work, name) for name in ("earlier", "mode", "stride")}
    return Result(Desk(desk.host, earlier).with_work(**kept))


def link_keys(desk: Desk) -> Keys:
    """Return the keys as a link holds them: with no portrait, and nothing typed as a secret."""
    return links.as_json(_without_portrait(public_keys(desk.game, desk.keys)))


def unsent_changes(desk: Desk) -> int | None:
    """Count the changes since the character was last sent or received, if it ever was."""
    earlier = desk.work.earlier
    return links.count_changes(earlier[-1], link_keys(desk)) if earlier else None


def _without_portrait(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if match_key(key) != "portrait"}


def _with_version(earlier: list[Keys], keys: Keys) -> list[Keys]:
    """Add a version as the newest. When there are too many, the first still stays."""
    versions = [*(version for version in earlier if version != keys), keys]
    return versions[:1] + versions[1:][1 - links.MOST_VERSIONS :]


ACTIONS = {
    "open_link": open_link,
    "open_text": open_text,
    "send": send,
    "download": download,
    "undo": undo,
}
