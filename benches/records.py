"""Importing a large PGN."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import BINARY, Cost, Row, measure, median, tenfold

OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 "
    "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def imported(games: int) -> Cost:
    moves = (f"{move} {{[%clk 0:04:{59 - ply:02}]}}" for ply, move in enumerate(OPERA.split()))
    game = f'[Event "Opera"]\n[TimeControl "300"]\n\n{" ".join(moves)} 1-0\n\n'
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "games.pgn")
        with record.open("w") as file:
            file.writelines(game for _ in range(games))
        return measure([BINARY, "import", record, "--out", folder])


def rows() -> Iterator[Row]:
    yield from tenfold("importing 10,000 games", median(lambda: imported(10_000)), median(lambda: imported(100_000)))
