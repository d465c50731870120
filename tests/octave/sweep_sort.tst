## Sorting, and the statistics that rest on it, against host Octave.

%!function x = with_ties (kind, shape)
%!  x = samples (kind, shape);
%!  if (isfloat (x))
%!    ## Moduli that are equal stay so however hypot rounds, and some zeros are -0.
%!    x = merge (iscomplex (x), {round(x)}, {round(50 * x) / 8}){1};
%!    x(rand (shape) < 0.01) = NaN;
%!  endif
%!endfunction

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share (element_kinds ())
%!   cases = {{[0 0]}, {[0 3], 2}, {[1 1]}, {[1 700]}, {[5 3 2], 2}, {[9001 2]}};
%!   if (strcmp (kind{1}, "double"))
%!     cases = [cases, {{[2 1000]}, {[9 300]}, {[10 300]}, {[300 37], 2}, {[2304 2]}, {[2305 2]}, {[4352 1]}, {[4353 3]}, {[70001 1]}}];
%!   endif
%!   for each = cases
%!     [x, dim] = deal (with_ties (kind{1}, each{1}{1}), each{1}(2:end));
%!     found = [found, disagreement(@(x) sort (x, dim{:}), {x}), disagreement(@(x) sort (x, dim{:}, "descend"), {x}, "outputs", 2)];
%!   endfor
%! endfor
%! assert_none (found);

%!testif ; canUseGPU ()  # columns long enough for the radix sort, with high bits that tie seldom, often or always
%! rand ("state", 2);
%! count = 2 ^ 21 + 5;
%! makers = {@() rand(count, 2) - 0.5, @() with_ties("single", [count, 1]), @() with_ties("double", [count, 1]), ...
%!           @() samples("int8", count, 1), @() samples("int64", count, 1), @() true(count, 1), ...
%!           @() [0; 1 + rand(count, 1) / 2 ^ 14], @() [0; 1 + rand(count, 1) / 2 ^ 30], @() repmat(rand (2 ^ 16, 1), 33, 1)};
%! for make = my_share (makers)
%!   x = make{1} ();
%!   assert_none ([disagreement(@sort, {x}), disagreement(@(x) sort (x, "descend"), {x}, "outputs", 2)]);
%! endfor

%!testif ; canUseGPU ()  # so many columns that each has one block to select from it
%! randn ("state", 7);
%! assert_none (disagreement (@median, {randn(4201, 600)}));

%!assert (gather (isna (sort (gpuArray ([NaN 1 NA NaN])))), [false false true false])

%!test  # rows
%! rand ("state", 3);
%! found = "";
%! for kind = my_share ({"double", "complex single", "logical", "int16"})
%!   for shape = {[0 2], [3 0], [1 3], [400 3]}
%!     x = with_ties (kind{1}, shape{1});
%!     for by = {{}, {[3 1]}, {[-2 -1]}, {[2 -3 1]}, {0}, {4}}
%!       found = [found, disagreement(@(x) sortrows (x, by{1}{:}), {x}, "outputs", 2)];
%!     endfor
%!     for y = {x, sortrows(x), flipud(sortrows(x))}
%!       for words = {{}, {"descend"}, {"either"}}
%!         assert (issorted (gpuArray (y{1}), "rows", words{1}{:}), issorted (y{1}, "rows", words{1}{:}));
%!         assert (issorted (gpuArray (y{1}(1:rows (x) * ! isempty (x))), words{1}{:}), issorted (y{1}(1:rows (x) * ! isempty (x)), words{1}{:}));
%!       endfor
%!     endfor
%!   endfor
%! endfor
%! assert_none ([found, disagreement(@sortrows, {rand(300, 4)}, "outputs", 2), disagreement(@issorted, {eye(2)})]);

%!test  # wide rows, whose keys are folded
%! rand ("state", 8);
%! for values = my_share ({[0 -0 1 NaN], [1 1i -1], int8([-128 127])})
%!   x = values{1}(randi (numel (values{1}), 60, 21));
%!   x = [x; x(:, 1:17), fliplr(x(:, 18:end)); x];
%!   for by = {{}, {(21:-1:1) .* (-1) .^ (1:21)}}
%!     assert_none (disagreement (@(x) sortrows (x, by{1}{:}), {x}, "outputs", 2));
%!   endfor
%!   assert (issorted (sortrows (gpuArray (x)), "rows") && ! issorted (gpuArray (x), "rows"));
%! endfor

%!test  # short columns are sorted, and long ones selected from
%! rand ("state", 4);
%! found = "";
%! for kind = my_share ({"double", "single", "complex double", "logical", "int16", "uint64"})
%!   for each = {{[1 1], 1}, {[7 4], 1}, {[3 8 2], 2}, {[2 2], 3}, {[5000 14], 1}, {[1 70001], 2}}
%!     [shape, dim] = each{1}{:};
%!     x = samples (kind{1}, shape);
%!     if (isfloat (x) && numel (x) > 1)
%!       x(end) = NaN;
%!     elseif (isinteger (x))
%!       x = 2 * x;
%!     endif
%!     n = size (x, dim);
%!     found = [found, disagreement(@(x) median (x, dim), {x}, "ulps", 2 * isfloat (x))];
%!     for ranks = {n, max(n - 3, 1):n, min(n, 6):-1:1, [], n + 1}
%!       found = [found, disagreement(@(x) nth_element (x, ranks{1}, dim), {x})];
%!     endfor
%!     found = [found, disagreement(@(x) quantile (x, [0.3 0.9], dim), {x})];
%!     found = [found, disagreement(@(x) mode (x, dim), {with_ties(kind{1}, shape)}, "outputs", 2)];
%!   endfor
%! endfor
%! assert_none (found);

%!test  # every method, with NaN, and probabilities at and past the ends
%! rand ("state", 5);
%! x = rand (11, 4);
%! x([2, 13:22, 40]) = NaN;
%! found = "";
%! for method = my_share (num2cell (1:10))
%!   found = [found, disagreement(@(x) quantile (x, [-1 0 0.2 0.5 1 2], 1, method{1}), {x})];
%! endfor
%! for f = my_share ({@quantile, @prctile, @(x) prctile(x(:), [10; 50]), @(x) quantile(single (x(1, :)), [0.1 0.7], 1)})
%!   found = [found, disagreement(f{1}, {x}, "ulps", 2)];
%! endfor
%! assert_none (found);

%!test
%! x = [1 5; 2 5; 2 7; 1 8];
%! [~, ~, ties] = mode (gpuArray (x));
%! assert (cellfun (@gather, ties, "UniformOutput", false), {[1; 2], 5});

%!test  # the mean of two integers does not saturate
%! assert (gather (median (gpuArray (int8 ([127 -128 -128 -3; 125 -125 127 -2])))), int8 ([126 -127 -1 -3]));

%!test  # MATLAB's forms
%! rand ("state", 6);
%! x = rand (4, 3, 5);
%! assert (gather (median (gpuArray (x), "all")), median (x(:)), eps);
%! assert (gather (median (gpuArray (x), [1 3])), median (reshape (permute (x, [1 3 2]), 20, 3)), eps);
%! for count = [6, 30000]
%!   x = [rand(count, 2), NaN(count, 1)];
%!   x([2, count + 1, count + 3]) = NaN;
%!   expected = [median(x([1, 3:end], 1)), median(x([2, 4:end], 2)), NaN];
%!   assert (gather (median (gpuArray (x), "omitnan")), expected, eps);
%!   assert (gather (median (gpuArray (x'), 2, "includenan")), NaN (3, 1));
%! endfor

%!test  # errors, and empty arrays
%! calls = {@(x) sort (x, "up"), @(x) sort (x, 0), @(x) sort (x, "ascend", 1), @(x) nth_element (x, [1 3]), @(x) median (x, 0), ...
%!          @(x) median (x([])), @(x) mode (x, 1.5), @(x) nth_element (x([]), 1), @(x) quantile (x, ones (2))};
%! found = cellfun (@(f) disagreement (f, {[3 1 2]}), calls, "UniformOutput", false);
%! assert_none ([found{:}]);

%!error <at most 2147483647 elements> sort (repmat (gpuArray (true), 2 ^ 31, 1))
