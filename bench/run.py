"""Runs gpumex and its peers on each suite of workloads, one after the other, and prints a Markdown table."""

import argparse
import importlib.util
import shutil
import sys

from measure import BENCH, Timings, measure, octave

EAGER = ("CuPy", "PyTorch", "JAX")
ALL = (*EAGER, "torch.compile", "jax.jit", "PyTorch index_add")
# Our program and the peers'.
SUITES = {
    "core": ("core.m", "peers.py"),
    "programs": ("programs.m", "programs_peers.py"),
    "sparse": ("sparse_rows.m", "sparse_peers.py"),
}

# For each row: the ratio to reach over the fastest of these peers.
TARGETS: dict[str, list[tuple[float, tuple[str, ...]]]] = {
    "upload 1024 MiB": [(3, ALL)],
    "gather 1024 MiB": [(3, ALL)],
    "quadratic form 500": [(2, ALL)],
    "quadratic form 4000": [(1.3, ALL)],
    "quadratic form 20000": [(1, ALL)],
    "quadratic form 20000 symmetric": [(1.8, ALL)],
    "chain 2^26": [(6, EAGER), (1, ALL)],
    "chain 2^24": [(2, ("host",))],
    "squared distance 2^26": [(1.2, ("jax.jit",)), (1, ALL)],
    "1000 small updates": [(3, ALL)],
    "stencil 384^3": [(2, EAGER)],
    "split step 2048^2": [(2, EAGER)],
    "Monte Carlo 2^24": [(2, EAGER)],
    # Twice the fastest research code is this much over cuSPARSE.
    "A*A 5-point 2000^2": [(2.7, ALL)],
    "A*A 27-point 100^3": [(13, ALL)],
    "A*A uniform 1e6x8": [(2, ALL)],
    "A*A R-MAT 16x8": [(3.4, ALL)],
    "20 A*x 5-point 2000^2": [(1.6, ALL)],
    "20 A*x 27-point 100^3": [(1.3, ALL)],
    "20 A'*x 5-point 2000^2": [(2, ALL)],
    "20 A'*x 27-point 100^3": [(2, ALL)],
    "pcg 500 iterations 1000^2": [(2.5, ALL)],
    "sparse(i,j,v) 2^25": [(2, ALL)],
    "accumarray 2^26 into 2^8": [(2, ALL)],
    "accumarray 2^26 into 2^16": [(1.3, ALL)],
    "accumarray 2^26 into 2^24": [(1.5, ALL)],
}


def print_table(timings: Timings) -> None:
    print("| Workload | gpumex ms | First call | Peer | Peer ms | Peer's first call | Ratio | Target |")
    print("|---|--:|--:|---|--:|--:|--:|---|")
    for row, by_whom in timings.items():
        ours = by_whom["gpumex"]
        start = f"| {row} | {ours.median:.3g} | {ours.first:.3g} |"
        for target, peers in TARGETS.get(row, [(0, ALL)]):
            rivals = [(by_whom[peer], peer) for peer in peers if peer in by_whom]
            if not rivals:
                print(f"{start} | | | | |")
                break
            best, peer = min(rivals)
            ratio = best.median / ours.median
            verdict = f"{target}x, {'met' if ratio >= target else 'missed'}" if target else ""
            print(f"{start} {peer} | {best.median:.3g} | {best.first:.4g} | {ratio:.2f}x | {verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="the built package's folder")
    parser.add_argument("--no-peers", action="store_true", help="time gpumex alone")
    parser.add_argument("--only", choices=SUITES, action="append", help="a suite to run; by default all")
    arguments = parser.parse_args()

    missing = [name for name in ("cupy", "torch", "jax") if importlib.util.find_spec(name) is None]
    for suite in arguments.only or SUITES:
        ours, theirs = SUITES[suite]
        timings: Timings = {}
        notes = measure(octave(arguments.package, str(BENCH / ours)), timings)
        if missing:
            notes.append(f"The peers were not timed: Python lacks {', '.join(missing)}")
        elif shutil.which("nvidia-smi") and not arguments.no_peers:
            notes += measure([sys.executable, str(BENCH / theirs)], timings)
        print_table(timings)
        print("", *notes, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
