"""The programs of programs.m in eager CuPy and PyTorch."""

import math
from typing import Any

import cupy
import torch
from timing import time_row


def diffuse(u: Any, steps: int) -> Any:
    u = u + 0
    for _ in range(steps):
        u[1:-1, 1:-1, 1:-1] = 0.4 * u[1:-1, 1:-1, 1:-1] + 0.1 * (
            u[:-2, 1:-1, 1:-1] + u[2:, 1:-1, 1:-1] + u[1:-1, :-2, 1:-1]
            + u[1:-1, 2:, 1:-1] + u[1:-1, 1:-1, :-2] + u[1:-1, 1:-1, 2:]
        )  # fmt: skip
    return u


def propagate(library: Any, psi: Any, potential: Any, kinetic: Any, steps: int) -> Any:
    for _ in range(steps):
        psi = psi * library.exp(-0.005j * (potential + abs(psi) ** 2))
        psi = library.fft.ifft2(kinetic * library.fft.fft2(psi))
        psi = psi * library.exp(-0.005j * (potential + abs(psi) ** 2))
    return psi


def asian_call(library: Any, spot: Any, steps: int) -> float:
    total = library.zeros_like(spot)
    for _ in range(steps):
        normal = torch.randn_like(spot) if library is torch else cupy.random.randn(len(spot))
        spot = spot * library.exp(0.03 / steps + 0.2 / math.sqrt(steps) * normal)
        total = total + spot
    return math.exp(-0.05) * float((total / steps - 100).clip(0, None).mean())


if __name__ == "__main__":
    rand = cupy.random.rand
    volume = rand(384, 384, 384)
    fields = (rand(2048, 2048) + 1j * rand(2048, 2048), rand(2048, 2048), cupy.exp(1j * rand(2048, 2048)))
    spots = cupy.full(1 << 24, 100.0)
    for peer, module, share in (("CuPy", cupy, cupy.asarray), ("PyTorch", torch, torch.from_dlpack)):
        time_row(peer, "stencil 384^3", 5, diffuse, share(volume), 20)
        time_row(peer, "split step 2048^2", 5, propagate, module, *map(share, fields), 20)
        time_row(peer, "Monte Carlo 2^24", 5, asian_call, module, share(spots), 50)
