"""Runs a timing program and collects what it prints."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).resolve().parent


class Timing(NamedTuple):
    median: float
    first: float


# By row, then by who was timed.
Timings = dict[str, dict[str, Timing]]


def octave(package: str, *arguments: str) -> list[str]:
    options = ["--norc", "--quiet", "--no-history", "--path", package, "--path", str(BENCH)]
    return [os.environ.get("OCTAVE", "octave-cli"), *options, *arguments]


def measure(command: list[str], timings: Timings, text: str = "") -> list[str]:
    """Adds the timings of a command that reads `text`, and returns its notes. Every kernel cache starts empty."""
    with tempfile.TemporaryDirectory() as cache:
        caches = ("GPUMEX_CACHE_DIR", "CUPY_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR")
        environment = os.environ | dict.fromkeys(caches, cache) | {"GPUMEX_FALLBACK": "error"}
        run = subprocess.run(command, env=environment, check=True, input=text, stdout=subprocess.PIPE, text=True)
    notes = []
    for line in run.stdout.splitlines():
        match line.split("|", 1):
            case ["note", note]:
                notes.append(note)
            case [who, rest]:
                row, median, first = rest.split("|")
                timings.setdefault(row, {})[who] = Timing(float(median), float(first))
    return notes
