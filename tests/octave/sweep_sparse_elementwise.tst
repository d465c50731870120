## Element-wise functions and operators of sparse gpuArrays against host Octave.

%!test
%! rand ("state", 1);
%! found = "";
%! unary = {@uminus, @uplus, @not, @abs, @angle, @conj, @real, @imag, @sign, @sqrt, @exp, @expm1, @log, @log1p, @sin, @cos, ...
%!          @tanh, @fix, @floor, @round, @isnan, @isinf, @isfinite, @double, @logical, @complex, @spones};
%! for f = my_share (unary)
%!   for x = {sparse_sample("real", [40 37]), sparse_sample("complex", [9 6]), sparse_sample("logical", [5 7]), sparse(0, 3), ...
%!            sparse(4, 2), sparse(-2), sparse([0 NaN; Inf 0.25])}
%!     found = [found, sparse_disagreement(f{1}, x, "tolerance", 4 * eps)];
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! rand ("state", 2);
%! found = "";
%! for f = my_share ({@plus, @minus, @times, @rdivide, @eq, @ne, @lt, @ge, @and, @or, @xor, @min, @max, @hypot})
%!   for kinds = {"real", "complex", "logical", "real", "complex"; "real", "complex", "logical", "logical", "real"}
%!     if (any (strcmp (kinds, "complex")) && any (strcmp (func2str (f{1}), {"min", "max"})))
%!       continue;  # the host has no rule for ties in modulus
%!     endif
%!     for shape = {[35 41], [1 9]}
%!       [a, b] = deal (sparse_sample (kinds{1}, shape{1}), sparse_sample (kinds{2}, shape{1}));
%!       for args = {{a, b}, {a, a}, {a, tril(a)}, {a, full(b)}, {full(a), b}, {a, 2}, {-1.5, b}, {a, 0}, {a, sparse(rows (a), columns (a))}}
%!         found = [found, sparse_disagreement(f{1}, args{1}, "tolerance", 4 * eps * iscomplex (a) + eps)];
%!       endfor
%!       found = [found, sparse_disagreement(f{1}, {a, b}, "on_device", 1, "tolerance", 4 * eps), ...
%!                sparse_disagreement(f{1}, {a, full(b)}, "on_device", 2, "tolerance", 4 * eps)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # scalars that are sparse, empty operands, and sizes that do not fit
%! rand ("state", 3);
%! found = "";
%! a = sparse_sample ("real", [6 5]);
%! for f = my_share ({@plus, @minus, @times, @rdivide, @ldivide, @le, @gt, @mod, @rem, @atan2, @complex})
%!   for args = {{a, sparse(2)}, {sparse(2), a}, {a, sparse(0)}, {sparse(2), full(a)}, {full(a), sparse(2)}, {sparse(2), 3}, ...
%!               {sparse(2), sparse(3)}, {a, -a}, {sparse(0, 3), sparse(0, 3)}, {sparse(0, 3), 2}, {a, a'}, {a, 1:5}}
%!     found = [found, sparse_disagreement(f{1}, args{1}, "tolerance", 4 * eps)];
%!   endfor
%! endfor
%! assert_none ([found, sparse_disagreement(@plus, {a, int8(2)}), sparse_disagreement(@mtimes, {int8(2), a})]);

%!test  # where a zero that is not stored meets Inf or NaN, and where new zeros appear
%! [x, y] = meshgrid ([0, 1, -2, 0.5, Inf, NaN]);
%! [s, t] = deal (sparse (x), sparse (y));
%! found = "";
%! for each = {{@times, s, t}, {@times, s, y}, {@times, s, Inf}, {@times, NaN, s}, {@times, s, sparse(0)}, {@rdivide, s, 0}, ...
%!             {@rdivide, s, t}, {@rdivide, s, y}, {@rdivide, s, Inf}, {@mrdivide, s, 0}, {@mldivide, 4, s}, {@mrdivide, 2, sparse(4)}, {@mtimes, s, NaN}, ...
%!             {@minus, s, s}, {@and, s, t}, {@or, s, y}, {@ne, s, t}, {@max, s, t}, {@power, s, 2}, {@power, s, 0}, ...
%!             {@power, s, -1}, {@power, sparse([0 4 -9]), 0.5}, {@power, 2, s}, {@power, sparse([0 2 3]), sparse([0 0 2])}, ...
%!             {@times, sparse([realmin 1]), realmin}}
%!   found = [found, sparse_disagreement(each{1}{1}, each{1}(2:end), "tolerance", 4 * eps)];
%! endfor
%! found = [found, sparse_disagreement(@plus, {s, diag(1:6)}, "on_device", 1), sparse_disagreement(@minus, {eye(6), s}, "on_device", 2)];
%! assert_none (found);

%!test
%! rand ("state", 4);
%! found = "";
%! products = {@mtimes, @(a, b) a' * b, @(a, b) a.' * b, @(a, b) a * b', @(a, b) a * b.'};
%! for kinds = my_share ({{"real", "real"}, {"complex", "real"}, {"real", "complex"}, {"logical", "logical"}})
%!   [a, b] = deal (sparse_sample (kinds{1}{1}, [33 33]), sparse_sample (kinds{1}{2}, [33 33]));
%!   for f = products
%!     for args = {{a, b}, {a, full(b)}, {full(a), b}, {a, 2i}, {sparse(3), b}, {sparse(3), full(b)}, {a(:, 1), b(:, 2)}, {a, full(b(1:5, 1:4))}}
%!       for on_device = {1, 2, 1:2}
%!         found = [found, sparse_disagreement(f{1}, args{1}, "on_device", on_device{1})];
%!       endfor
%!     endfor
%!   endfor
%!   found = [found, sparse_disagreement(@(x, a) x' * a * x, {full(b(:, 3)), a}), sparse_disagreement(@(a) a ^ 3, {a}), ...
%!            sparse_disagreement(@(a) a ^ 0, {a}), sparse_disagreement(@mtimes, {diag(1:33), a}, "on_device", 2), ...
%!            sparse_disagreement(@mtimes, {a, eye(33)(:, 33:-1:1)}, "on_device", 1), ...
%!            sparse_disagreement(@mldivide, {sparse(diag (2 .^ (1:33))), b}), sparse_disagreement(@mldivide, {2 * speye(33), full(b)})];
%! endfor
%! assert_none (found);
