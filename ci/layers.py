"""Fails if a module of src/ imports from a layer above its own. Unit tests may reach anywhere."""

import re
import sys
from pathlib import Path

# From the bottom up: each may import only those before it.
LAYERS = [
    *("atomic_file", "input", "process", "error"),
    *("spec", "rules", "finding", "scenario"),
    *("record", "practice", "http", "stockfish", "board", "hardware"),
    *("run", "conformance", "protocols", "target", "triage", "certify", "report"),
    *("library", "cli", "fuzzing"),
]


def imports(source: str) -> set[str]:
    code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", source)[0]
    groups = re.findall(r"\bcrate::\{([^}]*)\}", code)
    return set(re.findall(r"\bcrate::(\w+)", code)) | {name for group in groups for name in re.findall(r"\w+", group)}


def main() -> int:
    source = Path(__file__).resolve().parent.parent / "src"
    problems = []
    for path in sorted(source.rglob("*.rs")):
        layer = path.relative_to(source).parts[0].removesuffix(".rs")
        if layer in ("lib", "main") or "tests" in path.with_suffix("").relative_to(source).parts:
            continue
        if layer not in LAYERS:
            problems.append(f"{path}: `{layer}` has no place in ci/layers.py")
            continue
        above = set(LAYERS[LAYERS.index(layer) + 1 :])
        problems += [f"{path}: `{layer}` imports `{name}`" for name in sorted(imports(path.read_text()) & above)]
    print("\n".join(problems) or "imports point one way")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
