"""Runs gpumex and its peers on the core workloads, one after the other, and prints a Markdown table."""

import argparse
import importlib.util
import sys

from measure import BENCH, Timings, measure, octave

EAGER = ("CuPy", "PyTorch", "JAX")
ALL = (*EAGER, "torch.compile", "jax.jit")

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
    arguments = parser.parse_args()

    timings: Timings = {}
    notes = measure(octave(arguments.package, str(BENCH / "core.m")), timings)
    missing = [name for name in ("cupy", "torch", "jax") if importlib.util.find_spec(name) is None]
    if missing:
        notes.append(f"The peers were not timed: Python lacks {', '.join(missing)}")
    elif "chain 2^26" in timings and not arguments.no_peers:
        notes += measure([sys.executable, str(BENCH / "peers.py")], timings)
    print_table(timings)
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
