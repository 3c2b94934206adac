"""Certifies sound implementations again and again on a busy machine, and names each clause whose verdict varies.

    python3 benches/verdicts.py [--runs N] [--busy M] [--at-once K] [NAME...]

With --at-once, K runs of a certificate go side by side, which is quicker and makes the machine busier still.
A NAME keeps only the certificates whose label holds it. TOUCHMOVE names the binary; the default is the release build.
Exits 1 if a verdict varies, or if a certificate does not exit 0.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from harness import BINARY, ROOT, serving

PYTHON = shlex.quote(sys.executable)
# It also ends if this script is killed.
BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"

Target = Callable[[], AbstractContextManager[str]]


@contextmanager
def served(service: str, *flags: str) -> Iterator[str]:
    with serving(service, *flags) as (url, _):
        yield f"server={url}"


def named(target: str) -> Target:
    return lambda: nullcontext(target)


CERTIFICATES: list[tuple[str, str, Target]] = [
    ("python-chess", "chess", named(f"adapter={PYTHON} fixtures/adapters/python_chess.py")),
    ("wizard bot", "wizard-api", named(f"bot={PYTHON} fixtures/bots/wizard_bot.py")),
    ("dice bot", "dice-api", named(f"bot={PYTHON} fixtures/bots/dice_bot.py")),
    ("lichess bot", "lichess-api", named(f"bot={PYTHON} fixtures/bots/lichess_bot.py")),
    ("robokade bot", "robokade", named(f"bot={PYTHON} fixtures/robokade/agent.py")),
    ("wizard api", "wizard-api", named("api")),
    ("dice api", "dice-api", named("api")),
    ("robokade api", "robokade", named("api")),
    ("wizard server", "wizard-api", partial(served, "wizard", "--opponent-after", "never")),
    ("dice server", "dice-api", partial(served, "dice", "--opponent-after", "never")),
    ("robokade server", "robokade", partial(served, "robokade")),
]


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY_LOOP]))
            stack.callback(process.kill)
        yield


def certify(spec: str, target: Target) -> tuple[int, dict[str, tuple[str, str]]]:
    """The exit status, and each clause's verdict with its reason."""
    with tempfile.TemporaryDirectory() as folder, target() as name:
        report = Path(folder, "report.json")
        command = [BINARY, "certify", spec, "--on", name, "--json", str(report)]
        status = subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=False).returncode
        clauses = json.loads(report.read_text())["clauses"] if report.exists() else []
    return status, {clause["id"]: (clause["verdict"], clause.get("reason", "")) for clause in clauses}


def is_stable(label: str, spec: str, target: Target, runs: int, at_once: int) -> bool:
    started = time.monotonic()
    with ThreadPoolExecutor(at_once) as pool:
        results = list(pool.map(lambda _: certify(spec, target), range(runs)))
    statuses = Counter(status for status, _ in results)
    reasons: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for clause in sorted({clause for _, verdicts in results for clause in verdicts}):
        for _, verdicts in results:
            verdict, reason = verdicts.get(clause, ("absent", ""))
            reasons[clause][verdict].append(reason)
    varying = {clause: by_verdict for clause, by_verdict in reasons.items() if len(by_verdict) > 1}
    exits = ", ".join(f"exit {status} in {count}" for status, count in sorted(statuses.items()))
    seconds = time.monotonic() - started
    print(f"{label}: {len(varying)} of {len(reasons)} verdicts vary; {exits}; {seconds:.0f} s", flush=True)
    for clause, by_verdict in varying.items():
        for verdict, given in by_verdict.items():
            print(f"  {clause}: {verdict} in {len(given)} {given[0]}".rstrip(), flush=True)
    return not varying and set(statuses) == {0}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--busy", type=int, default=30)
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("names", nargs="*", default=[""])
    options = parser.parse_args()
    chosen = [entry for entry in CERTIFICATES if any(name in entry[0] for name in options.names)]
    if not chosen or options.runs < 2:
        parser.error("it takes at least one certificate, and two runs")
    with busy_processes(options.busy):
        stable = [is_stable(*entry, options.runs, options.at_once) for entry in chosen]
    return 0 if all(stable) else 1


if __name__ == "__main__":
    sys.exit(main())
