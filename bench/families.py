"""Times each function in bench/families/*.toml beside CuPy and PyTorch, and prints a Markdown table.

A row of those files has:
  octave, cupy, torch   one expression each; a peer that lacks the function is left out
  setup                 optional statements by the same three keys, run once for each size
  sizes                 values of n, by default 1e3, 1e6 and 1e8
  outputs               how many outputs Octave is asked for, by default 1
  check                 optional: an Octave condition on `result`, the gathered first output, with the inputs on the
                        host. By default it must match the host's. Sizes above 2e6 are not checked.
The inputs are n; m, its rounded square root; uniform double vectors x and y, a single one s and a complex one z; and
m-by-m matrices A and B. The peers' matrices are in row order, so Octave's first dimension is their last axis.
S is a sparse matrix with about n nonzeros on five diagonals.
"""

import argparse
import importlib.util
import json
import re
import statistics
import sys
import tomllib
from typing import Any

from measure import BENCH, Timings, measure, octave

INPUTS = {
    "octave": {
        "x": "rand (n, 1, 'gpuArray')",
        "y": "rand (n, 1, 'gpuArray')",
        "s": "rand (n, 1, 'single', 'gpuArray')",
        "z": "complex (rand (n, 1, 'gpuArray'), rand (n, 1, 'gpuArray'))",
        "A": "rand (m, 'gpuArray')",
        "B": "rand (m, 'gpuArray')",
        "S": "spdiags (rand (n / 5, 5, 'gpuArray'), [-m, -1, 0, 1, m], n / 5, n / 5)",
    },
    "python": {
        "x": "rand(n)",
        "y": "rand(n)",
        "s": "single(rand(n))",
        "z": "rand(n) + 1j * rand(n)",
        "A": "rand(m, m)",
        "B": "rand(m, m)",
        "S": "sparse.dia_matrix((rand(5, n // 5), [-m, -1, 0, 1, m]), (n // 5, n // 5)).tocsr()",
    },
}


def cases(rows: dict[str, dict[str, Any]], who: str) -> str:
    """As JSON, with the statements that make the inputs which each case names."""
    listed = []
    for name, row in rows.items():
        if who not in row:
            continue
        setup = row.get("setup", {}).get(who, "")
        named = re.findall(r"\w+", f"{setup} {row[who]} {row.get('check', '')}")
        inputs = INPUTS["octave" if who == "octave" else "python"]
        made = "".join(f"{key} = {value};\n" for key, value in inputs.items() if key in named)
        for size in row.get("sizes", [1e3, 1e6, 1e8]):
            case = {"name": f"{name}, {size:.3g}", "n": int(size), "setup": made + setup, "code": row[who]}
            listed.append(case | {"outputs": row.get("outputs", 1), "check": row.get("check", "")})
    return json.dumps(listed)


def print_table(timings: Timings) -> None:
    print("| Function, n | gpumex ms | First call | Peer | Peer ms | Peer's first call | Ratio |")
    print("|---|--:|--:|---|--:|--:|--:|")
    ratios = []
    for row, by_whom in timings.items():
        if (ours := by_whom.pop("gpumex", None)) is None:
            continue
        rival = " | | |"
        if by_whom:
            best, peer = min((timing, peer) for peer, timing in by_whom.items())
            ratios.append(best.median / ours.median)
            rival = (
                f"{peer} | {best.median:.3g} | {best.first:.3g} | {ratios[-1]:.2f}x{', missed' * (ratios[-1] < 0.9)}"
            )
        print(f"| {row} | {ours.median:.3g} | {ours.first:.3g} | {rival} |")
    if ratios:
        print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}x, least {min(ratios):.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package", help="the built package's folder")
    parser.add_argument("families", nargs="*", help="names of files in bench/families; by default all")
    parser.add_argument("--only", default="", help="a pattern that a row's name must contain")
    parser.add_argument("--no-peers", action="store_true", help="time gpumex alone")
    arguments = parser.parse_args()

    rows: dict[str, dict[str, Any]] = {}
    for file in sorted(BENCH.glob("families/*.toml")):
        if file.stem in arguments.families or not arguments.families:
            rows |= {
                name: row for name, row in tomllib.loads(file.read_text()).items() if re.search(arguments.only, name)
            }
    timings: Timings = {}
    notes = measure(octave(arguments.package, "--eval", "time_cases"), timings, cases(rows, "octave"))
    for peer in ("cupy", "torch"):
        if not arguments.no_peers and importlib.util.find_spec(peer):
            notes += measure([sys.executable, str(BENCH / "time_cases.py"), peer], timings, cases(rows, peer))
    print_table(timings)
    print("", *notes, sep="\n")
    sys.exit(any(note.startswith("FAILED") for note in notes))


if __name__ == "__main__":
    main()
