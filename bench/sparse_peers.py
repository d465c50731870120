"""Times CuPy and PyTorch on the workloads of sparse_rows.m, and prints "peer|row|median ms|first call ms".

Each multiplies compressed rows, its faster layout, and has been called once before on other operands.
"""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy
import cupyx.scipy.sparse
import cupyx.scipy.sparse.linalg
import scipy.io
import torch
from timing import time_row

sparse = cupyx.scipy.sparse


def on_torch(array: Any) -> Any:
    return torch.as_tensor(array, device="cuda")


def csr_on_torch(matrix: Any) -> Any:
    return torch.sparse_csr_tensor(
        on_torch(matrix.indptr), on_torch(matrix.indices), on_torch(matrix.data), matrix.shape
    )


def from_triplets(i: Any, j: Any, values: Any, order: int) -> Any:
    return sparse.coo_matrix((values, (i, j)), (order, order)).tocsr()


def stencil(side: int, dimensions: int, is_full: bool) -> Any:
    line = sparse.diags([1.0, 1.0, 1.0] if is_full else [-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
    matrix = line
    for _ in range(dimensions - 1):
        matrix = (sparse.kron if is_full else sparse.kronsum)(matrix, line, "csr")
    return matrix


def rmat(scale: int, degree: int) -> Any:
    draws = cupy.random.rand(scale, degree << scale)
    bits = 1 << cupy.arange(scale)[:, None]
    i = ((draws >= 0.76) * bits).sum(0)
    j = ((((draws >= 0.57) & (draws < 0.76)) | (draws >= 0.95)) * bits).sum(0)
    return from_triplets(i, j, cupy.ones(i.size), 1 << scale)


def uniform(order: int, degree: int) -> Any:
    i = cupy.repeat(cupy.arange(order), degree)
    return from_triplets(i, cupy.random.randint(0, order, i.size), cupy.ones(i.size), order)


def with_random_values(matrix: Any) -> Any:
    matrix.data = cupy.random.rand(matrix.nnz) + 0.5
    return matrix


def repeated(matrix: Any, x: Any) -> Any:
    for _ in range(20):
        y = matrix @ x
    return y


def warm_row(peer: str, row: str, repeats: int, function: Callable[..., Any], *args: Any) -> None:
    function(*args)
    time_row(peer, row, repeats, function, *args)


def sparse_product(name: str, a: Any) -> None:
    b = a if a.shape[0] == a.shape[1] else a.T.tocsr()
    x = cupy.random.rand(b.shape[1]).astype(a.dtype)
    for peer, left, right, vector in (("CuPy", a, b, x), ("PyTorch", csr_on_torch(a), csr_on_torch(b), on_torch(x))):
        try:
            expected = left @ (right @ vector)
            if abs((left @ right) @ vector - expected).max() > 1e-9 * abs(expected).max():
                print(f"note|A*A {name}: the result of {peer} is wrong")
                continue
        except (RuntimeError, MemoryError) as error:
            print(f"note|A*A {name}: {peer} fails: {str(error).splitlines()[0][:80]}")
            continue
        time_row(peer, f"A*A {name}", 9, lambda p, q: p @ q, left, right)


def products(name: str, a: Any) -> None:
    x, w = (cupy.random.rand(length).astype(a.dtype) for length in reversed(a.shape))
    z, zx = a.astype(cupy.complex64), x.astype(cupy.complex64)
    for row, matrix, vector in ((f"20 A*x {name}", a, x), (f"20 A*x complex single {name}", z, zx)):
        warm_row("CuPy", row, 21, repeated, matrix, vector)
        warm_row("PyTorch", row, 21, repeated, csr_on_torch(matrix), on_torch(vector))
    warm_row("CuPy", f"20 A'*x {name}", 21, repeated, a.T, w)
    sparse_product(name, a)
    cupy.get_default_memory_pool().free_all_blocks()
    torch.cuda.empty_cache()


def conjugate_gradients(side: int) -> None:
    def solve(a: Any, b: Any) -> Any:
        return cupyx.scipy.sparse.linalg.cg(a, b, rtol=1e-30, maxiter=500)

    warm_row("CuPy", f"pcg 500 iterations {side}^2", 3, solve, stencil(side, 2, is_full=False), cupy.ones(side * side))


def triplets(log2_count: int, order: int) -> None:
    def coalesced(indices: Any, values: Any) -> Any:
        return torch.sparse_coo_tensor(indices, values, (order, order)).coalesce().to_sparse_csr()

    indices = cupy.random.randint(0, order, (2, 1 << log2_count), dtype=cupy.int32)
    values = cupy.random.rand(1 << log2_count)
    row = f"sparse(i,j,v) 2^{log2_count}"
    warm_row("CuPy", row, 5, from_triplets, indices[0], indices[1], values, order)
    warm_row("PyTorch", row, 5, coalesced, on_torch(indices).long(), on_torch(values))


def histograms(log2_count: int) -> None:
    def index_add(i: Any, values: Any, bins: int) -> Any:
        return torch.zeros(bins, dtype=values.dtype, device="cuda").index_add_(0, i, values)

    values = cupy.random.rand(1 << log2_count)
    for log2_bins in (8, 16, 24):
        i = cupy.random.randint(0, 1 << log2_bins, values.size, dtype=cupy.int32)
        row = f"accumarray 2^{log2_count} into 2^{log2_bins}"
        warm_row("CuPy", row, 9, cupy.bincount, i, values, 1 << log2_bins)
        for peer, function in (("PyTorch", torch.bincount), ("PyTorch index_add", index_add)):
            warm_row(peer, row, 9, function, on_torch(i), on_torch(values), 1 << log2_bins)


def main() -> None:
    warnings.simplefilter("ignore")  # the libraries' notices about their own interfaces
    products("5-point 2000^2", with_random_values(stencil(2000, 2, is_full=False)))
    products("27-point 100^3", with_random_values(stencil(100, 3, is_full=True)))
    products("uniform 1e6x8", with_random_values(uniform(10**6, 8)))
    products("R-MAT 16x8", with_random_values(rmat(16, 8)))
    if folder := os.environ.get("GPUMEX_MATRICES"):
        for file in sorted(Path(folder).glob("*.mat")):
            if (matrix := scipy.io.loadmat(file).get("A")) is not None:
                products(file.stem, sparse.csr_matrix(matrix.tocsr() * 1.0))
    conjugate_gradients(1000)
    triplets(25, 10**6)
    histograms(26)
    # Last, since a failure here can leave the device unusable.
    products("R-MAT 18x16", with_random_values(rmat(18, 16)))


if __name__ == "__main__":
    main()
