"""The reports that the browser opens. Each is written once, by the program that TOUCHMOVE names."""

import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

FAULTY = Path(__file__).resolve().parents[2] / "fixtures/faulty"
SCRATCH = tempfile.TemporaryDirectory()
HOSTILE = "</script><img src=x onerror=alert(1)> @DATA@ \x1b[2J \u202e"
MANY = 130


def faulty(fault: str) -> str:
    return f"adapter={sys.executable} {FAULTY}/rules/adapter.py {fault}"


def scenario(path: str, *steps: object, game: str = "chess", **header: object) -> str:
    file = Path(SCRATCH.name, path)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"name": file.stem, "game": game, **header, "steps": steps}, indent=1))
    return path


def written(name: str, status: int, *args: str) -> Path:
    """The page of a run, with its JSON report beside it."""
    command = [os.environ["TOUCHMOVE"], *args, "--html", f"{name}.html", "--json", f"{name}.json"]
    ran = subprocess.run(command, cwd=SCRATCH.name, capture_output=True, text=True)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return Path(SCRATCH.name, f"{name}.html")


def json_of(page: Path) -> dict:
    return json.loads(page.with_suffix(".json").read_text())


@cache
def three_faults() -> Path:
    """A crash, and two wrong states. Each lies in the middle of a step with several moves."""
    scenario("three/passant.yaml", {"play": "e4 a6 e5 d5 exd6 a5 Nf3"})
    scenario("three/promotion.yaml", {"play": "a7 Kh6 a8=Q Kh5"}, start="8/7k/P7/8/8/8/8/K7 w - - 0 1")
    scenario("three/crash.yaml", {"play": "e4 e5 Nf3"}, name=HOSTILE)
    targets = [faulty("chess-en-passant-leaves-the-pawn"), faulty("chess-promotes-to-queen-only")]
    targets.append(f"adapter={sys.executable} {FAULTY}/unruly.py crash")
    return written("three", 1, "run", "three", *(f"--on={target}" for target in targets))


@cache
def not_certified() -> Path:
    target = faulty("chess-en-passant-leaves-the-pawn")
    return written("not", 1, "certify", "chess", "--on", target, "--filter", "en-passant")


@cache
def partly_certified() -> Path:
    """It has more than a screenful of clauses."""
    return written("partly", 0, "certify", "openchess", "--on", "board", "--filter", "castl")


@cache
def certified() -> Path:
    return written("certified", 0, "certify", "chess", "--on", "rules", "--games", "1")


@cache
def many_findings() -> Path:
    """Each scenario is stopped by a wrong expectation of its own."""
    for index in range(MANY):
        steps = [{"play": "e4 e5"}, {"reject": "e1e3"}, {"expect": {"check": True}}, {"play": "Nf3"}]
        scenario(f"many/game-{index}.yaml", *steps)
    return written("many", 1, "run", "many", "--on", "rules")


@cache
def known_and_broken() -> Path:
    """A known failure, a new one, and a file that cannot be read."""
    wrong = {"expect": {"check": True}}
    written("first", 1, "run", scenario("known/old.yaml", wrong), "--on=rules", "--write-known-failures=known.yaml")
    scenario("known/recent.yaml", {"play": "e4"}, wrong)
    scenario("known/typo.yaml", {"paly": "e4"})
    return written("known", 2, "run", "known", "--on=rules", "--known-failures=known.yaml")


@cache
def wrong_lights() -> Path:
    file = scenario("lights.yaml", {"lift": "e2"}, {"expect": {"leds": {"e2": "white", "e3": "red"}}})
    return written("lights", 1, "run", file, "--on", "board")


@cache
def wrong_hand() -> Path:
    file = scenario("hand.yaml", {"play": "7g7f 3c3d 8h2b+ 3a2b"}, game="shogi")
    return written("hand", 1, "run", file, "--on", faulty("shogi-keeps-a-captured-horse-promoted"))


@cache
def long_move_list() -> Path:
    """The position has 593 moves, which is more than a report quotes."""
    start = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
    file = scenario("long.yaml", {"play": "P*5e"}, game="shogi", start=start)
    return written("long", 1, "run", file, "--on", faulty("shogi-drops-a-knight-on-the-second-rank"))


@cache
def with_proof(*lines: str) -> Path:
    report = json_of(wrong_hand())
    report["results"][0]["divergence"]["proof"] = lines
    Path(SCRATCH.name, "edited.json").write_text(json.dumps(report))
    return written("proof", 1, "merge", "edited.json")
