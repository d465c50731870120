## histcounts, which Octave lacks, against its definition.

%!test
%! [n, edges, bin] = histcounts ([1 2 2; 5 NaN 0], [1 2 5]);
%! assert ({n, edges, bin}, {[1 3], [1 2 5], [1 2 2; 2 0 0]});

%!test  # each rule's edges cover the data, its counts follow the definition, and a gpuArray gives the same
%! randn ("state", 1);
%! rules = {{}, {1}, {7}, {"BinWidth", 0.3}, {"BinMethod", "scott"}, {"BinMethod", "fd"}, {"BinMethod", "sturges"}, ...
%!          {"BinMethod", "sqrt"}, {"binmethod", "Integers"}};
%! for x = {randn(50, 9), single([1e3 + randn(1, 99), NaN, Inf]), int16(40 * randn(99, 1)), 2.5, [true false]}
%!   for rule = rules
%!     [n, edges, bin] = histcounts (x{1}, rule{1}{:});
%!     assert (sum (n), nnz (isfinite (x{1})));
%!     assert (n, sum (x{1}(:) >= edges(1:end - 1) & (x{1}(:) < edges(2:end) | (x{1}(:) == edges(end) & (1:numel (n)) == numel (n))), 1));
%!     assert (n, sum (bin(:) == (1:numel (n)), 1));
%!     assert_none (disagreement (@(x) histcounts (x, rule{1}{:}), x, "outputs", 3));
%!   endfor
%! endfor

%!test
%! [n, edges] = histcounts ([2 3 5 7 11 13 17 19 23 29], 6);
%! assert ({n, edges}, {[2 2 2 2 1 1], 0:4.9:29.4}, 1e-12);
%! assert (nthargout (2, @histcounts, [3 1 1]), 0.5:3.5);
%! assert (nthargout (1:2, @histcounts, 0:9, "BinLimits", [1 8], "BinWidth", 3), {[3 3 2], [1 4 7 8]});
%! assert (nthargout (1:2, @histcounts, 0:9, 2, "BinLimits", [1 8]), {[4 4], [1 4.5 8]});
%! assert (numel (histcounts ([0 1], "BinWidth", 1e-9)), 65536);
%! assert (histcounts ([], 0:2), [0 0]);

%!test
%! expected = {"count", [1 2]; "probability", [1 2] / 4; "percentage", [25 50]; "countdensity", [1 1]; "pdf", [1 1] / 4; ...
%!             "cumcount", [1 3]; "cdf", [1 3] / 4};
%! for each = expected'
%!   assert (gather (histcounts (gpuArray ([0 1 3 9]), [0 1 3], "Normalization", each{1})), each{2});
%! endfor

%!error <X must be a real array> histcounts (1i)
%!error <NBINS must be a positive integer> histcounts (1, 0)
%!error <never decrease> histcounts (1, [2 1])
%!error <expected one of> histcounts (1, "Width", 1)
%!error <only one of> histcounts (1, 3, "BinWidth", 1)
