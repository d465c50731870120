## The iterative solvers against Octave's own, and lsqr against a direct solution.

%!function A = stencil (n)
%!  line = spdiags (ones (n, 1) * [-1 2 -1], -1:1, n, n);
%!  A = kron (line, speye (n)) + kron (speye (n), line) + spdiags ((1:n^2)' / n^2, 0, n^2, n^2);
%!endfunction

%!function assert_agrees (solver, args, count = 5, on_device = 2)
%!  [expected, actual] = deal (cell (1, count));
%!  [expected{:}] = solver (args{:});
%!  args(on_device) = cellfun (@gpuArray, args(on_device), "UniformOutput", false);
%!  [actual{:}] = solver (args{:});
%!  assert (all (cellfun (@isgpuarray, actual)));
%!  for i = 1:count
%!    assert (gather (actual{i}), expected{i}, 1e-6 * max (norm (expected{i}(:)), 1e-3));
%!  endfor
%!endfunction

%!function y = either_way (x, mode, A)
%!  if (strcmp (mode, "transp"))
%!    y = A' * x;
%!  else
%!    y = A * x;
%!  endif
%!endfunction

%!shared A, B, C, b, D
%! rand ("state", 1);
%! A = stencil (18);
%! B = A - 0.3 * tril (A, -1);
%! C = A + 0.2i * (triu (A, 1) - tril (A, -1));
%! b = rand (rows (A), 1);
%! D = diag (diag (A));

%!test
%! for M = {A, C, full(A)}
%!   assert_agrees (@pcg, {M{1}, b, 1e-7, 200}, 6, 1:2);
%! endfor
%! assert_agrees (@pcg, {A, b});
%! assert_agrees (@pcg, {A, b, 1e-7, 200, D, [], b}, 6, [1 5 7]);
%! assert_agrees (@pcg, {@(x) A * x, b, 1e-7, 200, @(x) sqrt (D) \ x, sqrt(full (D))});
%! assert_agrees (@pcg, {-A, b});
%! assert_agrees (@pcg, {A, 0 * b, [], [], [], [], b});
%! assert_agrees (@pcg, {A, b, [], 0});

%!test
%! for M = {B, C + B}
%!   ## Rounding soon sends it another way, so only short runs are compared step by step.
%!   assert_agrees (@bicgstab, {M{1}, b, 0.02, 100}, 5, 1:2);
%!   assert_agrees (@bicgstab, {M{1}, b, 1e-10, 100}, 2);
%!   assert_agrees (@bicgstab, {M{1}, b, 1e-9, 5, D, [], b});
%!   for limits = {{[], [], []}, {7, 1e-7, 40}, {7, [], []}, {[], 1e-8, 100}, {400, 1e-4, 1}, {5, 1e-12, 2}}
%!     warning ("off", "all", "local");
%!     assert_agrees (@gmres, [M, {b}, limits{1}], 5, 1:2);
%!   endfor
%!   assert_agrees (@gmres, {@(x) M{1} * x, b, 10, 1e-7, 30, D, [], b});
%! endfor

%!test  # factors that are not diagonal are solved on the host
%! L = ichol (A);
%! with_setting ("GPUMEX_FALLBACK", "allow", @() assert_agrees (@pcg, {A, b, 1e-8, 50, L, L'}, 5, [1 2 5]));
%! fail ("pcg (A, gpuArray (b), [], [], L, L')", "GPUMEX_FALLBACK");

%!test
%! D(3, 3) = 0;
%! flag_of = @(solver, varargin) gather (nthargout (2, solver, gpuArray (A), b, varargin{:}));
%! setenv ("GPUMEX_FALLBACK", "allow");
%! restore = onCleanup (@() setenv ("GPUMEX_FALLBACK", "error"));
%! for M = {D, diag(full (diag (D))), @(x) x ./ full (diag (D))}
%!   assert ([flag_of(@pcg, [], [], M{1}), flag_of(@bicgstab, [], [], M{1}), flag_of(@gmres, [], [], [], M{1})], [2 2 2]);
%! endfor
%! assert (warning ("query", "Octave:singular-matrix").state, "on");
%! assert ([flag_of(@pcg, 1e-40, 900), flag_of(@bicgstab, 1e-40, 900), flag_of(@lsqr, 1e-40, 3000)], [3 3 3]);

%!test
%! for solver = {@pcg, @bicgstab, @lsqr}
%!   [x, flag] = solver{1} (single (gpuArray (A)), b, 1e-5, 900);
%!   assert ({underlyingType(x), gather(flag)}, {"single", 0});
%!   assert (gather (x), single (A \ b), -2e-3);
%! endfor
%! [x, flag] = pcg (@(x, scale) scale * A * x, gpuArray (b), 1e-9, 200, [], [], [], 2);
%! assert (gather (x), (2 * A) \ b, 1e-6);
%! assert (regexp (evalc ("x = pcg (A, gpuArray (b), 1e-9, 3);"), '^pcg reached the limit of iterations; iterate \d has relative residual'));

%!test
%! for T = {[B; 2 * speye(rows (A))], [C; B]}
%!   c = rand (rows (T{1}), 1);
%!   scales = spdiags (norm (T{1}, "columns")(:), 0, rows (A), rows (A));
%!   for args = {{T{1}}, {gpuArray(T{1}), scales, [], b}, {@either_way, [], @(x, ~, ~) scales \ x, [], T{1}}}
%!     [x, flag, relres, iter, resvec, lsvec] = lsqr (args{1}{1}, gpuArray (c), 1e-11, 900, args{1}{2:end});
%!     ## Not the full `\`, which for a tall complex matrix reads out of bounds in OpenBLAS 0.3.21.
%!     assert (gather (x), (T{1}' * T{1}) \ (T{1}' * c), 1e-7);
%!     assert (gather ([flag, numel(resvec), numel(lsvec), lsvec(end) <= 1e-11]), [0, gather(iter) + [1 0], 1]);
%!     assert (gather ([relres, resvec(end) / norm(c)]), norm (c - T{1} * gather (x)) / norm (c) * [1 1], 1e-9);
%!   endfor
%! endfor

%!test  # on host arrays, with host results
%! [x, flag] = lsqr ([1 2 3; 4 5 7], [1; 2]);
%! assert ({x, flag}, {pinv([1 2 3; 4 5 7]) * [1; 2], 0}, 1e-9);
%! [x, flag] = lsqr (@(x, mode) merge (isgpuarray (x), NaN, 2) * x, [2; 4]);
%! assert ({x, flag}, {[1; 2], 0}, 1e-12);
%! [x, flag, relres, iter] = lsqr (A, b, 1e-12, 3);
%! assert ([flag, iter], [1 3]);

%!error <A must be square> pcg (gpuArray (ones (3, 2)), ones (3, 1))
%!error <as many rows as A> bicgstab (gpuArray (speye (3)), ones (2, 1))
%!error <must be positive> gmres (gpuArray (speye (3)), ones (3, 1), 0)
%!error <x0 must be> lsqr (gpuArray (ones (3, 2)), ones (3, 1), [], [], [], [], ones (3, 1))
%!error <preconditioner must be> pcg (gpuArray (speye (3)), ones (3, 1), [], [], eye (2))
%!error <right length> pcg (@(x) [x; 1], gpuArray (ones (3, 1)))
%!error <real numbers> pcg (gpuArray (speye (3)), ones (3, 1), NaN)

%!test  # a number is a preconditioner
%! [x, flag] = pcg (gpuArray ([2 1; 1 2]), [1; 2], 1e-9, 5, 3);
%! assert ({gather(x), gather(flag)}, {[0; 1], 0}, 1e-9);
