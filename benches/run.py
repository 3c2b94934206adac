"""Measures touchmove beside its peers, and prints the figures of docs/performance.md, each with its goal.

    python3 benches/run.py [AREA...]

An area is a module in this folder with a `rows()` function. TOUCHMOVE names a binary to measure in
place of a fresh release build.
"""

import importlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VERDICTS = {True: "yes", False: "**no**", None: ""}


def main() -> None:
    if "TOUCHMOVE" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=HERE.parent, check=True)
    areas = sys.argv[1:] or sorted(path.stem for path in HERE.glob("*.py") if "\ndef rows(" in path.read_text())
    print("| work | measured | target | met |\n| --- | --- | --- | --- |")
    for area in areas:
        for row in importlib.import_module(area).rows():
            print(f"| {row.work} | {row.measured} | {row.target} | {VERDICTS[row.met]} |", flush=True)


if __name__ == "__main__":
    main()
