"""Very large reports, and long lists of known failures."""

import json
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from harness import Row, absent, at_most, paired, touchmove
from replay import PLIES, imported, random_games

# It plays every move, and is wrong about the last position of each game.
WRONG_AT_THE_END = f"""
import json, sys
for line in sys.stdin:
    plies = 0 if '"start"' in line else plies + 1
    print(json.dumps({{"fen": "8/8/8/8/8/8/8/8 w - - 0 1"}} if plies == {PLIES} else {{}}), flush=True)
"""


def known_failures(scratch: Path, games: Path, target: str) -> Row:
    """One entry for each game, the costliest form of a list."""
    known = scratch / "known.yaml"
    known.write_text(json.dumps([{"scenario": file.name, "reason": "old"} for file in games.iterdir()]))
    report = scratch / "known.json"
    touchmove("run", games, "--on", target, "--json", report, runs=1, status=1)
    listed, plain = paired(
        lambda: touchmove("merge", report, "--known-failures", known, "--json", "/dev/null", runs=1),
        lambda: touchmove("merge", report, "--json", "/dev/null", runs=1, status=1),
    )
    return at_most("10,000 known failures, each matched: time added", listed.wall - plain.wall, 1, "s")


def large_report(scratch: Path, games: Path, target: str) -> Iterator[Row]:
    work, report = "100,000 failing 80-ply games", scratch / "large.json"
    run = touchmove("run", games, "--on", target, "--json", report, runs=1, status=1)
    yield at_most(f"{work}: the JSON report", report.stat().st_size / 1e6, 100, "MB")
    for command, cost in [
        ("run", run),
        ("diff", touchmove("diff", report, report, runs=1)),
        ("merge", touchmove("merge", report, "--json", scratch / "merged.json", runs=1, status=1)),
    ]:
        yield at_most(f"{work}: memory of `{command}`", cost.megabytes, 500, "MB", f"{cost.wall:.0f} s")


def rows() -> Iterator[Row]:
    if not find_spec("chess"):
        yield absent("large reports", "python-chess")
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch, games = Path(folder), random_games(200, PLIES)
        (scratch / "adapter.py").write_text(WRONG_AT_THE_END)
        target = f"adapter={sys.executable} {scratch}/adapter.py"
        yield known_failures(scratch, imported(scratch, games, 10_000), target)
        yield from large_report(scratch, imported(scratch, games, 100_000), target)
