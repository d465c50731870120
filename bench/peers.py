"""Times CuPy, PyTorch and JAX on the core workloads, and prints "peer|row|median ms|first call ms"."""

import os
from collections.abc import Callable
from typing import Any

# JAX would otherwise take most of the GPU's memory.
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

import cupy
import jax
import numpy
import torch
from timing import time_row

jax.config.update("jax_enable_x64", True)

UPLOAD: dict[str, Callable[[Any], Any]] = {
    "CuPy": cupy.asarray,
    "PyTorch": lambda array: torch.as_tensor(array, device="cuda"),
    "JAX": jax.numpy.asarray,
}
LIBRARY = {"CuPy": cupy, "PyTorch": torch, "JAX": jax.numpy}


def transfers(mebibytes: int) -> None:
    host = numpy.random.default_rng(1).random(mebibytes << 17)
    for peer, upload in UPLOAD.items():
        time_row(peer, f"upload {mebibytes} MiB", 5, upload, host)
    # JAX keeps an array's host copy, so its second gather would time nothing.
    time_row("CuPy", f"gather {mebibytes} MiB", 5, UPLOAD["CuPy"](host).get)
    time_row("PyTorch", f"gather {mebibytes} MiB", 5, UPLOAD["PyTorch"](host).cpu)


def quadratic_form(n: int, symmetric: bool) -> None:
    def phi(a: Any, x: Any, b: Any) -> Any:
        return 0.5 * (x @ (a @ x)) - b @ x

    matrix = cupy.random.rand(n, n)
    operands = (matrix + matrix.T if symmetric else matrix, cupy.random.rand(n), cupy.random.rand(n))
    row = f"quadratic form {n}" + " symmetric" * symmetric
    for name, peer, function in (("CuPy", "CuPy", phi), ("PyTorch", "PyTorch", phi), ("jax.jit", "JAX", jax.jit(phi))):
        time_row(name, row, 101, lambda f, *args: float(f(*args)), function, *map(UPLOAD[peer], operands))


def elementwise() -> None:
    def chain(library: Any) -> Callable[..., Any]:
        return lambda a, b, c: library.sqrt(a * a + b * b) * library.exp(-c) + 2 * a - b / 3

    def distance(a: Any, b: Any) -> Any:
        return ((a - b) ** 2).sum()

    def iterate(a: Any, b: Any) -> Any:
        for _ in range(1000):
            a = a * 0.5 + b
        return a

    operands = [cupy.random.rand(1 << 26) for _ in range(3)]
    compilers = {"PyTorch": ("torch.compile", torch.compile), "JAX": ("jax.jit", jax.jit)}
    for peer, library in LIBRARY.items():
        a, b, c = map(UPLOAD[peer], operands)
        variants: list[tuple[str, Callable[[Any], Any]]] = [(peer, lambda function: function)]
        for name, prepare in variants + ([compilers[peer]] if peer in compilers else []):
            time_row(name, "chain 2^26", 21, prepare(chain(library)), a, b, c)
            time_row(name, "squared distance 2^26", 21, prepare(distance), a, b)
        time_row(peer, "1000 small updates", 9, iterate, a[:1000], b[:1000])


if __name__ == "__main__":
    print(f"note|CuPy {cupy.__version__}, PyTorch {torch.__version__}, JAX {jax.__version__}")
    for order in (500, 4000, 20000):
        quadratic_form(order, symmetric=False)
    quadratic_form(20000, symmetric=True)
    elementwise()
    transfers(16)
    transfers(1024)
