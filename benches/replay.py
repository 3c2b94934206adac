"""Replaying, certifying rules and triage."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from harness import BINARY, ROOT, Row, absent, at_least, at_most, measure, median, tenfold, touchmove, two_jobs

GAMES = 10_000
PLIES = 80
PYTHON_CHESS = f"{sys.executable} fixtures/adapters/python_chess.py"
READ_PGN = """
import chess.pgn, sys
pgn = open(sys.argv[1])
while game := chess.pgn.read_game(pgn):
    board = game.board()
    for move in game.mainline_moves():
        list(board.legal_moves)
        board.push(move)
"""


def random_games(count: int, plies: int) -> list[str]:
    """PGN games of exactly `plies` plies that no rule ends."""
    import chess

    rng = random.Random(1)
    games: list[str] = []
    while len(games) < count:
        board = chess.Board()
        while board.ply() < plies and not board.is_game_over() and board.halfmove_clock < 99:
            board.push(rng.choice(list(board.legal_moves)))
        if board.ply() == plies and not board.is_game_over():
            games.append(f'[Event "Random"]\n\n{chess.Board().variation_san(board.move_stack)} *\n\n')
    return games


def imported(scratch: Path, games: list[str], count: int) -> Path:
    pgn = scratch / f"{count}.pgn"
    with pgn.open("w") as file:
        file.writelines(games[index % len(games)] for index in range(count))
    touchmove("import", pgn, "--out", scratch / str(count), runs=1)
    return scratch / str(count)


def replays(scratch: Path) -> Iterator[Row]:
    games = random_games(200, PLIES)
    few, many, most = (imported(scratch, games, count) for count in (200, GAMES, 10 * GAMES))
    for target, limit in [("rules", 1), ("api", 50), ("board", 20)]:
        cost = touchmove("run", few, "--on", target, "--jobs", "1")
        yield at_most(f"an 80-ply game on `{target}`", cost.wall / 200 * 1000, limit, "ms")

    work, one = "10,000 imported games on `rules`", touchmove("run", many, "--on", "rules", "--jobs", "1")
    peer = measure([sys.executable, "-c", READ_PGN, many.with_suffix(".pgn")]).wall
    detail = f"{one.wall:.2f} s against {peer:.0f} s"
    yield at_least(f"{work}, beside python-chess", peer / one.wall, 40, "times", detail)
    yield two_jobs(work, "run", many, "--on", "rules")
    yield from tenfold(work, one, touchmove("run", most, "--on", "rules", "--jobs", "1"))
    for target in ("api", "board"):
        yield two_jobs(f"200 games on `{target}`", "run", few, "--on", target)
    yield two_jobs("`fuzz chess` of 2,000 games on `rules`", "fuzz", "chess", "--on", "rules", "--games", "2000")


def certificates() -> Iterator[Row]:
    target = f"adapter={PYTHON_CHESS}"
    yield at_most("`certify chess` of python-chess", touchmove("certify", "chess", "--on", target).wall, 10, "s")
    subprocess.run(["cargo", "build", "-q", "-r", "--example", "cozy_chess"], cwd=ROOT, check=True)
    in_process = median(lambda: measure([ROOT / "target/release/examples/cozy_chess", "--exact", "certificate"]))
    yield at_most("`certify chess` of cozy-chess, in process", in_process.wall, 1, "s")

    whole = touchmove("certify", "chess", "--on", target, "--jobs", "1")
    yield two_jobs("that certificate", "certify", "chess", "--on", target)
    larger = touchmove("certify", "chess", "--on", target, "--jobs", "1", "--games", "10000", runs=1)
    yield from tenfold("that certificate", whole, larger)


def shrinking(scratch: Path) -> Iterator[Row]:
    """A game whose first promotion, which the faulty adapter gets wrong, comes after 200 plies."""
    import chess

    rng, board = random.Random(2), chess.Board()
    while board.ply() < 200 or not any(move.promotion for move in board.legal_moves):
        far = chess.BB_RANK_7 if board.turn else chess.BB_RANK_2
        early = [m for m in board.legal_moves if board.pawns >> m.from_square & far >> m.to_square & 1]
        quiet = [m for m in board.legal_moves if not board.is_capture(m) and (board.ply() > 195 or m not in early)]
        if quiet and not board.is_game_over() and board.ply() < 220:
            board.push(rng.choice(early if early and board.ply() > 195 else quiet))
        else:
            board = chess.Board()
    game = scratch / "long.yaml"
    game.write_text(json.dumps({"game": "chess", "steps": [{"play": move.uci()} for move in board.move_stack]}))
    target = f"adapter={sys.executable} fixtures/faulty/rules/adapter.py chess-promotes-to-queen-only"
    cost = touchmove("shrink", game, "--on", target)
    yield at_most("shrinking a 200-ply game on a Python adapter", cost.wall, 5, "s")


def rows() -> Iterator[Row]:
    yield at_most("`--help`", touchmove("--help", runs=21).wall * 1000, 20, "ms")
    one = touchmove("run", "fixtures/starter/fools-mate.yaml", runs=21)
    yield at_most("one scenario on `rules`, `api` and `board`", one.wall * 1000, 20, "ms")
    default = median(lambda: measure([BINARY, "run"]))
    yield at_most("the default run: memory", default.megabytes, 100, "MB", f"{default.wall:.1f} s")
    if not find_spec("chess"):
        yield absent("replays and certificates", "python-chess")
        return
    with tempfile.TemporaryDirectory() as scratch:
        yield from replays(Path(scratch))
        yield from certificates()
        yield from shrinking(Path(scratch))
