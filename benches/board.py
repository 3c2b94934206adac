"""A whole game on the simulated board, with the hand and the judge."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Row, at_most, touchmove

GAMES = 200
PLIES = 80


def eighty_plies() -> str:
    """The start of a tournament game, with its captures, checks and castlings."""
    lines = (ROOT / "scenarios/chess/tournament-game.yaml").read_text().splitlines()
    moves = [move for line in lines if "play:" in line for move in line.split(":")[1].split()]
    return f"game: chess\nsteps:\n  - play: {' '.join(moves[:PLIES])}\n"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(GAMES):
            Path(folder, f"{number}.yaml").write_text(eighty_plies())
        cost = touchmove("run", folder, "--on", "board", "--jobs", "1")
    cpu = f"{cost.cpu / GAMES * 1000:.1f} ms of CPU"
    yield at_most("an 80-ply game on `board`, from power-on", cost.wall / GAMES * 1000, 20, "ms", cpu)
