"""The certificate of the example Lichess bot."""

import sys
from collections.abc import Iterator

from harness import Row, at_most, touchmove


def rows() -> Iterator[Row]:
    cost = touchmove("certify", "lichess-api", f"--on=bot={sys.executable} fixtures/bots/lichess_bot.py", runs=1)
    yield at_most("certificate of the example Lichess bot", cost.wall, 60, "s")
