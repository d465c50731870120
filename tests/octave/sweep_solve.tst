## Linear systems, inverses, determinants and powers against host Octave.

%!function matrices = regular (kind, n)
%!  a = samples (kind, n, n) / sqrt (n) + 4 * eye (n);
%!  matrices = {a(end:-1:1, :), triu(a), tril(a), a + a', (a + a') - diag(16 * (1:n == n))};
%!endfunction

%!function found = check_square (kind)
%!  found = "";
%!  for n = [2 33 70]
%!    b = samples (kind, n, 3);
%!    for a = regular (kind, n)
%!      for f = {@mldivide, @(a, b) a' \ b, @(a, b) a.' \ b(:, 1), @(a, b) b' / a}
%!        found = [found, far_from_host(f{1}, {a{1}, b})];
%!      endfor
%!      found = [found, far_from_host(@inv, a), far_from_host(@(a) det (a / 4), a, 2000), far_from_host(@rcond, a)];
%!    endfor
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_square));

%!function found = check_rectangular (kind)
%!  found = "";
%!  for shape = {[7 3], [3 7], [1 5], [5 1], [300 40], [40 300]}
%!    [a, b] = deal (samples (kind, shape{1}), samples (kind, shape{1}(1), 2));
%!    found = [found, far_from_host(@mldivide, {a, b}), far_from_host(@mrdivide, {b.', a.'}), far_from_host(@pinv, {a})];
%!    ## Zeros leave no doubt about the rank.
%!    a(:, 1) = a(1, :) = 0;
%!    found = [found, far_from_host(@mldivide, {a, b}), far_from_host(@pinv, {a, 1e-3})];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_rectangular));

%!test  # a large matrix of low rank has the solution of least norm
%! rand ("state", 2);
%! [a, b] = deal (samples ("double", 200, 20) * samples ("double", 20, 90), samples ("double", 200, 1));
%! assert (gather (gpuArray (a) \ b), pinv (a) * b, 1e-10);

%!function text = warning_of (f, varargin)
%!  lastwarn ("", "");
%!  evalc ("f (varargin{:});");
%!  [message, id] = lastwarn ();
%!  text = [id ": " regexprep(message, 'rcond = \d.*e-', "rcond = e-")];
%!endfunction

%!function found = check_singular (kind)
%!  found = "";
%!  unit = samples (kind, 1, 1) ^ 0 * merge (kind(1) == "c", 1i, 1);
%!  tiny = eps (class (unit)) / 64;
%!  for a = {[1 2; 2 4], [1 2; 0 0], zeros(3), [1 1; 0 tiny], [tiny 0; 1 1], [0 1; tiny 0], [1 tiny^2; tiny^2 tiny], [1 1; 0 1]}
%!    [a, b] = deal (a{1} * unit, (1:rows (a{1}))');
%!    for f = {@(a) a \ b, @(a) b' / a, @inv, @(a) a ^ -1}
%!      ## The host warns only once of each array.
%!      [expected, actual] = deal (warning_of (f{1}, a + 0), warning_of (f{1}, gpuArray (a)));
%!      if (! strcmp (expected, actual))
%!        found = [found, sprintf("%s of %s: '%s' instead of '%s'\n", func2str (f{1}), mat2str (a), actual, expected)];
%!      endif
%!      evalc ("found = [found, far_from_host(f{1}, {a})];");
%!    endfor
%!    found = [found, far_from_host(@(a) nthargout (2, @inv, a), {a}), far_from_host(@(a) nthargout (2, @det, a), {a})];
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_singular));

%!warning id=Octave:nearly-singular-matrix
%! rand ("state", 3);
%! gpuArray (rand (100) .* 10 .^ -linspace (0, 18, 100)) \ ones (100, 1);

%!test  # what is known of a triangle is forgotten when it is written
%! a = gpuArray (triu (ones (70)));
%! a \ ones (70, 1);
%! a(70, 1) = 5;
%! assert (gather (a \ (1:70)'), gather (a) \ (1:70)', 1e-11);

%!test  # mixed, empty, scalar and invalid operands
%! [a, b] = deal ([4 1; 2 3], [1; 2]);
%! found = "";
%! for pair = {{a, b * 1i}, {a * 1i, b}, {single(a), b}, {a, single(b) + 1i}, {a > 1, b}, {a, b > 1}, {int8(a), b}, {a, b'}, ...
%!             {zeros(0, 3), zeros(0, 2)}, {a, zeros(2, 0)}, {single(zeros (2, 0)), b}, {2, int8(a)}, {a, ones(2, 2, 2)}, {[1 2], 3}, ...
%!             {[1 Inf; 1 1; 2 2], [1; 2; 3]}, {[1 NaN; 1 1; 2 2], [1; 2; 3]}, {[1 2; 1 1; 2 2], [1; NaN; 3]}, {a, ones(2, 1e4)}}
%!   for on_device = {1, 2, 1:2}
%!     found = [found, far_from_host(@mldivide, pair{1}, 20, "on_device", on_device{1})];
%!   endfor
%!   found = [found, far_from_host(@mrdivide, cellfun (@(x) x(:, :).', pair{1}([2 1]), "UniformOutput", false))];
%! endfor
%! for x = {[], single([]), zeros(0, 3), 0, -2, Inf, single(3i), a > 1, int8(a), ones(2, 3), ones(2, 2, 2)}
%!   for f = {@inv, @inverse, @det, @rcond, @pinv, @expm, @cholinv}
%!     if (! (isequal (f{1}, @pinv) && isinf (x{1})) && ! (isequal (f{1}, @expm) && isinteger (x{1})))
%!       found = [found, far_from_host(f{1}, x)];
%!     endif
%!   endfor
%! endfor
%! assert_none (found);

%!test  # the host's diagonal and permutation matrices
%! rand ("state", 4);
%! x = samples ("complex single", 3, 3);
%! found = "";
%! for s = {diag([2 0 1i]), eye(3)(:, [2 3 1]), 2 * eye(3, 5), eye(2, 3)}
%!   s = s{1};
%!   for f = {@(x) s * x, @(x) x * s, @(x) s' * x, @(x) x * s', @(x) x' * s, @(x) s \ x, @(x) s' \ x, @(x) x / s, @(x) x \ s, ...
%!            @(x) s / x, @(x) s * x(1), @(x) s / x(1), @(x) x(1) \ s}
%!     found = [found, far_from_host(f{1}, {x})];
%!   endfor
%! endfor
%! assert_none (found);

%!function found = check_options (kind)
%!  found = "";
%!  [a, b] = deal (regular (kind, 35){4}, samples (kind, 35, 2));
%!  for options = {struct(), struct("UT", true), struct("LT", true, "TRANSA", true), struct("POSDEF", true)}
%!    found = [found, far_from_host(@linsolve, {a, b, options{1}}, 200, "on_device", 1, "outputs", 2)];
%!  endfor
%!  found = [found, far_from_host(@cholinv, {a}), far_from_host(@chol2inv, {a}), far_from_host(@cholinv, {-a})];
%!endfunction
%!test assert_none (on_each_bench (@check_options));

%!test  # only a determinant that is out of range overflows
%! assert (gather (det (gpuArray (diag ([1e200 1e200 1e-300])(:, [2 1 3])))), -1e100, -1e-14);

%!function found = check_powers (kind)
%!  found = "";
%!  for n = [3 37]
%!    matrices = regular (kind, n);
%!    for a = {flipud(matrices{1}) / 4, matrices{4} / 8}
%!      for p = {0, 1, 5, -2, 0.5, 1i}
%!        found = [found, far_from_host(@mpower, {a{1}, p{1}}, 5000, "on_device", 1)];
%!      endfor
%!      found = [found, far_from_host(@mpower, {2, a{1}}, 5000), far_from_host(@mpower, {-2, a{1}}, 5000)];
%!      found = [found, far_from_host(@expm, a), far_from_host(@expm, {-9 * a{1}}), far_from_host(@expm, {9 * a{1}}, 1000)];
%!    endfor
%!  endfor
%!endfunction
%!test assert_none (on_each_bench (@check_powers));

%!test
%! found = "";
%! for pair = {{[], 2}, {single([]), 2}, {2, []}, {ones(2, 3), 2}, {magic(3), magic(3)}, {int8(magic(3)), 2}, {true(2), 3}, ...
%!             {magic(3), single(2)}, {[1 NaN; 1 1], 0.5}}
%!   found = [found, far_from_host(@mpower, pair{1})];
%! endfor
%! assert_none (found);
%! assert (gather (expm (gpuArray ([1 1e12; 0 -1]))), [e, 1e12 * sinh(1); 0, 1 / e], -1e-11);
%! assert (gather (expm (gpuArray (diag ([1 -Inf 3])))), full (diag (exp ([1 -Inf 3]))), -4 * eps);

%!test
%! warning ("off", "all", "local");
%! assert ({gather(inv (gpuArray ([1 Inf; 2 1]))), gather(inv (gpuArray (Inf (2))))}, {Inf(2), NaN(2)});
