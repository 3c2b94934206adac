"""Chess perft beside cozy-chess, shakmaty and Stockfish, and wizard perft beside chess: one thread, no hash table."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from harness import BINARY, Cost, Row, absent, at_least, built_peer, find, measure, median, two_jobs

Work = dict[str, int]

# The six usual positions, each with its depth.
CHESS: Work = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": 6,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": 5,
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": 7,
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": 5,
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": 5,
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": 5,
}
CHESS_NODES = 761_234_712
# Three of the same positions, with pieces upgraded until every form is on the board.
WIZARD: Work = {
    "r3k2r/p1ppepb1/ah2pnp1/3WN3/1w2P3/2H2E1p/PPPABPPP/R3K2R w KQkq - 0 1": 5,
    "8/2p5/3w4/GP5t/1T3p1g/8/4W1P1/8 w - - 0 1": 7,
    "t4rg1/1pp1eppp/p1hw1n2/2a1p1B1/2A1P1b1/P1HW1N2/1PP1EPPP/T4RG1 w - - 0 10": 5,
}


def rate(work: Work, count: Callable[[str, int], Cost], expected: int | None = None) -> float:
    """Millions of nodes a second of CPU time. The count is the last number that a program prints."""
    costs = [median(partial(count, fen, depth)) for fen, depth in work.items()]
    nodes = sum(int(re.findall(r"\d+", cost.stdout)[-1]) for cost in costs)
    assert expected in (None, nodes), f"counted {nodes}, not {expected}"
    return nodes / sum(cost.cpu for cost in costs) / 1e6


def ours(game: str, fen: str, depth: int) -> Cost:
    return measure([BINARY, "perft", game, str(depth), "--fen", fen, "--jobs", "1"])


def library_rate(peer: str) -> float:
    program = built_peer(peer)
    return rate(CHESS, lambda fen, depth: measure([program, str(depth), fen]), CHESS_NODES)


def stockfish_rate(engine: str) -> float:
    """Its start-up, which loads a neural network, is not held against it."""
    start_up = median(partial(measure, [engine], "position startpos\ngo perft 1\nquit\n")).cpu

    def count(fen: str, depth: int) -> Cost:
        cost = measure([engine], f"position fen {fen}\ngo perft {depth}\nquit\n")
        return Cost(cost.wall, cost.cpu - start_up, cost.megabytes, cost.stdout)

    return rate(CHESS, count, CHESS_NODES)


def beside(work: str, own: float, peer: float, target: float) -> Row:
    return at_least(work, own / peer, target, "times", f"{own:.0f} M against {peer:.0f} M nodes/s")


def rows() -> Iterator[Row]:
    chess = rate(CHESS, partial(ours, "chess"), CHESS_NODES)
    for name, peer in [("cozy-chess", "cozy"), ("shakmaty", "shakmaty")]:
        yield beside(f"chess perft of the six usual positions, beside {name}", chess, library_rate(peer), 1)
    work, engine = "chess perft of the six usual positions, beside Stockfish", find("stockfish")
    yield beside(work, chess, stockfish_rate(engine), 1) if engine else absent(work, "stockfish")
    yield beside("wizard perft with every form, beside our chess", rate(WIZARD, partial(ours, "wizard")), chess, 0.5)
    yield two_jobs("chess perft 7 from the start", "perft", "chess", "7")
