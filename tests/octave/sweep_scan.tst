## Running sums, products and extremes against host Octave.

%!function cases = shapes_and_dimensions (kind)
%!  cases = {{[0 0]}, {[0 3], 2}, {[1 1]}, {[1 70]}, {[5 3], 3}, {[9001 2]}, {[40 5], 2}};
%!  if (any (strcmp (kind, {"double", "single"})))
%!    cases = [cases, {{[3 4001]}, {[7 700]}, {[31 700]}, {[1792 3]}, {[1793 3]}, {[200003 1]}, {[3 20001 2], 2}, ...
%!                     {[3 7 500], 2}, {[70 2100], 2}, {[33 100 5], 2}}];
%!  endif
%!endfunction

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share (element_kinds ())
%!   for each = shapes_and_dimensions (kind{1})
%!     [shape, dim] = deal (each{1}{1}, each{1}(2:end));
%!     x = samples (kind{1}, shape);
%!     ## Sums of whole numbers are exact in any order.
%!     whole = merge (isfloat (x), {round(3 * x)}, {x}){1};
%!     found = [found, disagreement(@(x) cumsum (x, dim{:}), {whole}), disagreement(@(x) cummax (x, dim{:}), {x}, "outputs", 2)];
%!     if (isfloat (x))
%!       found = [found, disagreement(@(x) cumprod (x, dim{:}), {1 + x / 1000}, "ulps", 16 + 16 * sqrt (max (shape)))];
%!       found = [found, disagreement(@(x) cummin (x, dim{:}), {x})];
%!     else
%!       found = [found, disagreement(@(x) cumsum (x, dim{:}, "native"), {x})];
%!     endif
%!   endfor
%! endfor
%! assert_none (found);

%!testif ; canUseGPU ()  # large arrays have larger tiles
%! rand ("state", 5);
%! for each = my_share ({{[7000003 1], 1}, {[11 200000], 1}, {[3 700001], 2}, {[50 50000], 2}, {[140000 70], 2}})
%!   [x, dim] = deal (randi (1000, each{1}{1}), each{1}{2});
%!   assert_none ([disagreement(@(x) cumsum (x, dim), {x}), disagreement(@(x) cummax (x, dim), {single(x)}, "outputs", 2), ...
%!                 disagreement(@(x) cumsum (x, dim), {x > 500})]);
%! endfor

%!test  # NaN, infinities, -0 and ties, in every position of short lines
%! values = [NaN Inf -Inf 0 -0 1];
%! [i, j, k] = ndgrid (1:6);
%! x = values([i(:), j(:), k(:)]);
%! found = "";
%! for f = my_share ({@cumsum, @cumprod, @cummin, @cummax})
%!   outputs = 1 + strncmp (func2str (f{1}), "cumm", 4);
%!   found = [found, disagreement(f{1}, {x'}, "outputs", outputs), disagreement(@(x) f{1} (x, 2), {x}, "outputs", outputs)];
%! endfor
%! assert_none (found);

%!test  # classes, saturation and errors
%! rand ("state", 2);
%! calls = {@(x) cumsum (single (x), "double"), @(x) cumprod (int8 (x)), @(x) cumprod (x > 0), @(x) cummin (x + 1i - 1i), ...
%!          @(x) cumsum (x, 0), @(x) cumsum (x, "other"), @(x) cummax (x, 1, 2), @(x) cumtrapz (x), @(x) cumtrapz (x, x, 2), ...
%!          @(x) cumtrapz (1:3, x, 2)};
%! found = cellfun (@(f) disagreement (f, {[3 -1 2; 100 50 -7]}), my_share (calls), "UniformOutput", false);
%! huge = int64 (2 ^ 62 * (4 * rand (9000, 1) - 2));
%! assert_none ([found{:}, disagreement(@(x) cumsum (x, "native"), {huge})]);

%!test  # MATLAB's direction
%! rand ("state", 3);
%! for each = my_share ({{[9001 3], 1}, {[5 900], 1}, {[3 5000 2], 2}, {[40 9 2], 2}})
%!   [shape, dim] = each{1}{:};
%!   x = randi (1000, shape);
%!   assert (gather (cumsum (gpuArray (x), dim, "reverse")), flip (cumsum (flip (x, dim), dim), dim));
%!   [values, positions] = cummax (gpuArray (x), dim, "reverse");
%!   [expected, from_end] = cummax (flip (x, dim), dim);
%!   assert (gather (values), flip (expected, dim));
%!   assert (gather (positions), shape(dim) + 1 - flip (from_end, dim));
%! endfor

%!test  # MATLAB's NaN words
%! x = gpuArray ([2 NaN 3 1]);
%! assert (gather (cumsum (x, "omitnan")), [2 2 5 6]);
%! assert (gather (cumsum (x, "forward", "includenan")), [2 NaN NaN NaN]);
%! assert (gather (cumprod (x, 2, "reverse", "omitnan")), [6 3 3 1]);
%! assert (gather (cummin (x, "omitnan")), [2 2 2 1]);
%! [values, positions] = cummax (x, "includenan");
%! assert (gather ([values; positions]), [2 NaN NaN NaN; 1 2 2 2]);

%!test  # a long sum is accurate, and rounds the same way every time
%! rand ("state", 4);
%! x = rand (1e6, 1);
%! first = cumsum (gpuArray (x));
%! assert (max (abs (gather (first) ./ cumsum (x) - 1)) < 1e3 * eps);
%! for again = 1:5
%!   assert (! gather (any (cumsum (gpuArray (x)) != first)));
%! endfor
