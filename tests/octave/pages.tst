## The page functions, on the device and on the host, against a loop over the pages.

%!function varargout = looped (f, varargin)
%!  counts = cell2mat (cellfun (@(x) size (x, 3:4), varargin', "UniformOutput", false));
%!  for j = max (counts(:, 2)):-1:1
%!    for i = max (counts(:, 1)):-1:1
%!      pages = cellfun (@(x) x(:, :, min (i, end), min (j, end)), varargin, "UniformOutput", false);
%!      varargout{1}(:, :, i, j) = f (pages{:});
%!    endfor
%!  endfor
%!endfunction

%!function assert_pages (actual, expected)
%!  assert ({size(actual), underlyingType(actual)}, {size(expected), class(expected)});
%!  assert (max (abs (double (gather (actual(:))) - double (expected(:)))) <= 500 * eps (merge (isa (expected, "single"), single (1), 1)) * max (abs (double (expected(:)))));
%!endfunction

%!function assert_as_looped (f, varargin)
%!  expected = looped (f, varargin{:});
%!  assert_pages (pagefun (f, varargin{:}), expected);
%!  actual = pagefun (f, gpuArray (varargin{1}), varargin{2:end});
%!  assert (isgpuarray (actual));
%!  assert_pages (actual, expected);
%!endfunction

%!test
%! rand ("state", 1);
%! words = {"none", "transpose", "ctranspose"};
%! flips = {@(x) x, @transpose, @ctranspose};
%! for kind = {"double", "single", "complex double", "complex single"}
%!   for sizes = {[3 4 2 45], [1 9 1 3], [16 64 15 2], [17 70 33 3]}
%!     [m, k, n, pages] = num2cell (sizes{1}){:};
%!     for how = [1 1; 2 3; 3 1; 1 2]'
%!       x = samples (kind{1}, [merge(how(1) > 1, [k m], [m k]), pages]);
%!       y = samples (kind{1}, [merge(how(2) > 1, [n k], [k n]), merge(how(1) == 3, 1, pages)]);
%!       expected = looped (@(x, y) flips{how(1)} (x) * flips{how(2)} (y), x, y);
%!       assert_pages (pagemtimes (gpuArray (x), words{how(1)}, y, words{how(2)}), expected);
%!       assert_pages (pagemtimes (x, words{how(1)}, y, words{how(2)}), expected);
%!     endfor
%!   endfor
%! endfor

%!test  # broadcasting, mixed classes and scalar pages
%! rand ("state", 2);
%! for pair = {{[2 3 4 1], [3 2 1 5]}, {[2 3], [3 2 4 2]}, {[1 1 4], [3 2 4]}, {[20 30 1 2], [30 20 3]}}
%!   assert_as_looped (@mtimes, samples ("single", pair{1}{1}), samples ("complex double", pair{1}{2}));
%!   assert_as_looped (@mtimes, samples ("logical", pair{1}{1}), samples ("double", pair{1}{2}));
%! endfor

%!test  # empty and invalid calls
%! found = "";
%! for args = {{ones(2, 0, 3), ones(0, 4)}, {ones(2, 3, 0), ones(3, 2, "single")}, {ones(2, 3, 2), ones(2, 3, 2)}, ...
%!             {ones(2, 2, 2), ones(2, 2, 3)}, {int8(ones (2, 2, 2)), ones(2)}, {ones(2)}, {ones(2), "flip", ones(2), "none"}}
%!   found = [found, disagreement(@pagemtimes, args{1}, "on_device", 1)];
%! endfor
%! assert_none (found);
%! assert (size (pagefun (@inv, ones (3, 3, 0, 2, "gpuArray"))), [3 3 0 2]);
%!error <nonconformant> pagemtimes (ones (2, 3, 2, "gpuArray"), ones (2, 3))
%!error <nonconformant> pagefun (@mldivide, rand (2, 2, 4, "gpuArray"), ones (3, 1))
%!error <numbers of pages> pagefun (@mldivide, rand (2, 2, 4, "gpuArray"), ones (2, 1, 3))
%!error <function handle> pagefun ("inv", gpuArray (1))
%!assert (disagreement (@pagefun, {@uminus, ones(2, 2, 2)}, "on_device", 2), "")
%!error <same size> pagefun (@find, gpuArray (cat (3, [1 1], [1 0])))

%!test
%! rand ("state", 3);
%! for kind = {"complex single", "int16", "logical"}
%!   x = samples (kind{1}, 3, 40, 2, 2);
%!   assert (gather (pagetranspose (gpuArray (x))), permute (x, [2 1 3 4]));
%!   assert_none ([disagreement(@pagetranspose, {x}), disagreement(@pagectranspose, {x})]);
%!   for f = {@transpose, @ctranspose, @fliplr, @flipud, @rot90, @tril, @triu}
%!     assert_as_looped (f{1}, x);
%!   endfor
%! endfor

%!test
%! rand ("state", 4);
%! for kind = {"double", "single", "complex double", "complex single"}
%!   for n = [2 5 8 9 40]
%!     a = flipud (samples (kind{1}, n, n, merge (n == 2, 131, 4)) / sqrt (n) + full (5 * eye (n)));
%!     assert_as_looped (@inv, a);
%!     assert_as_looped (@mldivide, a, samples (kind{1}, n, 3, 1, 2));
%!     assert_as_looped (@mrdivide, samples (kind{1}, 2, n), a);
%!   endfor
%! endfor

%!test  # a singular page is treated as one matrix is
%! for n = [3 12]
%!   a = repmat (full (eye (n)) + 1, 1, 1, 5);
%!   a(2, :, 4) = 0;
%!   evalc ("assert_as_looped (@mldivide, a, (1:n)');");
%!   fail ("x = pagefun (@inv, gpuArray (a))", "warning", "singular to machine precision");
%!   assert (gather (x(:, :, 4)), Inf (n));
%! endfor

%!test  # element-wise functions, and those that take a page at a time
%! rand ("state", 5);
%! x = samples ("double", 5, 3, 2, 2);
%! for call = {{@sin, x}, {@plus, x, x(:, :, 1, :)}, {@max, x}, {@tril, x, -1}, {@rot90, x, 2}, {@norm, x}, {@svd, x}, {@mldivide, x, x(:, 1)}}
%!   assert_as_looped (call{1}{:});
%! endfor
%! [q, r] = pagefun (@qr, gpuArray (x));
%! assert_pages (pagemtimes (q, r), x);
