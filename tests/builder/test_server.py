"""`sheetgen edit`: what it saves, and whom its server answers."""

import base64
import http.client
import io
import json
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import as_json, edit, run, write
from PIL import Image

from sheetgen.builder.server import serving
from sheetgen.builder.server.routes import Routes
from sheetgen.formats.links import read_link

MARA = Path("characters/hundred-lite/mara.toml")
FELIX = Path("characters/hundred-lite/felix.toml")
BUILDER = "/games/hundred-lite/builder.html"


@pytest.fixture
def at(campaign, player_of):
    """Give a way to start a player at one of the server's pages."""
    routes = Routes(campaign, None)
    return lambda path: player_of(lambda question: json.loads(routes.post(path, question).body))


@pytest.fixture
def mara(at):
    edit(MARA, "name =", '# Keep me\ngm = "She lit the false lamp"\nname =')
    player = at(BUILDER)
    player.screen = ""
    assert not player.send({"do": "open_path", "value": MARA.as_posix()})
    return player


def test_saving_changes_only_what_was_changed(mara):
    before = MARA.read_text("utf-8")
    mara.go("skills")
    mara.press("Athletics −")
    mara.press("Combat +")
    assert not mara.press("Save")
    after = before.replace("athletics = 40", "athletics = 35").replace("combat = 30", "combat = 35")
    assert MARA.read_text("utf-8") == after


def test_a_change_made_meanwhile_in_an_editor_is_kept(mara):
    mara.press("Body −")
    edit(MARA, "Harbour pilot", "Retired pilot")
    assert not mara.press("Save")
    assert "Retired pilot" in MARA.read_text("utf-8") and mara.keys["current"] == {"body": 44}
    mara.press("Body −")
    in_the_editor = edit(MARA, "body = 44", "body = 20").read_bytes()
    assert "Nothing was saved" in mara.press("Save")
    assert MARA.read_bytes() == in_the_editor
    mara.go("-review")
    mara.press("Drop my changes")
    assert mara.keys["current"] == {"body": 20}


def test_a_page_with_nothing_unsaved_follows_the_file(mara):
    edit(MARA, "Mara Quill", "Mara Finch")
    mara.go("-play")
    assert mara.view["title"] == "Mara Finch"


def test_a_link_that_the_game_master_hands_out_has_no_secret(mara):
    assert "false lamp" not in json.dumps([mara.answer, read_link(mara.link)])


def test_a_players_link_changes_the_character_that_the_campaign_has(mara, at, player_of):
    player = player_of("hundred-lite")
    player.screen = ""
    player.send({"do": "open_link", "value": mara.link})
    player.press("Body −")
    edit(MARA, "Harbour pilot", "Retired pilot")
    game_master = at(BUILDER)
    assert not game_master.send({"do": "open_link", "value": player.link})
    assert not game_master.press("Save")
    assert all(words in MARA.read_text("utf-8") for words in ("Retired", "body = 44", "false lamp"))
    assert not list(Path("characters").glob("*.toml"))


def test_a_file_from_elsewhere_is_saved_with_its_comments_and_secrets(at):
    text = '# Sent by Jo\ngm = "A spy"\n' + FELIX.read_text("utf-8").replace("portrait =", "# ")
    player = at(BUILDER)
    player.send({"do": "open_text", "name": "x.toml", "value": text})
    assert not player.press("Save")
    assert Path("characters/felix-moreau.toml").read_text("utf-8") == text


def test_a_new_character_takes_a_free_name_in_the_campaign_with_its_portrait(at):
    taken = write("characters/ada.toml", "# Another Ada")
    player = at(BUILDER)
    assert "name" in player.press("Save")
    player.go("Who you are")
    player.type("Character’s name", "../../Ada")
    player.send({"do": "portrait", "value": "new"})
    player.press("Finish it for me")
    Image.new("RGB", (40, 50), "red").save(picture := io.BytesIO(), "JPEG")
    address = f"data:image/jpeg;base64,{base64.b64encode(picture.getvalue()).decode()}"
    assert "damaged" in player.send({"do": "save", "pictures": {"new": address[:40]}})
    assert not player.send({"do": "save", "pictures": {"new": address}})
    assert as_json("check", "characters/ada-2.toml") == []
    assert player.keys["portrait"] == "ada-2.jpg" and taken.read_text() == "# Another Ada"


def test_only_characters_inside_the_campaign_are_opened_or_written(mara, tmp_path_factory):
    outside = write(tmp_path_factory.mktemp("outside") / "x.toml", FELIX.read_bytes())
    Path("characters/link.toml").symlink_to(outside)
    write("sheetgen.toml", "")
    deck = "characters/hundred-lite/gannet-rock.toml"
    mara.press("Body −")
    for path in (
        str(outside),
        f"../{outside.parent.name}/x.toml",
        "characters/link.toml",
        "sheetgen.toml",
        deck,
    ):
        assert "not one of" in mara.send({"do": "open_path", "value": path})
        mara.work["path"] = path
        assert mara.press("Save")
    assert outside.read_bytes() == FELIX.read_bytes()


def test_the_party_is_saved_together_or_not_at_all(at):
    party = at("/games/hundred-lite/party.html")

    def panel(path):
        return next(each for each in party.all("panel") if each["key"] == path.as_posix())

    party.submit("Log: Experience", value="2")
    party.type("Will", 31, panel(MARA))
    party.submit("Log: Found", panel(MARA), value="Storm Lantern")
    party.press("Dead", panel(FELIX))
    untouched = FELIX.read_bytes()
    write(MARA, MARA.read_text("utf-8") + "\n[current]\nwill = 5\n")
    assert "Nothing was saved" in party.press("Save")
    assert FELIX.read_bytes() == untouched
    edit(MARA, "will = 5\n", "")
    assert not party.press("Save")
    assert 'status = "dead"' in FELIX.read_text("utf-8")
    text = MARA.read_text("utf-8")
    assert all(line in text for line in ("experience = 2", "Storm Lantern", "Will −29 (31)"))
    assert as_json("check", "characters/hundred-lite") == []


def test_the_first_page_lists_characters_and_games_and_names_a_broken_file(at):
    write("characters/broken.toml", "name = ")
    page = at("/")
    assert page.find("button", "Mara Quill")["href"].endswith(
        f"builder.html#file={MARA.as_posix()}"
    )
    assert page.find("button", "Hunters")["href"] == "/games/hunters/builder.html#new"
    assert "broken.toml:1" in page.all("paragraph")[0]["text"]


def request(address, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", urlsplit(address).port)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path, body, {"Host": urlsplit(address).netloc, **named})
    with connection.getresponse() as response:
        return response.status


def test_the_server_refuses_other_hosts_and_origins(campaign):
    with serving(campaign) as address:
        get, post = (partial(request, address, method) for method in ("GET", "POST"))
        own = {"Origin": address.rstrip("/"), "Content_Type": "application/json"}
        assert get(BUILDER) == post(BUILDER, "{}", **own) == 200
        assert get(BUILDER, Sec_Fetch_Site="same-site", Sec_Fetch_Dest="document") == 200
        assert get(BUILDER, Host="example.org") == 403
        assert get(BUILDER, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe") == 403
        for origin in ("http://example.org", "http://localhost:1", "null"):
            assert post(BUILDER, "{}", **own | {"Origin": origin}) == 403
        assert post(BUILDER, "{}", Content_Type="application/json") == 403
        assert post(BUILDER, "{}", **own | {"Content_Type": "text/plain"}) == 415
        assert post(BUILDER, **own | {"Content_Length": "99999999"}) == 413
        assert post(BUILDER, "[", **own) == 400
        assert get(f"/{MARA.as_posix()}") == get("/builder/../sheetgen.toml") == 404


def test_the_command_says_what_it_cannot_open(campaign):
    assert "mara.toml" in run("edit", "characters/hundred-lite/marra.toml", status=1).output
    assert "open-d100" in run("edit", "open-d10", status=2).output
    assert "not one of" in run("edit", "characters/hundred-lite/gannet-rock.toml", status=2).output
