"""The Robokade mock: waiting seats, a shogi game on `api`, and the default certificates."""

import http.client
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from harness import BINARY, ROOT, Row, at_most, peak_megabytes, serving, touchmove

sys.path.insert(0, str(ROOT / "fixtures/robokade"))

from agent import Connector

SEATS = 200
PLIES = 80


def waiting_seats() -> Row:
    """Each agent has the second seat of a table whose first stays empty, and an open wait_for_update."""
    with serving("robokade") as (url, pid), ExitStack() as waits:
        for _ in range(SEATS):
            agent = Connector(url)
            _, opened = agent.post("/_control/seats", {"game": "shogi", "seats": "agent,agent"})
            agent.call("join_match", code=json.loads(opened)["codes"][1], name="Benchmark")
            agent.call("wait_for_update")
            wait = {"jsonrpc": "2.0", "id": 99, "method": "tools/call", "params": {"name": "wait_for_update"}}
            connection = waits.enter_context(closing(http.client.HTTPConnection(agent.base.netloc)))
            connection.request("POST", "/api/relay/mcp", json.dumps(wait), agent.headers)
            assert waits.enter_context(connection.getresponse()).status == 200
        return at_most(f"{SEATS} Robokade seats waiting at once", peak_megabytes(pid), 100, "MB")


def random_game() -> list[str]:
    choose = random.Random(1).choice
    request = {"op": "start", "game": "shogi", "fen": "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"}
    moves: list[str] = []
    with subprocess.Popen([BINARY, "adapter"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rules:
        assert rules.stdin and rules.stdout
        while len(moves) < PLIES:
            print(json.dumps(request), file=rules.stdin, flush=True)
            moves.append(choose(sorted(json.loads(rules.stdout.readline())["legal"])))
            request = {"op": "play", "move": moves[-1]}
    return moves


def shogi_game() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "game.yaml")
        scenario.write_text(f"name: A game\ngame: shogi\nsteps:\n  - play: {' '.join(random_game())}\n")
        cost = touchmove("run", scenario, "--on", "api", runs=9)
    return at_most(
        f"an {PLIES}-ply shogi game on `api`", cost.wall * 1000, 150, "ms", f"{cost.cpu * 1000:.0f} ms of CPU"
    )


def certificate(what: str, target: str) -> Row:
    return at_most(
        f"`certify robokade` of {what}", touchmove("certify", "robokade", "--on", target, runs=1).wall, 45, "s"
    )


def rows() -> Iterator[Row]:
    yield waiting_seats()
    yield shogi_game()
    with serving("robokade") as (url, _):
        yield certificate("a server", f"server={url}")
    yield certificate("the example agent", "bot=python3 fixtures/robokade/agent.py")
