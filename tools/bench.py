"""Times whole runs of sheetgen, in floors. docs/speed.md has the method and the figures."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

RUNS = 5
SHEETGEN = [sys.executable, "-m", "sheetgen"]
FLOOR = [sys.executable, "-c", "import weasyprint; weasyprint.HTML(string='x').write_pdf()"]
NPC = """
[[npc]]
name = "Alley Stalker {n}"
description = "Walks almost like a person. Runs on all fours."
attributes = {{ body = {body}, mind = 20, will = 35 }}
strengths = ["Athletics", "Subterfuge"]
weaknesses = ["Social", "bright light"]
resistance = {{ body = 5 }}
attacks = [{{ name = "Claws", damage = "2d10", harms = "body", resist_with = "Athletics" }}]
notes = "Wants to get back to nest {n} unseen."
"""


def run(command: list[str]) -> tuple[float, float]:
    """Seconds, and the largest process's megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, megabytes


def in_floors(job: Callable[[], float], runs: int = RUNS) -> tuple[float, float]:
    """The median seconds, and that over the median of floors taken between the runs."""
    pairs = [(run(FLOOR)[0], job()) for _ in range(runs + 1)][1:]
    floor, seconds = map(statistics.median, zip(*pairs, strict=True))
    return seconds, seconds / floor


def watched(character: Path) -> tuple[float, float]:
    sheet = Path("build/hundred-lite/sheets", character.stem + ".pdf")
    watcher = subprocess.Popen(
        [*SHEETGEN, "build", "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert watcher.stdout
    lines = watcher.stdout
    next(line for line in lines if line.startswith("Watching"))

    def save() -> float:
        before, text = sheet.stat().st_mtime_ns, character.read_text("utf-8")
        start = time.perf_counter()
        character.write_text(text.replace('name = "', 'name = "x', 1), "utf-8")
        while sheet.stat().st_mtime_ns == before:
            time.sleep(0.002)
        seconds = time.perf_counter() - start
        next(line for line in lines if line.startswith("Printed"))
        return seconds

    try:
        return in_floors(save)
    finally:
        watcher.terminate()


def dungeonsheets() -> dict[str, list[str]]:
    """Its own starter character, once and ten times, if it is installed."""
    program = shutil.which("makesheets", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    if not program or not shutil.which("pdftk"):
        print("dungeonsheets or pdftk isn't installed, so there is no comparison.")
        return {}
    files = [f"fighter{n}.py" for n in range(10)]
    for file in files:
        Path(file).write_text(
            'dungeonsheets_version = "0.19.0"\nname = "Ada"\nclasses = ["Fighter"]\nlevels = [3]\n'
            'race = "Human"\nbackground = "Soldier"\nweapons = ["longsword"]\n'
        )
    return {
        "dungeonsheets, one sheet": [program, files[0]],
        "dungeonsheets, ten": [program, *files],
    }


def main() -> None:
    run([*SHEETGEN, "new", "hundred-lite", "--random", "--count", "10", "--seed", "1"])
    one = min(Path("characters").iterdir())
    for count in (90, 900):
        npcs = "".join(NPC.format(n=n, body=20 + n % 60) for n in range(count))
        Path(f"{count}.toml").write_text(f'game = "hundred-lite"\n{npcs}')
    run([*SHEETGEN, "build"])
    jobs = {
        "check, 10 characters": [*SHEETGEN, "check", "characters"],
        "one sheet": [*SHEETGEN, "sheet", str(one), "-o", "one.pdf"],
        "ten sheets": [*SHEETGEN, "sheet", "characters", "-o", "ten"],
        "90 cards": [*SHEETGEN, "cards", "90.toml", "-o", "90.pdf"],
        "build, nothing changed": [*SHEETGEN, "build"],
    }
    results = {}
    for name, command in (jobs | dungeonsheets()).items():
        results[name] = in_floors(lambda command=command: run(command)[0])
        print(f"{name:26}{results[name][0]:7.2f} s{results[name][1]:7.2f} floors", flush=True)
    print("{:26}{:7.2f} s{:7.2f} floors".format("--watch, save to sheet", *watched(one)))
    seconds, megabytes = run([*SHEETGEN, "cards", "900.toml", "-o", "900.pdf"])
    times = seconds / results["90 cards"][0]
    print(f"{'900 cards':26}{seconds:7.2f} s{times:7.2f} times 90 cards, {megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
