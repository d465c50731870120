"""The peers' timer, the twin of time_row.m."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import cupy


def time_row(peer: str, row: str, repeats: int, function: Callable[..., Any], *args: Any) -> None:
    """Prints "peer|row|median ms|first call ms". Each call ends with the device idle, and its result is freed later."""
    times: list[float] = []
    while len(times) < repeats + 3 and (len(times) < 6 or sum(times[3:]) <= 150):
        start = time.perf_counter()
        result = function(*args)
        if hasattr(result, "block_until_ready"):
            result.block_until_ready()
        cupy.cuda.runtime.deviceSynchronize()
        times.append(1e3 * (time.perf_counter() - start))
        del result
    print(f"{peer}|{row}|{statistics.median(times[3:])}|{times[0]}", flush=True)
