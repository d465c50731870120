## Times gpumex's side of the sparse workloads, checks each result, and prints "gpumex|name|median ms|first call ms".
## sparse_peers.py is its twin.  Each .mat file in the folder GPUMEX_MATRICES, with a sparse matrix A, adds rows.
## On the CPU back end the sizes are smaller.
1;

function A = stencil (side, dimensions, is_full)
  line = gpuArray (spdiags (ones (side, 3), -1:1, side, side));
  A = line;
  for d = 2:dimensions
    if (is_full)
      A = kron (A, line);
    else
      A = kron (gpuArray (speye (side)), A) + kron (line, gpuArray (speye (rows (A))));
    endif
  endfor
endfunction

function A = rmat (scale, degree)
  [i, j] = deal (1);
  for bit = 2 .^ (0:scale - 1)
    draw = rand (degree * 2^scale, 1, "gpuArray");
    i += bit * (draw >= 0.76);
    j += bit * ((draw >= 0.57 & draw < 0.76) | draw >= 0.95);
  endfor
  A = sparse (i, j, 1, 2^scale, 2^scale);
endfunction

function A = uniform (n, degree)
  A = sparse (ceil (n * rand (n * degree, 1, "gpuArray")), repmat (gpuArray (1:n)', degree, 1), 1, n, n);
endfunction

function A = with_random_values (A)
  [i, j] = find (A);
  A = sparse (i, j, rand (size (i), "gpuArray") + 0.5, rows (A), columns (A));
endfunction

function assert_close (actual, expected, tolerance = 1e-11)
  [actual, expected] = gather (actual, expected);
  assert (norm (actual - expected, Inf) <= tolerance * norm (expected, Inf));
endfunction

function y = repeated (A, x)
  for i = 1:20
    y = A * x;
  endfor
endfunction

function y = repeated_transposed (A, x)
  for i = 1:20
    y = A' * x;
  endfor
endfunction

## A matrix that nothing has been learned about, in a process that has its kernels.
function A = fresh (A)
  [i, j, v] = find (A);
  A = sparse (i, j, v, rows (A), columns (A));
endfunction

function sparse_product (name, A, B)
  C = A * B;
  clear C;
  is_square = rows (A) == columns (A);
  A = fresh (A);
  B = merge (is_square, {A}, {fresh(B)}){1};
  before = __gpumex__ ("bytes_in_use");
  __gpumex__ ("peak_bytes");
  C = time_row (["A*A " name], 9, "A * B");
  printf ("note|A*A %s: %d nonzeros, peak memory %.0f MiB, of which the result is %.0f\n", name, gather (nnz (C)), ...
          [__gpumex__("peak_bytes") - before, gather(nnz (C)) * merge(iscomplex (C), 20, 12) + 4 * columns(C)] / 2^20);
  x = rand (1, rows (A));
  assert_close (gpuArray (x) * C, x * gather (A) * gather (B));
  if (nnz (C) < 1e7)
    assert (isequal (gather (C), gather (A) * gather (B)));
  endif
endfunction

function vector_products (name, A)
  host = gather (A);
  [x, w] = deal (rand (columns (A), 1, "gpuArray"), rand (rows (A), 1, "gpuArray"));
  [repeated(A, x); repeated_transposed(A, w)];
  A = fresh (A);
  assert_close (time_row (["20 A*x " name], 21, "repeated (A, x)"), host * gather (x));
  A = fresh (A);
  assert_close (time_row (["20 A'*x " name], 21, "repeated_transposed (A, w)"), host' * gather (w));
  [Z, z] = deal (single (A * (1 + 1i)), single (x * (1 + 2i)));
  repeated (Z, z);
  Z = fresh (Z);
  assert_close (time_row (["20 A*x complex single " name], 21, "repeated (Z, z)"), host * gather (x) * (-1 + 3i), 1e-4);
endfunction

function products (name, A)
  sparse_product (name, A, merge (rows (A) == columns (A), {A}, {A'}){1});
  vector_products (name, A);
endfunction

function conjugate_gradients (side)
  line = spdiags (repmat ([-1 2 -1], side, 1), -1:1, side, side);
  host = kron (speye (side), line) + kron (line, speye (side));
  [A, b] = deal (gpuArray (host), ones (side^2, 1, "gpuArray"));
  [~, ~, residual, ~, history] = pcg (A, b, 1e-30, 500);
  x = time_row (sprintf ("pcg 500 iterations %d^2", side), 5, "pcg (A, b, 1e-30, 500)", "gpumex", 2);
  assert (numel (history) == 501 || ! canUseGPU ());
  assert (norm (host * gather (x) - 1) / side, gather (residual), 1e-8);
endfunction

function triplets (log2_count, n)
  [i, j] = deal (int32 (ceil (n * rand (2^log2_count, 1, "gpuArray"))), int32 (ceil (n * rand (2^log2_count, 1, "gpuArray"))));
  v = rand (2^log2_count, 1, "gpuArray");
  for warming = 1:2
    A = sparse (i, j, v, n, n);
    __gpumex__ ("finish_compiling");
  endfor
  clear A;
  A = time_row (sprintf ("sparse(i,j,v) 2^%d", log2_count), 9, "sparse (i, j, v, n, n)");
  [i, j, v, x] = gather (i, j, v, rand (n, 1));
  assert_close (gather (A) * x, accumarray (i, v .* x(j), [n 1]));
endfunction

function histograms (log2_count)
  v = rand (2^log2_count, 1, "gpuArray");
  for log2_bins = [8 16 24]
    bins = 2^log2_bins;
    i = int32 (ceil (bins * rand (size (v), "gpuArray")));
    accumarray (i, v, [bins 1]);
    sums = time_row (sprintf ("accumarray 2^%d into 2^%d", log2_count, log2_bins), 21, "accumarray (i, v, [bins 1])");
    assert_close (sums, accumarray (gather (i), gather (v), [bins 1]));
  endfor
endfunction

addpath (fileparts (mfilename ("fullpath")));
if (canUseGPU ())
  products ("5-point 2000^2", with_random_values (stencil (2000, 2, false)));
  products ("27-point 100^3", with_random_values (stencil (100, 3, true)));
  products ("uniform 1e6x8", with_random_values (uniform (1e6, 8)));
  products ("R-MAT 16x8", with_random_values (rmat (16, 8)));
  if (gpuDevice ().AvailableMemory > 20e9)
    products ("R-MAT 18x16", with_random_values (rmat (18, 16)));
  endif
else
  products ("5-point 200^2", with_random_values (stencil (200, 2, false)));
  products ("27-point 12^3", with_random_values (stencil (12, 3, true)));
  products ("uniform 1e4x8", with_random_values (uniform (1e4, 8)));
  products ("R-MAT 10x8", with_random_values (rmat (10, 8)));
endif
if (! isempty (getenv ("GPUMEX_MATRICES")))
  for file = glob (fullfile (getenv ("GPUMEX_MATRICES"), "*.mat"))'
    contents = load (file{1});
    if (isfield (contents, "A"))
      products (nthargout (2, @fileparts, file{1}), gpuArray (contents.A));
    endif
  endfor
endif
conjugate_gradients (merge (canUseGPU (), 1000, 100));
triplets (merge (canUseGPU (), 25, 18), merge (canUseGPU (), 1e6, 1e4));
histograms (merge (canUseGPU (), 26, 20));
