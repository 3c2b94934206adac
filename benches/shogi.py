"""Shogi perft beside haitaka and fairy-stockfish, on one thread, and the import of a large PGN."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import BINARY, Cost, Row, absent, at_least, at_most, built_peer, find, measure, median, touchmove

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
MATSURI = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
# Each position's depth and published count.
WORK = {"the start": (START, 6, 547_581_517), "matsuri": (MATSURI, 4, 516_925_165)}
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 "
    "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def rate(cost: Cost) -> float:
    """Millions of nodes a second of CPU time. Every program here ends with its count."""
    return int(cost.stdout.split()[-1]) / cost.cpu / 1e6


def ours(sfen: str, depth: int, nodes: int) -> float:
    cost = touchmove("perft", "shogi", str(depth), "--fen", sfen, "--jobs", "1")
    assert int(cost.stdout.split()[-1]) == nodes
    return rate(cost)


def beside(work: str, our_rate: float, peer: Cost, target: float) -> Row:
    return at_least(
        work, our_rate / rate(peer), target, "times", f"{our_rate:.0f} M against {rate(peer):.3g} M nodes/s"
    )


def perft_rows() -> Iterator[Row]:
    peer = built_peer("haitaka")
    for name, (sfen, depth, nodes) in WORK.items():
        cost = median(partial(measure, [peer, str(depth), sfen]))
        yield beside(f"shogi perft {depth} from {name}, beside haitaka", ours(sfen, depth, nodes), cost, 0.9)
    work = "shogi perft 5 from the start, beside fairy-stockfish"
    if engine := find("fairy-stockfish"):
        cost = median(partial(measure, [engine], "usi\nposition startpos\ngo perft 5\nquit\n"))
        counted = cost.stdout.partition("Nodes searched:")[2].split()[0]
        yield beside(work, ours(START, 5, 19_861_490), Cost(cost.wall, cost.cpu, cost.megabytes, counted), 10)
    else:
        yield absent(work, "fairy-stockfish")


def imported(games: int) -> Cost:
    moves = (f"{move} {{[%clk 0:04:{59 - ply:02}]}}" for ply, move in enumerate(OPERA.split()))
    game = f'[Event "Opera"]\n[TimeControl "300"]\n\n{" ".join(moves)} 1-0\n\n'
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "games.pgn")
        with record.open("w") as file:
            file.writelines(game for _ in range(games))
        return measure([BINARY, "import", record, "--out", folder])


def rows() -> Iterator[Row]:
    yield from perft_rows()
    small, large = imported(10_000), imported(100_000)
    detail = f"{large.cpu:.1f} s against {small.cpu:.2f} s"
    yield at_most("importing 100,000 games, beside 10,000", large.cpu / small.cpu, 11, "times", detail)
    yield at_most("importing 100,000 games, memory", large.megabytes, 300, "MB")
