import re

import pytest
from helpers import GAMES, PROJECT, dave, run

from sheetgen import __version__
from sheetgen.cli import cli
from sheetgen.cli.tables import print_table

COMMANDS = cli.list_commands(None)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example_and_explains_every_flag(command):
    said = run(command, "--help").stdout
    assert f"\n    sheetgen {command}" in said and max(map(len, said.splitlines())) <= 100
    flags = [each for each in cli.get_command(None, command).params if each.opts[0][0] == "-"]
    assert all(flag.help for flag in flags)


def test_no_summary_is_cut_off():
    assert not re.search(r"\.\.\.$", run("--help").stdout.partition("Commands:")[2], re.M)


def test_every_command_and_flag_is_in_the_docs():
    docs = " ".join(page.read_text("utf-8") for page in PROJECT.glob("docs/**/*.md"))
    for command in COMMANDS:
        flags = [
            [*each.opts, *each.secondary_opts] for each in cli.get_command(None, command).params
        ]
        assert f"`{command}" in docs
        assert [f for f in flags if f[0][0] == "-" and not any(n in docs for n in f)] == [], command


def test_version_and_wrong_usage():
    assert __version__ in run("--version").stdout
    assert "Did you mean mayhem?" in run("odds", "mayhen", status=2).stderr
    run("sheet", status=2)


def test_a_refusal_offers_only_what_is_taken():
    for asked in ("epub", "gif"):
        assert "must be pdf or png." in run("sheet", dave(), "--format", asked, status=2).stderr
    assert "must be a4, letter, or a" in run("screen", dave(), "--paper", "x", status=2).stderr


@pytest.mark.parametrize("game", GAMES)
def test_show_keeps_within_100_columns(game):
    for file in (PROJECT / "characters" / game).glob("*.toml"):
        assert max(map(len, run("show", file, "--gm").stdout.splitlines()), default=0) <= 100


def test_a_table_too_wide_goes_on_below_and_loses_nothing(capsys):
    head = ["Name", *(f"Column{number}" for number in range(20))]
    print_table(head, [["龍" * 70, *range(100, 120)]])
    said = capsys.readouterr().out
    assert re.findall(r"\b1\d\d\b", said) == [str(number) for number in range(100, 120)]
    assert said.count("龍") == 70 * said.count("Name")
    assert all(len(line) + line.count("龍") <= 100 for line in said.splitlines())
