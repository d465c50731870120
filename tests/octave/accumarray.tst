## accumarray and accumdim against host Octave.

%!function text = differs (f, varargin)
%!  ## The host adds singles in single precision, and any sum in the order given.
%!  ulps = merge (isa (varargin{end}, "single") && ! isa (f (varargin{:}), "single"), 2^33, 64);
%!  text = disagreement (f, varargin, "ulps", ulps, "scale", @(varargin) 1 + abs (double (f (varargin{:}))));
%!endfunction

%!test  # classes, functions and fill values
%! rand ("state", 1);
%! found = "";
%! for kind = element_kinds ()
%!   [subs, values] = deal (2 * randi (20, 70, 1), samples (kind{1}, 70, 1));
%!   for f = {[], @max, @min, @prod, @mean, @numel}
%!     for fill = {0, 7, NaN}
%!       ## For complex values the host's @min and @max give NaN, except in one case.
%!       host_gives_nan = iscomplex (values) && (isequal (f{1}, @min) || (isequal (f{1}, @max) && fill{1} != 0));
%!       if (! host_gives_nan)
%!         found = [found, differs(@(s, v) accumarray (s, v, [], f{1}, fill{1}), subs, values)];
%!       endif
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!assert (gather (accumarray (gpuArray ([1; 3; 3]), [1i 2 -3], [], @min)), [1i; NaN; 2])

%!test  # signs, NaN and infinities decide what fills the gaps
%! found = "";
%! for values = {[1 2 0 4], -[1 2 0 4], [NaN 2 NaN -1], [Inf -Inf Inf 0], single([3 NaN 1 2]), 5, -5, intmax("int64") - [0 1 2 3]}
%!   for f = {@sum, @max, @min, @prod}
%!     found = [found, differs(@(s, v) accumarray (s, v, [2 3], f{1}), [1; 4; 5; 4], values{1})];
%!   endfor
%! endfor
%! assert_none (found);

%!test  # from one bin to more than a cache holds, in random order and in runs; whole numbers add exactly
%! rand ("state", 2);
%! found = "";
%! for bins = [1 7 256 5000 70000 merge(canUseGPU (), 6e6, 2e5)]
%!   count = max (bins, merge (canUseGPU (), 3e6, 1e5)) + 11;
%!   [subs, values] = deal (randi (bins, count, 1), randi ([-9 9], count, 1));
%!   found = [found, disagreement(@(s, v) accumarray (s, v, [bins 1]), {int32(subs), values})];
%!   found = [found, disagreement(@(s, v) accumarray (s, v, [], @max), {sort(subs), values})];
%!   found = [found, disagreement(@(s) accumarray (s, 1), {sort(subs)})];
%!   found = [found, disagreement(@(s, v) accumarray (s, v, [], @min), {subs, values + 0.5})];
%!   if (bins <= 256)
%!     found = [found, disagreement(@(s, v) accumarray (s, v, [], @prod), {subs, sign(values + 0.5)})];
%!     found = [found, disagreement(@(s, v) accumarray (s, v, [], @max), {subs, int64(values)})];
%!   endif
%! endfor
%! assert_none (found);

%!test  # forms of the subscripts
%! rand ("state", 3);
%! [subs, values] = deal (randi (4, 50, 3), rand (1, 50));
%! found = "";
%! for kind = {"double", "single", "uint8", "int64"}
%!   s = cast (subs, kind{1});
%!   found = [found, differs(@(s, v) accumarray (s(:, 1), v, [1 6]), s, values), differs(@accumarray, s, values)];
%!   found = [found, differs(@(s, v) accumarray (s, v, [5 4 6], @mean, -1), s, values)];
%!   found = [found, differs(@(s, v) accumarray ({s(:, 1), s(:, 2)'}, v), s, values)];
%! endfor
%! for f = {@sum, @max, @min}
%!   found = [found, differs(@(s) accumarray ({s(:, 1), s(:, 2)}, 2, [], f{1}), subs)];
%! endfor
%! found = [found, disagreement(@(s, v) accumarray (s, v, [], @max), {subs, values}, "on_device", 2)];
%! found = [found, differs(@(s, v) accumarray (s, v, [2 1], @prod), [1; 4], [2 3])];
%! assert_none (found);

%!test  # any other function gets each group as a gpuArray
%! [subs, values] = deal ([1 1; 2 3; 2 1; 2 3; 2 3], 1:5);
%! assert_none ([differs(@(s, v) accumarray (s, v, [], @(x) x(end) - x(1), 9), subs, values), ...
%!               differs(@(s, v) accumarray (s, v, [], @(x) numel (x) > 1), subs, values)]);
%! groups = accumarray (gpuArray (subs), values, [], @(x) {x});
%! assert (isgpuarray (groups{2, 3}));
%! assert (cellfun (@gather, groups, "UniformOutput", false), accumarray (subs, values, [], @(x) {x}));

%!test  # sparse results
%! rand ("state", 5);
%! [subs, values] = deal (randi (9, 200, 2), randi ([-1 2], 200, 1));
%! for f = {[], @max, @prod, @mean, @(x) x(1)}
%!   for args = {{subs, values, []}, {subs, single(values), [9 2^20]}, {subs(:, 1), values > 0, [1 12]}}
%!     A = accumarray (gpuArray (args{1}{1}), args{1}{2:3}, f{1}, 0, true);
%!     assert (isgpuarray (A) && issparse (A));
%!     expected = accumarray (args{1}{:}, f{1}, 0, true);
%!     assert (isequal (gather (A), expected) && gather (nnz (A)) == nnz (expected));
%!   endfor
%! endfor
%!error <FILLVAL must be zero> accumarray (gpuArray ([1 1]), 1, [], [], 1, true)

%!test  # empty and bad arguments
%! found = "";
%! for f = {@sum, @max, @prod, @mean}
%!   for args = {{zeros(0, 1), [], []}, {zeros(0, 1), 1, [2 2]}, {zeros(0, 2), 1, [2 2]}, {zeros(0, 2), 1, []}, ...
%!               {[1; 0], 1, []}, {[1; -2], 1, [3 1]}, {[1; 1.5], 1, [3 1]}, {[1; NaN], 1, []}, {[1; Inf], 1, []}, ...
%!               {[1; 5], 1, [2 2]}, {[1 3], 1, [2 2]}, {[1 1], 1, [2 2 2]}, {[1; 2], [1 2 3], []}, {[1; 2], 1, 2}, ...
%!               {[1; 2i], 1, []}, {intmax("uint64"), 1, [2 2]}}
%!     found = [found, disagreement(@(s, v, sz) accumarray (s, v, sz, f{1}), args{1}, "on_device", 1:2)];
%!   endfor
%! endfor
%! assert_none ([found, disagreement(@(s) accumarray (s, 1, [-2 1]), {[1; 2]})]);

%!test  # accumdim
%! rand ("state", 4);
%! found = "";
%! subs = [4 1 4 2 4];
%! for kind = {"double", "complex single", "int8", "logical"}
%!   values = samples (kind{1}, [5 5 5]);
%!   found = [found, differs(@accumdim, subs, values)];
%!   for dim = 1:3
%!     for f = {[], @max, @min, @prod, @mean, @(x, d) sum(x .* x, d)}
%!       found = [found, differs(@(s, v) accumdim (s, v, dim, 6, f{1}, dim - 1), subs, values)];
%!     endfor
%!   endfor
%! endfor
%! for args = {{[1 3], [1 2]}, {[1 3], zeros(2, 0)}, {2, [1 2], 1, 3}, {2, [1 2], 3}, {[1 0], [1 2]}, {[1 3], [1 2], 2, 2}, ...
%!             {[1 2 3], [1 2]}, {ones(2), ones(4, 1)}, {zeros(1, 0), zeros(0, 2), 1, 2}, {[1 3], zeros(2, 0), 1, 0, @max}}
%!   found = [found, disagreement(@(s, v) accumdim (s, v, args{1}{3:end}), args{1}(1:2))];
%! endfor
%! assert_none (found);
