## Means and variances against host Octave, and MATLAB's forms of the reductions against their definitions.

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share ({"double", "single", "complex double", "logical", "int16"})
%!   for shape = {[0 0], [0 3], [1 1], [1 7], [5 3 2], [300 33]}
%!     x = samples (kind{1}, shape{1});
%!     for dim = {{}, {1}, {2}, {3}}
%!       close = {"ulps", 64, "scale", @(x) 1 + max ([abs(double (x(:))); 0]) ^ 2};
%!       ## Octave 10 leaves logicals as they are along a dimension past the last.
%!       found = [found, disagreement(@(x) mean (x, dim{1}{:}) + 0, {x}, close{:})];
%!       for w = {[], 1}(1:2 * (isfloat (x) || compare_versions (version (), "8", "<")))
%!         found = [found, disagreement(@(x) var (x, w{1}, dim{1}{:}), {x}, close{:}), disagreement(@(x) std (x, w{1}, dim{1}{:}), {x}, close{:})];
%!       endfor
%!     endfor
%!   endfor
%! endfor
%! found = [found, disagreement(@(x, w) var (x, w, 2), {rand(4, 9), rand(9, 1)}, "ulps", 16), disagreement(@var, {[1 2 3], [1 -1 1]})];
%! assert_none ([found, disagreement(@var, {[1 2 3], 2}), disagreement(@(x) var (x, 0, 3), {[1 Inf NaN]})]);

%!assert (gather (var (gpuArray (1e9 + [4 7 13 16]))), 30)
%!assert (gather (var (gpuArray ([1e200 -1e200 0]))), Inf)

%!test  # one pass loses nothing to a large mean or an outlying first element
%! rand ("state", 5);
%! for x = {1e8 + rand(300007, 1), [1e7; rand(300006, 1)], 1e4 + rand(7, 50000), [1e4 * ones(1, 70); rand(5000, 70)]'}
%!   dim = 1 + ! iscolumn (x{1});
%!   assert (gather (var (gpuArray (x{1}), 0, dim)), var (x{1} - mean (x{1}, dim), 0, dim), -1e-12);
%! endfor
%! x = single (1000 + rand (300007, 1));
%! assert (gather (var (gpuArray (x))), single (var (double (x))), -1e-5);

%!assert (gather (mean (gpuArray (int8 ([1 2])), "native")), int8 (2))
%!assert (gather (mean (gpuArray (single ([1 2])), "double")), 1.5)

%!function y = over (f, x, dims)
%!  others = setdiff (1:max ([ndims(x), dims]), dims);
%!  extents = size (x, 1:max ([ndims(x), dims]));
%!  extents(dims) = 1;
%!  y = reshape (f (reshape (permute (x, [dims, others]), [], prod (extents))), extents);
%!endfunction

%!test  # several dimensions at once
%! rand ("state", 2);
%! x = rand (3, 4, 2, 5);
%! forms = {@(x, d) sum(x, d), @(x, d) prod(x, d), @(x, d) mean(x, d), @(x, d) sumsq(x, d), @(x, d) max(x, [], d), @(x, d) min(x, [], d), ...
%!          @(x, d) var(x, 0, d), @(x, d) std(x, 1, d), @(x, d) any(x > 0.9, d), @(x, d) all(x > 0.1, d)};
%! for f = forms
%!   for dims = {[1 2], [2 3], [1 3], [4 2], [1 2 4], [3 7], [5 6]}
%!     assert (gather (f{1}(gpuArray (x), dims{1})), over (@(x) f{1}(x, 1), x, dims{1}), -1e-13);
%!   endfor
%!   assert (gather (f{1}(gpuArray (x), "all")), f{1}(x(:), 1), -1e-13);
%! endfor

%!test  # NaN is left out, or kept
%! g = gpuArray ([1 NaN NaN 2; 3 4 NaN 2; 8 6 NaN NaN]);
%! assert (gather (sum (g, "omitnan")), [12 10 0 4]);
%! assert (gather (sum (g, "all", "omitnan")), 26);
%! assert (gather (sum (g, 2, "includenan")), NaN (3, 1));
%! assert (gather (prod (g, 1, "omitnan")), [24 24 1 4]);
%! assert (gather (mean (g, "omitnan")), [4 5 NaN 2]);
%! assert (gather (mean (single (g), [1 2], "omitnan")), single (26 / 7));
%! assert (gather (var (g, 0, "omitnan")), [13 2 NaN 0]);
%! assert (gather (std (g, 1, 1, "omitnan")), sqrt ([26/3 1 NaN 0]));
%! assert (gather (max (g, [], "omitnan")), [8 6 NaN 2]);
%! assert (gather (max (g, 5, "includenan")), [5 NaN NaN 5; 5 5 NaN 5; 8 6 NaN NaN]);
%! [values, positions] = min (g, [], 1, "includenan");
%! assert (gather ([values; positions]), [1 NaN NaN NaN; 1 1 1 3]);

%!test  # linear positions
%! rand ("state", 3);
%! x = rand (3, 4, 5);
%! for dim = {1, 2, 3, 4, "all"}
%!   [values, positions] = max (gpuArray (x), [], dim{1}, "linear");
%!   assert (x(gather (positions)), gather (values));
%! endfor

%!error <one dimension or "all"> [~, i] = max (gpuArray (ones (2, 2, 2)), [], [1 2]);

%!test  # signed totals in their own class
%! assert_none ([disagreement(@(x) sum (x, "native"), {int8([100 -20; -7 3])}), disagreement(@(x) prod (x, 2, "native"), {int16([100 -20; -7 0])})]);

%!test
%! rand ("state", 4);
%! found = "";
%! for y = {rand(9, 5), samples("complex single", 1, 9), rand(9, 9, 2), zeros(0, 3), 2, int8([1 2 4])}
%!   for args = {y, [y, 2], [y, 3], [0.3, y], [rand(1, 9), y], [rand(9, 1), y, 2], [rand(size (y{1})), y, 1]}
%!     found = [found, disagreement(@trapz, args{1}, "ulps", 64, "scale", @(varargin) 2)];
%!   endfor
%! endfor
%! assert_none (found);
