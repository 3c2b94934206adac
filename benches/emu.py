"""The emulated RP2040. Each figure is a whole run of the program, so it includes flashing the chip."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Row, at_most, touchmove

# Fischer against Spassky, Reykjavik 1972, game 6.
GAME = """c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 c5 Qa3 Rc8 Bb5 a6
dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 Bc4 Kh8 Qh3 Nf8 b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7
h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 R2f3 Qd8 Bd3 Qe8 Qe4 Nf6 Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8"""


def replay(work: str, scenario: str, limit: float) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.yaml")
        path.write_text(f"name: benchmark\ngame: chess\n{scenario}\n")
        return at_most(work, touchmove("run", path, "--on", "emu").wall, limit, "s")


def rows() -> Iterator[Row]:
    yield replay("emulated RP2040: flash, verify, attach and boot", "board: off\nsteps: [power: on]", 3)
    moves = GAME.split()
    yield replay(f"emulated RP2040: a game of {len(moves)} plies", f"steps: [play: {' '.join(moves)}]", 5)
    cost = touchmove("certify", "openchess", "--on", "emu", runs=1)
    yield at_most("emulated RP2040: the whole certificate", cost.wall, 120, "s", f"{cost.cpu:.0f} s of CPU")
