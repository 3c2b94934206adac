"""The emulated RP2040. Each figure is a whole run of a program, so it includes starting the chip.

IMAGE names an OpenChess sketch built for its real board, which is not in this tree.
"""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import BINARY, ROOT, Row, absent, at_least, at_most, find, measure, paired, touchmove

# Fischer against Spassky, Reykjavik 1972, game 6.
GAME = """c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 c5 Qa3 Rc8 Bb5 a6
dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 Bc4 Kh8 Qh3 Nf8 b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7
h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 R2f3 Qd8 Bd3 Qe8 Qe4 Nf6 Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8"""


def replay(work: str, scenario: str, limit: float) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.yaml")
        path.write_text(f"name: benchmark\ngame: chess\n{scenario}\n")
        return at_most(work, touchmove("run", path, "--on", "emu").wall, limit, "s")


def busy_image(folder: str) -> Path:
    elf, image, example = Path(folder, "busy.elf"), Path(folder, "busy.bin"), ROOT / "hil/c/example"
    flags = ["-mcpu=cortex-m0plus", "-mthumb", "-O2", "-ffreestanding", "-nostdlib"]
    sources = [example / "start.S", ROOT / "benches/busy/main.c"]
    subprocess.run(["arm-none-eabi-gcc", *flags, "-T", example / "link.ld", *sources, "-o", elf], check=True)
    subprocess.run(["arm-none-eabi-objcopy", "-O", "binary", elf, image], check=True)
    return image


def beside_rp2040js() -> Row:
    work = "emulated RP2040: a busy image, beside rp2040js"
    if not find("arm-none-eabi-gcc") or not find("node"):
        return absent(work, "gcc-arm-none-eabi and Node.js")
    if subprocess.run(["node", "-e", "require('rp2040js')"], capture_output=True, cwd=ROOT).returncode:
        return absent(work, "rp2040js on NODE_PATH")
    console = Path(BINARY).parent / "examples/console"
    if console.is_relative_to(ROOT / "target/release"):
        subprocess.run(["cargo", "build", "-q", "-r", "--locked", "--example", "console"], cwd=ROOT, check=True)
    if not console.exists():
        return absent(work, str(console))
    with tempfile.TemporaryDirectory() as folder:
        image, script = busy_image(folder), ROOT / "benches/busy/rp2040js.cjs"
        own, peer = paired(lambda: measure([console, image, "1000"]), lambda: measure(["node", script, image]), 3)
    assert own.stdout == peer.stdout != "", f"the checksums differ: {own.stdout!r} and {peer.stdout!r}"
    detail = f"{own.cpu:.2f} s against {peer.cpu:.2f} s of CPU; {own.wall:.2f} s against {peer.wall:.2f} s of wall time"
    return at_least(work, peer.cpu / own.cpu, 3, "times", detail)


def real_image() -> Row:
    work = "emulated RP2040: the whole certificate of the public sketch"
    if "IMAGE" not in os.environ:
        return absent(work, "IMAGE=FILE")
    # The sketch does not conform.
    cost = touchmove("certify", "openchess", "--on", f"emu={Path(os.environ['IMAGE']).resolve()}", runs=1, status=1)
    return at_most(work, cost.wall, 600, "s", f"{cost.cpu:.0f} s of CPU")


def rows() -> Iterator[Row]:
    yield replay("emulated RP2040: flash, verify, attach and boot", "board: off\nsteps: [power: on]", 3)
    moves = GAME.split()
    yield replay(f"emulated RP2040: a game of {len(moves)} plies", f"steps: [play: {' '.join(moves)}]", 5)
    cost = touchmove("certify", "openchess", "--on", "emu", runs=1)
    yield at_most("emulated RP2040: the whole certificate", cost.wall, 120, "s", f"{cost.cpu:.0f} s of CPU")
    yield beside_rp2040js()
    yield real_image()
