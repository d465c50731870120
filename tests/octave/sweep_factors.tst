## LU, Cholesky and QR factors, norms, and the questions about a matrix's form, against host Octave.

%!function found = check_lu (kind)
%!  found = "";
%!  for shape = {[1 1], [5 3], [3 5], [70 70], [300 33]}
%!    a = {samples(kind, shape{1})};
%!    found = [found, far_from_host(@lu, a, 2000), far_from_host(@lu, a, 2000, "outputs", 2)];
%!    assert (nthargout (3, @lu, gpuArray (a{1})), nthargout (3, @lu, a{1}));
%!    found = [found, far_from_host(@(a) lu (a, "vector"), a, 2000, "outputs", 3)];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_lu));

%!function found = check_cholesky (kind)
%!  found = "";
%!  for n = [1 5 70 300]
%!    a = samples (kind, n, n) / sqrt (n) + 9 * eye (n);
%!    found = [found, far_from_host(@chol, {a}), far_from_host(@(a) chol (a, "lower"), {a}, 200, "outputs", 2)];
%!    a(ceil (0.9 * n), ceil (0.9 * n)) = -1;
%!    found = [found, far_from_host(@chol, {a}), disagreement(@chol, {a}, "ulps", 200, "scale", @(a) 1, "outputs", 2)];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_cholesky));

%!function found = check_qr (kind)
%!  found = "";
%!  for shape = {[6 4], [4 6], [130 70], [0 3], [3 0]}
%!    [a, b] = deal (samples (kind, shape{1}), samples (kind, shape{1}(1), 2));
%!    for outputs = 1:3
%!      for f = {@(a) qr(a, 0), @(a) qr(a, "vector")}
%!        found = [found, far_from_host(f{1}, {a}, 1000, "outputs", outputs)];
%!      endfor
%!    endfor
%!    assert (nthargout (3, @qr, gpuArray (a)), nthargout (3, @qr, a));
%!    found = [found, far_from_host(@qr, {a, b}, 1000, "outputs", 2), far_from_host(@(a, b) qr (a, b, 0), {a, 1i * b}, 1000, "outputs", 2)];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_qr));

%!test  # other classes, and calls that are errors
%! found = "";
%! for x = {[], single([]), int8([4 1; 2 3]), [true false; true true], ones(2, 2, 2), [1 2 3]}
%!   for f = {@lu, @chol, @qr, @(a) lu(a, 0.5), @(a) chol(a, "vector"), @(a) qr(a, "other"), @norm, @(a) norm(a, 0.5)}
%!     found = [found, far_from_host(f{1}, x)];
%!   endfor
%! endfor
%! assert_none (found);

%!function found = check_norms (kind)
%!  found = "";
%!  for shape = {[2 2], [7 4], [40 130]}
%!    a = samples (kind, shape{1});
%!    for p = {1, 2, Inf, "inf", "fro", []}
%!      found = [found, far_from_host(@(a) norm (a, p{1}), {a}, 50)];
%!    endfor
%!    found = [found, far_from_host(@norm, {a * sqrt(realmax (class (a)))}, 50)];
%!    ## Of a positive matrix, the p-norm has one maximum.  The host stops short of it.
%!    found = [found, far_from_host(@(a) norm (abs (a), 3), {a}, 10 / sqrt (eps (class (a))))];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_norms));

%!test
%! rand ("state", 2);
%! a = samples ("double", 37, 37);
%! matrices = {a, a + a', a - a', a + a' + 1e-9 * a, a * a', 1i * (a - a'), 1i * (a + a'), triu(a), tril(a, 1) .* (a > 0), diag(a(:, 1))(:, :), ...
%!             triu(a(1:9, :), -2), a > 0, a + a' > 0, int8(a + a'), [1 NaN; NaN 1], zeros(3), zeros(0, 3), 2, ones(2, 2, 2), ones(1030)};
%! for a = cellfun (@full, matrices, "UniformOutput", false)
%!   for f = {@issymmetric, @ishermitian, @(a) issymmetric(a, "skew"), @(a) ishermitian(a, "skew"), @isdiag, @istril, @istriu, ...
%!            @(a) isbanded(a, 2, 40), @(a) isbanded(a, 40, 1)}
%!     assert (f{1} (gpuArray (a{1})), f{1} (a{1}));
%!   endfor
%!   if (isfloat (a{1}) && ismatrix (a{1}) && ! any (isnan (a{1}(:))) && rows (a{1}) < 100)
%!     for f = {@(a) issymmetric(a, 1e-6), @(a) ishermitian(a, "skew", 1e-6), @isdefinite, @(a) isdefinite(a, 1.5)}
%!       assert (f{1} (gpuArray (a{1})), f{1} (a{1}));
%!     endfor
%!   endif
%!   assert_none ([disagreement(@bandwidth, a, "outputs", 2), disagreement(@(a) bandwidth (a, "upper"), a)]);
%! endfor

%!assert (disagreement (@isbanded, {magic(3), -1, 0}), "")

%!test  # x' * x is exactly Hermitian
%! for x = {rand(3000, 70, "gpuArray"), complex(rand (500, 33, "single", "gpuArray"), 1), 1i + rand(5, "gpuArray")}
%!   x = x{1};
%!   assert (ishermitian (x' * x) && ishermitian (x * x'));
%! endfor

%!test  # a large one is computed by halves
%! rand ("state", 3);
%! for kind = my_share ({"double", "complex single"})
%!   x = samples (kind{1}, 3, 2050);
%!   assert_none ([far_from_host(@(x) x' * x, {x}, 8), far_from_host(@(x) x * x', {x.'}, 8)]);
%! endfor
