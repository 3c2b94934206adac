"""How fast virtual time runs on a board. SKETCH names the folder of an OpenChess sketch, which is not in this tree."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import BINARY, Row, absent, at_least, at_most

SECONDS = 20_000


def wall_time(cache: str, *args: str | Path) -> float:
    """Of a run that may find faults, since a sketch is timed whether or not it conforms."""
    started = time.perf_counter()
    ran = subprocess.run([BINARY, *args], capture_output=True, text=True, env=os.environ | {"XDG_CACHE_HOME": cache})
    if ran.returncode not in (0, 1):
        raise RuntimeError(ran.stderr)
    return time.perf_counter() - started


def rate(target: str, folder: str) -> float:
    """The time goes by in a game, where the board scans and its back rank breathes. The start is not counted."""

    def waiting(seconds: int) -> float:
        scenario = Path(folder, "waiting.yaml")
        scenario.write_text(f"game: chess\nsteps:\n  - wait: {seconds}s\n")
        return sorted(wall_time(folder, "run", scenario, "--on", target) for _ in range(3))[1]

    return SECONDS / (waiting(SECONDS + 1) - waiting(1))


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield at_least("virtual time on `board`", rate("board", folder), 10_000, "s a second")
        if "SKETCH" not in os.environ:
            yield absent("a sketch's certificate, and its virtual time", "SKETCH=DIR")
            return
        sketch = f"sketch={os.environ['SKETCH']}"
        certificate = wall_time(folder, "certify", "openchess", "--on", sketch)
        yield at_most("a sketch's certificate, built from an empty cache", certificate, 60, "s")
        yield at_least("virtual time on a sketch", rate(sketch, folder), 1_000, "s a second")
