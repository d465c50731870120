## Singular values and eigenvalues.  Vectors are unique only up to a phase, so they are checked by their definitions.

%!function varargout = on_device (f, varargin)
%!  [varargout{1:nargout}] = f (gpuArray (varargin{1}), varargin{2:end});
%!  assert (all (cellfun (@isgpuarray, varargout)));
%!  varargout = cellfun (@gather, varargout, "UniformOutput", false);
%!endfunction

%!function assert_small (residual, scale)
%!  assert (norm (residual / max (scale, realmin (class (residual))), "fro") <= 60 * max (size (residual)) * eps (class (residual)));
%!endfunction

%!function found = check_svd (kind)
%!  found = "";
%!  square = samples (kind, 70, 70);
%!  for a = {samples(kind, 1, 1), samples(kind, 7, 1), samples(kind, 3, 7), samples(kind, 130, 40), samples(kind, 40, 90), square, ...
%!           square(:, 1:5) * square(1:5, :), 0 * square, ones(70, class (square)), square / 1e4 * realmax(class (square)), ...
%!           square * 1e4 * realmin(class (square)), samples(kind, 0, 3)}
%!    a = a{1};
%!    found = [found, disagreement(@svd, {a}, "ulps", 100, "scale", @norm), disagreement(@rank, {a})];
%!    for option = {{}, {0}, {"econ"}}
%!      [expected{1:3}] = svd (a, option{1}{:});
%!      [u, s, v] = on_device (@svd, a, option{1}{:});
%!      assert ({size(u), size(s), size(v), class(s)}, [cellfun(@size, expected, "UniformOutput", false), {class(a)}]);
%!      assert_small (u * s * v' - a, norm (a));
%!      assert_small (u' * u - eye (columns (u)), 1);
%!      assert_small (v' * v - eye (columns (v)), 1);
%!    endfor
%!  endfor
%!  a = square(:, 1:5) * square(1:5, 1:50);
%!  projector = @(basis) basis * basis';
%!  found = [found, far_from_host(@(a) projector (null (a)), {a}), far_from_host(@(a) projector (orth (a)), {a})];
%!  found = [found, far_from_host(@cond, {square + 40 * eye(70)}), far_from_host(@(a) cond (a, 1), {square + 40 * eye(70)})];
%!endfunction
%!test assert_none (on_each_bench (@check_svd));

%!function assert_same_values (actual, expected)
%!  assert ({size(actual), class(actual)}, {size(expected), class(expected)});
%!  gaps = abs (actual - expected.');
%!  assert (max ([min(gaps, [], 1), min(gaps, [], 2)']) <= 1e4 * eps (class (actual)) * max (abs (expected)));
%!endfunction

%!function found = check_eig (kind)
%!  found = "";
%!  for n = [1 4 70]
%!    a = samples (kind, n, n);
%!    found = [found, far_from_host(@eig, {a + a'}), far_from_host(@(a) eig (a, "matrix"), {a + a'})];
%!    scales = 2 .^ mod (1:n, 5);
%!    for a = {a + a', a, triu(a), scales' .* a ./ scales}
%!      a = a{1};
%!      assert_same_values (on_device (@eig, a), eig (a));
%!      [v, d] = on_device (@eig, a);
%!      assert_small (a * v - v * d, norm (a));
%!      assert_small (vecnorm (v, 2, 1) - 1, 1);
%!      [v, d, w] = on_device (@eig, a, "nobalance", "vector");
%!      assert_small ([a * v - v .* d.', w' * a - d .* w'], norm (a));
%!    endfor
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_eig));

%!function found = check_pencils (kind)
%!  found = "";
%!  for n = [4 70]
%!    [a, b] = deal (samples (kind, n, n), samples (kind, n, n) / sqrt (n) + 5 * eye (n));
%!    found = [found, far_from_host(@eig, {a + a', b + b'})];
%!    for pencil = {{a + a', b + b'}, {a + a', b + b', "qz"}, {a + a', -b - b'}, {real(a), b}}
%!      [x, y] = pencil{1}{1:2};
%!      [v, d, w] = on_device (@eig, pencil{1}{:});
%!      assert_same_values (diag (d), eig (pencil{1}{:}));
%!      assert_small ([x * v - y * v * d, w' * x - d * w' * y], norm (x) * norm (v));
%!    endfor
%!    [v, ~] = on_device (@eig, a + a', b + b');
%!    assert_small (v' * (b + b') * v - eye (n), 1);
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_pencils));

%!test  # past the order at which a general matrix stays on the device
%! rand ("state", 2);
%! a = samples ("double", 260, 260);
%! [v, d] = on_device (@eig, a);
%! assert_small (a * v - v * d, norm (a));

%!test  # other classes, and calls that are errors
%! found = "";
%! for x = {[], single([]), zeros(0, 3), int8([4 1; 2 3]), [true false; true true], ones(2, 2, 2), [1 2 3], [1 NaN; 2 3], [Inf 1; 1 2]}
%!   for f = {@svd, @eig, @rank, @(a) eig(a, "qz"), @(a) eig(a, "vector", "matrix"), @(a) eig(a, [1 2; 3 4], "balance"), @(a) eig(a, ones(3))}
%!     found = [found, far_from_host(f{1}, x)];
%!   endfor
%! endfor
%! for x = {[], zeros(0, 3), single(zeros (3, 0)), 0, single([1 0; 1 0]), [0 2; 1 0]}
%!   found = [found, far_from_host(@null, x), far_from_host(@orth, x)];
%! endfor
%! assert_none ([found, far_from_host(@eig, {[1 2; 3 4], zeros(2)})]);

%!function found = check_non_finite (kind)
%!  found = "";
%!  warning ("off", "Octave:singular-matrix", "local");
%!  warning ("off", "Octave:nearly-singular-matrix", "local");
%!  for bad = [NaN Inf]
%!    for where = {91, ":"}
%!      a = gpuArray (samples (kind, 90, 90) + 40 * eye (90));
%!      a(where{1}) = bad;
%!      for f = {@inv, @pinv, @expm, @norm, @(a) norm(a, 1), @(a) norm(a, 3), @lu, @qr, @(a) a \ a, @(a) a(:, 1:9) \ a}
%!        result = gather (f{1} (a));
%!        if (all (isfinite (result(:))) && (isnan (bad) || any (result(:))))
%!          found = [found, sprintf("%s hides %g at %s\n", func2str (f{1}), bad, num2str (where{1}))];
%!        endif
%!      endfor
%!      assert (! (rcond (a) > 0) && ! isfinite (det (a) / det (a)));
%!      [~, ~] = chol (a);
%!      [~, ~, order] = lu (a, "vector");
%!      assert (sort (gather (order)), (1:90)');
%!      fail ("svd (a)", "Inf or NaN");
%!      fail ("eig (a + a')", "Inf or NaN");
%!    endfor
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_non_finite, {"double", "complex single"}));

%!test
%! svd_driver ("gejsv", "local");
%! assert_none (disagreement (@svd, {[1e-20; 1] .* [3 4; 4 -3]}, "outputs", 3));
