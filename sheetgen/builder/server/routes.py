"""What the server has at each address.

/                         the campaign's characters and games
/open?file=PATH           leads to the builder, with that character
/sheet.pdf, /portrait     likewise of ?file=PATH
/games/ID/builder.html    the builder; party.html is that game's party
/games/ID/rules?topic=ID  leads into the game's rules, which are beside the builder as on its site

Each page loads its assets from builder/ beside it, and asks its questions of its own address.
"""

import re
import threading
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from sheetgen.builder.engine.answering import answer
from sheetgen.builder.engine.widgets import for_page
from sheetgen.builder.engine.work import Work
from sheetgen.builder.server import party
from sheetgen.builder.server.campaign import Campaign
from sheetgen.builder.server.listing import address_of, listing
from sheetgen.builder.server.replies import Reply, as_json, redirect
from sheetgen.builder.server.saving import host_for, refreshed
from sheetgen.builder.web.page import PAGE, page_assets, page_html
from sheetgen.builder.web.topics import Headings, rule_addresses
from sheetgen.game.game import Game
from sheetgen.problems import Place

_ASSETS = "builder/"
_PARTY = "party.html"


class Routes:
    """Finds the reply to a request, or None if there is nothing at its address."""

    def __init__(self, home: Path, game_folder: Path | None) -> None:
        self.campaign = Campaign(home, game_folder)
        self.one_at_a_time = threading.Lock()  # so that a page's many files are made only once
        self.assets: dict[Game | None, dict[str, bytes]] = {}  # as of each page's last loading
        self.rulebook = lru_cache(maxsize=2)(self._rulebook)

    def get(self, path: str, query: dict[str, str]) -> Reply | None:
        """Return the page, the asset or the file at an address."""
        if path == "/sheet.pdf":  # which is slow, and so keeps nobody waiting
            return Reply(self._sheet(query.get("file", "")), ".pdf")
        with self.one_at_a_time:
            if path == "/open":
                return redirect(address_of(self.campaign.member(query.get("file", ""))))
            if path == "/portrait":
                return Reply(*self.campaign.portrait(query.get("file", "")))
            game, name = self._split(path)
            if name in ((PAGE, _PARTY) if game else ("",)):
                return Reply(self._page(game, name), ".html")
            if name.startswith(_ASSETS):
                return _file(self._assets(game), name.removeprefix(_ASSETS))
            return self._rules(game, name, query) if game else None

    def post(self, path: str, question: dict[str, Any]) -> Reply | None:
        """Return the answer to a question from the page at this address."""
        with self.one_at_a_time:
            game, name = self._split(path)
            with self.campaign.context(game).speaking():
                if game and name == PAGE:
                    return as_json(answer(host_for(self.campaign, game), self._refreshed(question)))
                if game and name == _PARTY:
                    return as_json(party.answer(self.campaign, game, question))
                return None if name else as_json({"view": for_page(listing(self.campaign))})

    def _split(self, path: str) -> tuple[Game | None, str]:
        """Return the game that an address is under, if it is under one, and the rest of it."""
        found = re.fullmatch("/games/([^/]+)/(.*)", path)
        if found and found[1] in self.campaign.game_folders():
            return self.campaign.game(found[1], Place("")), found[2] or "index.html"
        return None, path.removeprefix("/")

    def _refreshed(self, question: dict[str, Any]) -> dict[str, Any]:
        """Return a question that only asks for a screen, with its character as the file now is."""
        if question.get("change") or not question.get("work"):
            return question
        work = refreshed(self.campaign, Work.from_page(question["work"]))
        return {**question, "work": work.for_page()}

    def _page(self, game: Game | None, name: str) -> bytes:
        """Return one of the three pages. Its assets are made afresh, as a style may change."""
        self.assets.pop(game, None)
        context = self.campaign.context(game)
        # Another campaign may later be served on this port, and must not see this one's work.
        setup: dict[str, Any] = {"store": str(self.campaign.home), "rules": {"": "rules?topic=*"}}
        if name != PAGE:
            setup["only"] = "party" if game else "campaign"
        return page_html(context, game.name if game else "sheetgen", _ASSETS, setup)

    def _assets(self, game: Game | None) -> dict[str, bytes]:
        if game not in self.assets:
            texts = [phrase.text for phrase in game.phrases] if game else []
            self.assets[game] = page_assets(self.campaign.context(game), texts)
        return self.assets[game]

    def _rules(self, game: Game, name: str, query: dict[str, str]) -> Reply | None:
        """Return a file of the game's site, or lead to where it explains a topic."""
        files, headings = self.rulebook(game)
        if name != "rules":
            return _file(files, name)
        address = rule_addresses(game, headings).get(query.get("topic", ""), "index.html")
        return redirect(quote(address, safe="#%/"))

    def _rulebook(self, game: Game) -> tuple[dict[str, bytes], Headings]:
        from sheetgen.documents.book.publishing import rules_site

        return rules_site(self.campaign.context(game), game)

    def _sheet(self, path: str) -> bytes:
        """Return a character's PDF, marked as a draft if it breaks a rule."""
        from sheetgen import api

        file = self.campaign.home / self.campaign.member(path).path
        is_legal = not any(problem["severity"] == "error" for problem in api.check(file))
        return api.sheet(file) if is_legal else api.sheet(file, draft=True)


def _file(files: dict[str, bytes], name: str) -> Reply | None:
    return Reply(files[name], PurePosixPath(name).suffix) if name in files else None
