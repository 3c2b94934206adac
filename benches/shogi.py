"""Shogi perft beside haitaka and fairy-stockfish, on one thread."""

from collections.abc import Iterator
from functools import partial

from harness import Cost, Row, absent, at_least, built_peer, find, measure, median, touchmove

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
MATSURI = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
# Each position's depth and published count.
WORK = {"the start": (START, 6, 547_581_517), "matsuri": (MATSURI, 4, 516_925_165)}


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


def rows() -> Iterator[Row]:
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
