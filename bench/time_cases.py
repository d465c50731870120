"""Times the peer that the argument names on the cases that families.py sends on standard input."""

import importlib
import json
import sys
from typing import Any

from timing import time_row


def main(name: str) -> None:
    library = importlib.import_module(name)
    helpers: dict[str, Any] = {name: library}
    if name == "cupy":
        helpers |= {"rand": library.random.rand, "single": lambda array: array.astype("float32")}
        helpers["sparse"] = importlib.import_module("cupyx.scipy.sparse")
        free = library.get_default_memory_pool().free_all_blocks
    else:
        library.set_default_dtype(library.float64)
        helpers |= {"rand": lambda *shape: library.rand(shape, device="cuda"), "single": lambda array: array.float()}
        free = library.cuda.empty_cache
    peer = {"cupy": "CuPy", "torch": "PyTorch"}[name]
    for case in json.load(sys.stdin):
        scope = helpers | {"n": case["n"], "m": round(case["n"] ** 0.5)}
        try:
            exec(case["setup"], scope)
            time_row(peer, case["name"], 51, eval(f"lambda: {case['code']}", scope))
        except Exception as error:
            print(f"note|{peer} cannot run {case['name']}: {error!r}")
            free()
        scope.clear()


if __name__ == "__main__":
    main(sys.argv[1])
