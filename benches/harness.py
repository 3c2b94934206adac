"""What the benchmarks share: the binary, timing a command, and a row of the table."""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.setdefault("TOUCHMOVE", str(ROOT / "target/release/touchmove"))


@dataclass(frozen=True)
class Row:
    """One figure. `met` is None where there is no target, or where the peer is not installed."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    """Of the command and the children that it waited for."""
    megabytes: float
    """Never less than this script has held, since Linux counts the time before the command replaces it."""
    stdout: str


def at_most(work: str, value: float, limit: float, unit: str, detail: str = "") -> Row:
    return Row(work, _figure(value, unit, detail), f"at most {limit:g} {unit}", value <= limit)


def at_least(work: str, value: float, limit: float, unit: str, detail: str = "") -> Row:
    return Row(work, _figure(value, unit, detail), f"at least {limit:g} {unit}", value >= limit)


def absent(work: str, peer: str) -> Row:
    return Row(work, f"not measured: needs {peer}")


def _figure(value: float, unit: str, detail: str) -> str:
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{number} {unit}" + (f" ({detail})" if detail else "")


def find(program: str) -> str | None:
    """Debian keeps its engines outside the usual PATH."""
    return shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/games")


def measure(command: Sequence[str | Path], stdin: str = "", status: int = 0) -> Cost:
    """Runs a command once in the repository's root. It must end with `status`."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(stdin)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=printed, cwd=ROOT)
        usage: resource.struct_rusage
        _, ended, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(ended)
        printed.seek(0)
        cost = Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed.read())
    if process.returncode != status:
        raise RuntimeError(f"{command} ended with {process.returncode}:\n{cost.stdout[-2000:]}")
    return cost


def median(run: Callable[[], Cost], runs: int = 3) -> Cost:
    """The run with the median wall time."""
    costs = [run() for _ in range(runs)]
    middle = statistics.median_low(cost.wall for cost in costs)
    return next(cost for cost in costs if cost.wall == middle)


def touchmove(*args: str | Path, runs: int = 3, status: int = 0) -> Cost:
    return median(lambda: measure([BINARY, *args], status=status), runs)


def paired(first: Callable[[], Cost], second: Callable[[], Cost], rounds: int = 5) -> tuple[Cost, Cost]:
    """Runs the two in turn, so that both meet the same noise. Gives the round with the median ratio."""
    pairs = sorted(((first(), second()) for _ in range(rounds)), key=lambda pair: pair[0].wall / pair[1].wall)
    return pairs[rounds // 2]


def two_jobs(work: str, *args: str | Path) -> Row:
    one, two = paired(lambda: measure([BINARY, *args, "--jobs", "1"]), lambda: measure([BINARY, *args, "--jobs", "2"]))
    detail = f"{two.wall:.2f} s against {one.wall:.2f} s"
    return at_least(f"{work}: `--jobs 2` beside `--jobs 1`", one.wall / two.wall, 1.8, "times", detail)


def tenfold(work: str, usual: Cost, larger: Cost) -> Iterator[Row]:
    yield at_most(f"{work}: time at ten times the size", larger.wall / usual.wall, 11, "times")
    yield at_most(f"{work}: memory at ten times the size", larger.megabytes, 300, "MB")


def built_peer(name: str) -> Path:
    """The program NAME-perft, from the crate in benches/NAME."""
    folder, manifest = ROOT / "target/peers", ROOT / "benches" / name / "Cargo.toml"
    subprocess.run(["cargo", "build", "-q", "-r", "--manifest-path", manifest, "--target-dir", folder], check=True)
    return folder / f"release/{name}-perft"


@contextmanager
def serving(*args: str) -> Iterator[tuple[str, int]]:
    """`touchmove serve ARGS`, as its base URL and process id."""
    with subprocess.Popen([BINARY, "serve", *args, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.kill()


def peak_megabytes(pid: int) -> float:
    """The most memory that a running process has held."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
