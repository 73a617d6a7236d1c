"""The first page of `sheetgen edit`: the campaign's characters, and the games for a new one."""

from urllib.parse import quote

from sheetgen.builder.engine.widgets import Block, Button, OptionCard, Panel, Paragraph, View
from sheetgen.builder.server.campaign import Campaign, Member, file_query
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.secrets import public_keys
from sheetgen.names import match_key
from sheetgen.problems import Place, Report


def builder_address(game: Game) -> str:
    return f"/games/{quote(game.id)}/builder.html"


def address_of(member: Member) -> str:
    """Return the address at which the builder opens a character's file."""
    return f"{builder_address(member.game)}#{file_query(member.path)}"


def listing(campaign: Campaign) -> View:
    """Return the page. A file or a game that can't be read is named with its fault."""
    report = Report()
    members = list(campaign.members(report))
    games = []
    for key in campaign.game_folders():
        with report.catching():
            games.append(campaign.game(key, Place(key)))
    played = list(dict.fromkeys(member.game for member in members))
    blocks: list[Block] = [Paragraph(str(problem), "wrong") for problem in report.in_order()]
    for game in played:
        tiles = [_member_tile(member) for member in members if member.game is game]
        blocks.append(Panel(game.id, "cards", [*tiles, _party_tile(game)], game.name))
    tiles = [_game_tile(game) for game in sorted(games, key=lambda game: game not in played)]
    blocks.append(Panel("new games", "cards", tiles, _("Make a character")))
    return View("", campaign.home.name, _("The campaign"), blocks, layout="campaign")


def _member_tile(member: Member) -> OptionCard:
    keys = {match_key(key): value for key, value in public_keys(member.game, member.keys).items()}
    button = Button(member.name, href=address_of(member))
    about = str(keys.get("player") or keys.get("description", ""))
    return OptionCard(
        member.path, button, about=about, details=member.path.removeprefix("characters/")
    )


def _party_tile(game: Game) -> OptionCard:
    address = f"/games/{quote(game.id)}/party.html"
    button = Button(
        _("The party"), href=address, icon="dice", spoken=f"{_('The party')}: {game.name}"
    )
    return OptionCard(
        "party", button, about=_("Wounds, finds and improvement, at the end of an evening")
    )


def _game_tile(game: Game) -> OptionCard:
    button = Button(game.name, href=f"{builder_address(game)}#new")
    return OptionCard(game.id, button, about=game.tagline)
