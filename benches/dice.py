"""How long the default certificates of the Dice Chess API take."""

import sys
from collections.abc import Iterator

from harness import Row, at_most, serving, touchmove


def rows() -> Iterator[Row]:
    for listen in ("stream", "poll", "webhook"):
        bot = f"bot={sys.executable} fixtures/bots/dice_bot.py --listen {listen}"
        cost = touchmove("certify", "dice-api", "--on", bot, runs=1)
        yield at_most(f"certificate of a Dice Chess bot ({listen})", cost.wall, 45, "s")
    with serving("dice") as (url, _):
        cost = touchmove("certify", "dice-api", "--on", f"server={url}", runs=1)
        yield at_most("certificate of a Dice Chess server", cost.wall, 45, "s")
    kinds = ["--listen stream", "--listen poll", "--listen webhook"]
    ways = [f"{kind} --find {find}" for kind in kinds for find in ("challenge", "seek", "lobby", "wait")]
    targets = [f"--on=bot={sys.executable} fixtures/bots/dice_bot.py {way}" for way in ways]
    cost = touchmove("certify", "dice-api", *targets, runs=1)
    yield at_most(f"certificates of {len(targets)} Dice Chess bots in one command", cost.wall, 90, "s")
