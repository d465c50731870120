## Sparse times sparse, bit for bit as on the host, at the sizes where the device changes its method.

%!function same_product (f, A, B)
%!  C = f (gpuArray (A), gpuArray (B));
%!  assert (isgpuarray (C) && issparse (C));
%!  expected = f (A, B);
%!  assert (gather (nnz (C)), nnz (expected));
%!  assert (size_equal (C, expected) && isequaln (nthargout (1:3, @find, gather (C)), nthargout (1:3, @find, expected)));
%!endfunction

%!test  # every size of column, in rows that fit one bitmap and in rows that do not
%! rand ("state", 1);
%! for height = [3000 100000 2500000]
%!   for side = [2 5 7 11 15 22 31 44 62 90 127 190]
%!     kind = merge (mod (side, 2), "signs", "real");
%!     A = scattered (height, [randi([0 side], 1, 100), side * ones(1, 600)], kind);
%!     same_product (@mtimes, A, scattered (700, [side 0 1 side 2], kind));
%!   endfor
%! endfor

%!test  # many terms for each element, and columns longer than a block
%! rand ("state", 2);
%! for kind = {"real", "signs"}
%!   for height = [1 20 400 30000]
%!     same_product (@mtimes, scattered (height, randi ([0 40], 1, 3000), kind{1}), scattered (3000, [3 40 300 1500 5000], kind{1}));
%!   endfor
%! endfor

%!test  # one huge column, which several blocks share
%! rand ("state", 7);
%! for height = [150000 6e6]
%!   same_product (@mtimes, scattered (height, 30 * ones (1, 20000), "signs"), sparse ([ones(20000, 1), eye(20000, 2)]));
%! endfor

%!test  # all sizes at once, with a full row and a full column
%! rand ("state", 3);
%! n = merge (canUseGPU (), 20000, 1200);
%! A = scattered (n, min (floor (rand (1, n) .^ -1.2) - 1, n), "signs");
%! A(7, :) = 1;
%! same_product (@mtimes, A, A);
%! A(:, 9) = 1;
%! same_product (@mtimes, A, A(:, 1:200));

%!test  # classes and transposes
%! rand ("state", 4);
%! for kinds = {"real", "complex", "complex", "logical", "logical"; "complex", "real", "complex", "logical", "real"}
%!   for side = [3 12 60]
%!     [A, B] = deal (scattered (900, side * ones (1, 70), kinds{1}), scattered (70, side * ones (1, 9), kinds{2}));
%!     same_product (@mtimes, A, B);
%!   endfor
%!   same_product (@(A, B) A' * B, A', B);
%!   same_product (@(A, B) A * B.', A, B.');
%! endfor

%!test  # a kept transpose, and single precision
%! rand ("state", 5);
%! A = scattered (300, 5 * ones (1, 200), "complex");
%! g = gpuArray (A);
%! for use = 1:4
%!   assert (isequal (gather (g' * g), A' * A));
%! endfor
%! C = single (g) * g.';
%! assert (classUnderlying (C), "single");
%! assert (full (gather (C)), full (A * A.'), 1e-6);

%!test  # banded factors, square and not
%! rand ("state", 6);
%! wide_band = [-900 -61:-59 -3:3 59:61 900];
%! for kind = {"real", "signs", "complex"}
%!   same_product (@mtimes, on_diagonals (2001, 2001, [-45 -1 0 1 45], kind{1}), on_diagonals (2001, 2001, -1:1, kind{1}));
%!   same_product (@mtimes, on_diagonals (3000, 2500, wide_band, kind{1}), on_diagonals (2500, 2700, wide_band));
%! endfor
%! A = on_diagonals (2000, 2000, -2:2);
%! A([1 2002 8004]) = [Inf NaN -Inf];
%! same_product (@mtimes, A, A);
%! same_product (@mtimes, on_diagonals (900, 900, -32:32), on_diagonals (900, 900, -31:32));

%!test  # nothing to multiply, or nothing left
%! same_product (@mtimes, sparse (0, 3), sparse (ones (3, 2)));
%! same_product (@mtimes, sparse (2, 0), sparse (0, 4));
%! same_product (@mtimes, sparse ([1 0; 1 0]), sparse ([0 0; 1 1]));
%! same_product (@mtimes, sparse ([1 1; 2 2]), sparse ([1 3; -1 -3]));
%! same_product (@mtimes, sparse ([1e-200 0; 0 Inf]), sparse ([1e-200 1; 0 NaN]));

%!test  # rows past 2^31
%! A = sparse ([5 2^33 2^33 2^40], [1 1 2 3], [1 2 3 4], 2^40, 3);
%! [i, j, v] = find (gather (gpuArray (A) * gpuArray (sparse ([3 0; -2 0; 0 5]))));
%! assert ([i j v], [5 1 3; 2^40 2 20]);

%!error <nonconformant arguments \(op1 is 2x3, op2 is 2x3\)> gpuArray (sparse (2, 3)) * gpuArray (sparse (2, 3))

%!test  # a result that cannot fit, and one that fits only because most of it cancels
%! [status, output] = run_child (strjoin ({
%!   "[u, v] = deal (gpuArray (sparse (ones (500, 2))), gpuArray (sparse (ones (2, 400))));"
%!   "try, u * v; catch failure, disp ([failure.identifier ' ' failure.message]); end"
%!   "w = sparse ([ones(1, 400); 1, -ones(1, 399)]);"
%!   "assert (isequal (gather (u * gpuArray (w)), gather (u) * w));"}, "\n"), "GPUMEX_MEMORY_LIMIT=1e6");
%! assert (status == 0, output);
%! assert (regexp (output, "parallel:gpu:array:OOM .* 500x400 product has 200000 nonzeros, which need 2400000 bytes"));

%!testif ; canUseGPU () && gpuDevice ().TotalMemory > 70e9 && gpuDevice ().AvailableMemory > 60e9  # nonzeros past 2^31
%! u = mod (1:47000, 7)' + 1;
%! C = gpuArray (sparse (u)) * gpuArray (sparse (u'));
%! assert (gather (nnz (C)), 47000^2);
%! assert (gather (C' * gpuArray (u)), u * (u' * u));
%! assert (isequal (gather (C * gpuArray (sparse ([1 47000], [1 2], 1))), sparse (u * u([1 end])')));
