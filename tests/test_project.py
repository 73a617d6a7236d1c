import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import GAMES, PROJECT, dave, text

SOURCE = {
    path.relative_to(PROJECT / "sheetgen"): path.read_text("utf-8")
    for path in PROJECT.glob("sheetgen/**/*.py")
}


def test_no_logic_names_a_game():
    for code in SOURCE.values():
        assert not any(re.search(rf"""(==|in|case) \(?["']{key}["']""", code) for key in GAMES)


def test_links_in_the_docs():
    for page in (PROJECT / "README.md", *PROJECT.glob("docs/**/*.md")):
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.outside
@pytest.mark.timeout(600)
def test_a_wheel_works_in_a_clean_venv_without_the_constraints():
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    install = [
        "venv/bin/pip",
        "install",
        "--quiet",
        "--no-compile",
        PROJECT,
    ]
    subprocess.run(install, check=True)
    dave(file="campaign/characters/dave.toml")
    subprocess.run([Path("venv/bin/sheetgen").absolute(), "build"], cwd="campaign", check=True)
    assert "Handguns" in text("campaign/build/hundred-lite/sheets/dave.pdf")
    assert Path("campaign/build/hundred-lite/rules/index.html").exists()
