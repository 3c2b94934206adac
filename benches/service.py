"""The wizard service: many games at once, the rate of `GET /state`, and replays beside Hurl."""

import asyncio
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from harness import (
    BINARY,
    ROOT,
    Row,
    absent,
    at_least,
    at_most,
    find,
    measure,
    median,
    peak_megabytes,
    serving,
    tenfold,
    touchmove,
    two_jobs,
)

WIZARD = ("wizard", "--opponent-after", "never")
Game = list[tuple[str, str]]
"""Each move, with the FEN that it leads to."""


class Api:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc)

    def call(self, route: str, token: str = "", **fields: object) -> Any:
        method = "GET" if route == "state" else "POST"
        self.connection.request(method, f"/{route}", urlencode(fields).encode(), {"Authorization": f"Bearer {token}"})
        return json.load(self.connection.getresponse())

    def guests(self) -> list[str]:
        return [self.call("session")["token"] for _ in range(2)]

    def pair(self, tokens: list[str]) -> int:
        return int([self.call("search", token, minutes=15) for token in tokens][-1]["game"])

    def close(self) -> None:
        self.connection.close()


async def _crowd(url: str, games: int, plies: int) -> int:
    """Plays all the games a ply at a time, and counts the moves that some stream never showed."""
    address, api = urlsplit(url), Api(url)
    line = ["g1f3", "g8f6", "b1c3", "b8c6", "e2e4", "e7e5", "d2d3", "d7d6", "c1e3", "c8e6"][:plies]

    async def missed(reader: asyncio.StreamReader) -> int:
        due = set(range(plies + 1))
        while (text := await asyncio.wait_for(reader.readline(), 60)) and b'"finished"' not in text:
            if text.startswith(b"data: "):
                due.discard(json.loads(text.removeprefix(b"data: ")).get("ply"))
        return len(due)

    tables, readers, writers = [], [], []
    for _ in range(games):
        tokens = api.guests()
        for token in tokens:
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            writer.write(f"GET /events HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
            await reader.readuntil(b"\r\n\r\n")
            readers.append(asyncio.create_task(missed(reader)))
            writers.append(writer)
        tables.append((api.pair(tokens), tokens))
    for ply, move in enumerate(line):
        for game, tokens in tables:
            api.call("move", tokens[ply % 2], game=game, ply=ply, move=move)
        await asyncio.sleep(0)
    for game, tokens in tables:
        api.call("resign", tokens[0], game=game)
    lost = sum(await asyncio.gather(*readers))
    api.close()
    for writer in writers:
        writer.close()
    return lost


def crowd() -> Iterator[Row]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with serving(*WIZARD) as (url, pid):
        lost = asyncio.run(_crowd(url, games=1000, plies=10))
        yield at_most("`serve wizard`: 1,000 games with 2,000 streams", peak_megabytes(pid), 200, "MB")
        yield at_most("the same: events lost of 22,000", lost, 0, "events")


def state_rate() -> Iterator[Row]:
    work = "`GET /state` beside a bare axum handler with the same body"
    if not (wrk := find("wrk")):
        yield absent(work, "wrk")
        return
    bare = Path(BINARY).parent / "examples/bare_handler"
    if not bare.exists():
        subprocess.run(["cargo", "build", "--quiet", "--release", "--example", "bare_handler"], cwd=ROOT, check=True)
        bare = ROOT / "target/release/examples/bare_handler"
    with serving(*WIZARD) as (url, _), closing(Api(url)) as api:
        tokens = api.guests()
        api.pair(tokens)

        def rate(base: str) -> float:
            said = measure([wrk, "-t1", "-c32", "-d2s", "-H", f"Authorization: Bearer {tokens[0]}", f"{base}/state"])
            assert "Non-2xx" not in said.stdout
            return float(said.stdout.split("Requests/sec:")[1].split()[0])

        body = json.dumps(api.call("state", tokens[0]), separators=(",", ":"))
        with subprocess.Popen([bare, body], stdout=subprocess.PIPE, text=True) as peer:
            try:
                assert peer.stdout
                peer_url = peer.stdout.readline().strip()
                rounds = [(rate(url), rate(peer_url)) for _ in range(3)]
            finally:
                peer.kill()
    ours, theirs = sorted(rounds, key=lambda rates: rates[0] / rates[1])[1]
    yield at_least(work, ours / theirs, 0.5, "times", f"{ours:,.0f} against {theirs:,.0f} a second")


def random_games(url: str, count: int, plies: int) -> list[Game]:
    games: list[Game] = []
    choices = random.Random(0)
    with closing(Api(url)) as api:
        while len(games) < count:
            tokens, moves = api.guests(), Game()
            game = api.pair(tokens)
            while len(moves) < plies and (legal := api.call("state", token := tokens[len(moves) % 2])["legal"]):
                move = choices.choice(legal)
                moves.append((move, api.call("move", token, game=game, ply=len(moves), move=move)["fen"]))
            if "error" not in api.call("resign", tokens[0], game=game):
                games.append(moves)
    return games


def as_hurl(url: str, game: Game) -> str:
    """The same requests, but for the two streams, which Hurl cannot hold. It checks only each FEN."""

    def post(route: str, side: int, fields: str) -> str:
        return f"POST {url}/{route}\nAuthorization: Bearer {{{{token{side}}}}}\n[Form]\n{fields}\nHTTP 200\n"

    entries = [f'POST {url}/session\nHTTP 201\n[Captures]\ntoken{side}: jsonpath "$.token"\n' for side in (0, 1)]
    entries += [
        post("search", 0, "minutes: 15"),
        post("search", 1, "minutes: 15"),
        '[Captures]\ngame: jsonpath "$.game"\n',
    ]
    for ply, (move, fen) in enumerate(game):
        entries.append(post("move", ply % 2, f"game: {{{{game}}}}\nply: {ply}\nmove: {move}"))
        entries.append(f'[Asserts]\njsonpath "$.fen" == "{fen}"\n')
    return "".join([*entries, post("resign", 0, "game: {{game}}")])


def replays(count: int = 200) -> Iterator[Row]:
    with serving(*WIZARD) as (url, _), tempfile.TemporaryDirectory() as name:
        folder, games = Path(name), random_games(url, count, plies=80)
        for number, game in enumerate(games):
            line = " ".join(move for move, _ in game)
            (folder / f"{number}.yaml").write_text(
                f"game: wizard\nclock: 15m\nsteps:\n  - play: {line}\n  - resign: white\n"
            )
            (folder / f"{number}.hurl").write_text(as_hurl(url, game))
        built_in = touchmove("run", folder, "--on", "api", "--jobs", "1")
        yield at_most("an 80-ply wizard game on `api`", built_in.wall / count * 1000, 50, "ms")

        work, run = f"{count} games on `server=URL`", ("run", folder, "--on", f"server={url}")
        ours = touchmove(*run)
        if hurl := find("hurl"):
            # One at a time: run side by side, its guests would be paired across games.
            theirs = median(lambda: measure([hurl, "--no-output", *sorted(folder.glob("*.hurl"))])).wall
            for how, wall, goal in [("", ours.wall, 1.5), (" with `--jobs 1`", touchmove(*run, "--jobs", "1").wall, 1)]:
                detail = f"{wall:.2f} s against {theirs:.2f} s"
                yield at_least(f"{work}{how}, beside Hurl", theirs / wall, goal, "times", detail)
        else:
            yield absent(f"{work}, beside Hurl", "hurl")
        yield two_jobs(work, *run)
        for number in range(count, 10 * count):
            shutil.copy(folder / f"{number % count}.yaml", folder / f"{number}.yaml")
        yield from tenfold(work, ours, touchmove(*run, runs=1))


def certificates() -> Iterator[Row]:
    with serving("wizard") as (url, _):
        cost = touchmove("certify", "wizard-api", "--on", f"server={url}", runs=1)
    yield at_most("a certificate of a wizard server", cost.wall, 45, "s")
    cost = touchmove("certify", "wizard-api", "--on", f"bot={sys.executable} fixtures/bots/wizard_bot.py", runs=1)
    yield at_most("a certificate of a wizard bot", cost.wall, 45, "s")


def rows() -> Iterator[Row]:
    for benchmark in (crowd, state_rate, replays, certificates):
        yield from benchmark()
