## Structured arrays and subscript conversions against host Octave.

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share ({"double", "complex single", "logical", "int8", "uint64"})
%!   for shape = {[0 0], [0 3], [1 1], [1 4], [5 1], [3 5], [40 33], [2 2 2]}
%!     x = samples (kind{1}, shape{1});
%!     for k = {{}, {1}, {-2}, {7}, {-50}}
%!       for f = {@diag, @tril, @triu}
%!         found = [found, disagreement(@(x) f{1}(x, k{1}{:}), {x})];
%!       endfor
%!     endfor
%!     for f = {@nonzeros, @(x) tril(x, 1, "pack"), @(x) diag(x, numel (x), numel (x) + 2), @(x) kron(x, [1 2; 3 4]), @(x) kron(single ([1; 2]), x, [1 2])}
%!       found = [found, disagreement(f{1}, {x})];
%!     endfor
%!     found = [found, disagreement(@trace, {x}, "ulps", 64, "scale", @(x) 2)];
%!   endfor
%! endfor
%! assert_none (found);

%!assert (gather (triu (gpuArray ([1 2; NaN Inf]))), [1 2; 0 Inf])

%!testif ; compare_versions (version (), "8", "<")  # to the bit, infinite ends included, where later versions differ
%! found = "";
%! for ends = {{0, 1}, {-pi, pi}, {single(0.1), 7}, {3, 3}, {-0, 0}, {1, -0}, {0, Inf}, {-Inf, Inf}, {Inf, Inf}, {1i, 2}, {[1 2 3], 4.1}, {[1; Inf], [0.3; Inf]}, {int8(1), 3}, {[1 2], [1 2 3]}}
%!   for count = {{}, {0}, {1}, {2}, {3}, {7.9}, {1000}, {-1}}
%!     found = [found, disagreement(@(a, b) linspace (a, b, count{1}{:}), ends{1})];
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! for range = {{1, 10}, {0, 0.1, 1}, {5, -0.3, -1}, {3, 2}, {single(1), 4}, {1, 1}}
%!   g = gpuArray.colon (range{1}{:});
%!   assert (isgpuarray (g));
%!   assert (gather (g), colon (range{1}{:}));
%! endfor
%! assert (gather (gpuArray.linspace (0, 1, 7)), linspace (0, 1, 7));
%! assert (gather (gpuArray.logspace (0, 2, 7)), logspace (0, 2, 7), -8 * eps);

%!test
%! rand ("state", 2);
%! found = "";
%! for extents = {[7 5], [3 4 5], [1 9], 6, [2^15 2^15], [2 3 4 5]}
%!   sizes = extents{1};
%!   for index = {randi(max (prod (sizes), 1), 40, 33), int32([1 2]), [], 0, 1.5, prod(sizes) + 1, NaN}
%!     ## Later versions take an index past the end, which we leave to the host.
%!     for outputs = 1:3 * (! isequal (index{1}, prod (sizes) + 1) || compare_versions (version (), "8", "<"))
%!       found = [found, disagreement(@(i) ind2sub (sizes, i), index, "outputs", outputs)];
%!     endfor
%!     found = [found, disagreement(@(i) sub2ind (sizes, i), index)];
%!   endfor
%!   [i, j] = deal (randi (max (sizes(1), 1), 1, 300), randi (prod (sizes(2:end)), 1, 300));
%!   for subscripts = {{i, j}, {i, j, ones(1, 300)}, {i + 1, j}, {i, j'}, {i, -j}}
%!     found = [found, disagreement(@(varargin) sub2ind (sizes, varargin{:}), subscripts{1})];
%!   endfor
%! endfor
%! assert_none (found);

%!assert (gather (ind2sub ([0 3], gpuArray ([]))), [])
%!assert (gather (sub2ind ([2^26 2^26], gpuArray (2^26 - 1), 2^26)), 2^52 - 1)
%!assert (cellfun (@isindex, cellfun (@gpuArray, {[1 2], [0 1], 1.5, [], Inf}, "UniformOutput", false)), logical ([1 0 0 1 0]))
%!assert ([isindex(gpuArray (3), 3), isindex(gpuArray (4), 3)], [true, false])

%!function x = without (x, i)
%!  x(i) = [];
%!endfunction

%!test  # deleting from a matrix by one subscript
%! found = "";
%! for x = {magic(3), ones(2, 2, 2)}
%!   for i = {[1 3], 2:3, 1:2:5, [3 2], [], 8, 10, true, x{1} > 4, logical([1 1 0]), logical([1 0 1]), 1:8}
%!     found = [found, disagreement(@(x) without (x, i{1}), x)];
%!     if (islogical (i{1}))
%!       found = [found, disagreement(@without, {x{1}, i{1}})];
%!     endif
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! rand ("state", 3);
%! found = "";
%! for x = {rand(1, 7), samples("int8", 6, 1), samples("complex single", 5, 4, 3), rand(300, 17), zeros(0, 3), 1}
%!   for f = {@flip, @fliplr, @flipud, @fftshift, @ifftshift, @(x) flip(x, 3), @(x) flip(x, 0), @(x) fftshift(x, 2), @(x) ifftshift(x, 1), @(x) fftshift(x, 9)}
%!     found = [found, disagreement(f{1}, x)];
%!   endfor
%!   for places = {{2}, {-9}, {[1 -1]}, {[0 5 1]}, {3, 2}, {1, 4}, {0.5}, {[1 2], 1}}
%!     found = [found, disagreement(@(x) circshift (x, places{1}{:}), x)];
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! x = rand (5, 4, 2);
%! for sizes = {{[2 0 3], 4, 2}, {5, [1 3], 2}, {[1 4], [2 2], [1 1]}}
%!   assert (cellfun (@gather, feval (@mat2cell, gpuArray (x), sizes{1}{:}), "UniformOutput", false), mat2cell (x, sizes{1}{:}));
%! endfor
%!error <mismatch on dimension 1> mat2cell (gpuArray ([1; 2]), [1 2])
