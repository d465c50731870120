## A gpuArray as an Octave value: transfers, queries, display and conditions.

%!test
%! rand ("state", 1);
%! for kind = element_kinds ()
%!   for shape = {[0 0], [1 1], [3 0 2], [2 3 4]}
%!     x = samples (kind{1}, shape{1});
%!     g = gpuArray (x);
%!     assert ({class(g), underlyingType(g), classUnderlying(g), isgpuarray(g), existsOnGPU(g)}, {"gpuArray", class(x), class(x), true, true});
%!     for query = {@size, @ndims, @numel, @length, @rows, @isempty, @isscalar, @isvector, @isreal, @iscomplex, @isnumeric, ...
%!                  @isfloat, @isinteger, @islogical, @ischar, @iscell, @issparse, @sizeof, @(x) isa(x, "float"), @(x) size(x, 3)}
%!       assert (query{1} (g), query{1} (x));
%!     endfor
%!     assert (gather (g), x(:, :, :));
%!   endfor
%! endfor

%!test  # large enough for several threads and their staging buffers, with a ragged end
%! rand ("state", 2);
%! for bytes = [2^22, 2^22 + 1, 37e6 + 3]
%!   x = typecast (rand (ceil (bytes / 8), 1), "uint8")(1:bytes);
%!   assert (isequal (gather (gpuArray (x)), x));
%! endfor

%!test
%! [a, b, c] = gather (gpuArray (1:3), "text", {1});
%! assert ({a, b, c}, {1:3, "text", {1}});
%! assert (gather (7), 7);
%! assert (gather (gpuArray (gpuArray (eye (2)))), [1 0; 0 1]);
%! assert ({isgpuarray(1), existsOnGPU(1), underlyingType(int8 (1))}, {false, false, "int8"});

%!assert (regexp (get_help_text ("mex"), "mkoctfile") && regexp (get_help_text ("zeros"), "zeros"))
%!error <one output for each input> x = gather (gpuArray (1), 2);
%!error <not a cell> gpuArray ({1})
%!error <not text> gpuArray ("a")
%!error <cannot be indexed with \{> g = gpuArray (1); g{1}

%!test  # it prints as its elements do
%! for value = {pi, magic(3), int8([1 2]), [1i 2], true, zeros(0, 3), ones(2, 1, 2)}
%!   for code = {"x", "disp (x)", "s.field = x", "c = {x}", "fprintf ('%g,', x)", "disp (num2str (x(:)))", "disp (sprintf ('%f', x))"}
%!     x = value{1};
%!     expected = evalc (code{1});
%!     x = gpuArray (x);
%!     assert (evalc (code{1}), expected);
%!   endfor
%! endfor

%!function taken = branch (x)
%!  taken = false;
%!  if (x)
%!    taken = true;
%!  endif
%!endfunction

%!test
%! for x = {1, 0, [], [1 1], [1 0], int8([2 3]), [1i 1], true(40), zeros(0, 3)}
%!   assert (branch (gpuArray (x{1})), branch (x{1}));
%! endfor
%! assert ([gpuArray(1) && gpuArray(2), gpuArray(0) || false], [true false]);

%!error <NaN to logical> branch (gpuArray (NaN))
%!error <NaN to logical> branch (gpuArray ([1 NaN]))

%!test  # switch, ranges, loops and subscripts take device values
%! switch (gpuArray (2) + 1)
%!   case {1, 3}
%!     matched = true;
%!   otherwise
%!     matched = false;
%! endswitch
%! assert (matched);
%! assert (1:gpuArray (3), 1:3);
%! host = [10 20 30];
%! assert (host(gpuArray ([3 1])), [30 10]);
%! assert (host(gpuArray (host) > 15), [20 30]);
%! assert ({"a", "b"}{gpuArray(2)}, "b");
%! x = gpuArray (1);
%! while (x < 100)
%!   x *= 2;
%! endwhile
%! assert (gather (x), 128);

%!test  # methods are found through handles, feval and cellfun
%! g = gpuArray ([1 2; 3 4]);
%! assert (gather (feval ("sum", g)), [4 6]);
%! assert (gather (cellfun (@max, {g}, "UniformOutput", false){1}), [3 4]);
%! assert (gather (cellfun ("sum", {g}, "UniformOutput", false){1}), [4 6]);
%! [~, at] = max (g);
%! assert (gather (at), [2 2]);
