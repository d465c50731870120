## The sparse gpuArray as a value: what it says of itself, where it may go, and how far it scales.

%!shared S, G
%! S = sparse ([1 0 3; 0 5 0]);
%! G = gpuArray (S);

%!test
%! for x = {S, S * 1i, S > 1, sparse(0, 3), sparse(7)}
%!   g = gpuArray (x{1});
%!   assert ({class(g), underlyingType(g), isgpuarray(g), existsOnGPU(g)}, {"gpuArray", class(x{1}), true, true});
%!   for f = {@issparse, @size, @numel, @isempty, @isreal, @islogical, @isnumeric, @isfloat, @isvector, @disp}
%!     assert (f{1} (g), f{1} (x{1}));
%!   endfor
%!   assert (gather (g), x{1});
%!   assert (evalc ("y = g"), evalc ("y = x{1}"));
%! endfor

%!assert (gather (cellfun (@nzmax, {G, gpuArray(sparse (2, 2)), gpuArray(ones (2, 3))})), [3 1 6])
%!assert ([isequal(G, S), isequal(G, full (S), G), isequal(G, 2 * G), isequal(G, G')], [true true false false])
%!assert ([issymmetric(G), issymmetric(G' * G), ishermitian(1i * G' * G), ishermitian(G' * G)], [false true false true])

%!test
%! taken = [];
%! for condition = {G, G + 1, G(1, 1), G(2, 1), gpuArray(sparse ([1 2])), gpuArray(sparse (0, 0))}
%!   taken(end + 1) = false;
%!   if (condition{1})
%!     taken(end) = true;
%!   endif
%! endfor
%! assert (taken, [0 1 1 0 1 0]);
%! visited = {};
%! for column = G
%!   visited{end + 1} = gather (column);
%! endfor
%! assert ([visited{:}], S);
%! assert ((10:15)(G > 1), [13 14]);

%!test  # a copy is a value of its own
%! [copy, values] = deal (G, nonzeros (G));
%! copy(1, 1) = 9;
%! values(:) = 0;
%! assert (gather (G), S);

%!test
%! assert (gather (speye (3, "gpuArray")), speye (3));
%! assert (gather (speye ([2 4], "gpuArray")), speye (2, 4));
%! assert (gather (gpuArray.speye (4, 2)), speye (4, 2));
%! assert (underlyingType (speye (2, "like", single (G))), "single");
%! assert (speye (gpuArray (2)), sparse ([1 0; 0 1]));
%! assert (isequal (gather (zeros (1e6, 1e6, "like", G)), sparse (1e6, 1e6)));
%! assert (gather (ones (2, "like", G)), sparse (ones (2)));

%!test  # single, which the host lacks
%! g = single (G);
%! for y = {g, g', g + G, G * single(2), G * single([1; 2; 3]), g * G', sum(g), [g; G], g(1, :), sparse(gpuArray (single (1:3))), full(g)}
%!   assert (underlyingType (y{1}), "single");
%! endfor
%! assert (gather (g), S);
%! assert (gather (G * single ([1; 2; 3])), single ([10; 10]));
%! assert (underlyingType (double (g)), "double");
%! assert (gather (nnz (single (gpuArray (sparse ([1e-300 1]))))), 1);
%!error <int8> int8 (G)

%!test  # what has no sparse version goes to the host, and is never read as full
%! setenv ("GPUMEX_FALLBACK", "allow");
%! restore = onCleanup (@() setenv ("GPUMEX_FALLBACK", "error"));
%! A = sparse ([4 1 0; 1 4 1; 0 1 4]);
%! found = "";
%! for f = {@(A) A \ [1; 2; 3], @(A) A \ A(:, 1), @(A) [1 2 3] / A, @(A) A' \ [1; 2; 3], @inv, @chol, @cumsum, @sort, @fft, @norm, @det, @median, ...
%!          @(A) A ^ -1, @(A) sum (A, 3), @(A) arrayfun (@(x) full (x) + 1, A), @(A) conv2 (A, [1 1]), @(A) bitand (A, 1), @ichol}
%!   found = [found, sparse_disagreement(f{1}, {A}, "tolerance", 100 * eps)];
%! endfor
%! assert_none (found);
%! [L, U, P, Q] = lu (gpuArray (A));
%! assert (issparse (P));
%! assert (gather (P' * L * U * Q'), A, 10 * eps);
%! assert (gather (gpuArray (A) \ single ([5; 6; 5])), single ([1; 1; 1]), 4 * eps ("single"));
%!error id=gpumex:fallback G(:, 1:2)(:, [2 1]) \ [1; 2]

%!test
%! file = tempname ();
%! remove = onCleanup (@() unlink (file));
%! [inside, mask] = deal ({G * 1i}, G > 1);
%! plain = struct ("G", S, "inside", {{S * 1i}}, "mask", S > 1);
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "-struct", "plain");
%!   expected = load (file);
%!   save (format{1}, file, "G", "inside", "mask");
%!   assert (load (file), expected);
%! endfor

%!test  # nothing takes time or memory for the zeros
%! [m, n] = deal (2^40, 5000);
%! H = sparse ([1, m, 7, m - 1], [1, 1, n, n], [2, 3, -4, 5], m, n);
%! found = "";
%! for f = {@(x) x + x(:, end:-1:1), @(x) x .* x, @(x) x > 0, @abs, @(x) sum (x, 1), @(x) x(m - 5:m, :), @tril, ...
%!          @(x) [x; x], @(x) [x, x], @(x) max (x), @(x) norm (x, 1), @(x) kron (x, [1 2]), @nonzeros}
%!   found = [found, sparse_disagreement(f{1}, {H})];
%! endfor
%! assert_none (found);
%! g = gpuArray (H);
%! assert (gather (g([m 7 m], [n 1])), sparse ([0 3; -4 0; 0 3]));
%! g(m, :) = 0;
%! g(2:m - 1, 1) = 0;
%! g(9, 2) = 6;
%! g(8, :) = [];
%! [i, j, v] = find (gather (g));
%! assert ([i, j, v], [1 1 2; 8 2 6; 7 n -4; m - 2, n, 5]);
%! [i, ~, v] = find (gather (sum (g, 2)));
%! assert ([i, v], [1 2; 7 -4; 8 6; m - 2, 5]);
%! assert (gather (norm (g, Inf)), 6);
%!error id=parallel:gpu:array:OOM full (speye (1e7, 1e5, "gpuArray"))
%!error id=parallel:gpu:array:OOM sparse (gpuArray (2^62), 2^62)
%!error id=parallel:gpu:array:OOM sparse (gpuArray (1), 2^50)

%!testif ; isfolder ([gpumex_root() "/../shared/data"])
%! rand ("state", 1);
%! found = "";
%! for name = {"bcsstk17", "cage11", "delaunay_n16", "lp_ken_18", "memplus", "mhd1280b", "qc2534", "rajat01", "wiki-Vote"}
%!   A = load ([gpumex_root() "/../shared/data/" name{1} ".mat"]).A;
%!   A /= max (abs (nonzeros (A)));
%!   [i, j, x] = deal (randi (rows (A), 1, 900), randperm (columns (A), 800), rand (columns (A), 1));
%!   for f = {@(A) tril (A) - A(end:-1:1, :), @(A) A(i, j)' .* A(i, j).', @(A) [sum(A)'; max(abs (A), [], 2); diag(A)], @(A) A * x, ...
%!            @(A) A(i(1:50), :) * A'}
%!     found = [found, sparse_disagreement(f{1}, {A}, "tolerance", 1e-13)];
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! reset (gpuDevice ());
%! assert (! existsOnGPU (G));
%! for f = {@gather, @full, @nnz, @(x) x + x, @(x) x * [1; 2; 3], @(x) x(1), @transpose, @disp, @sum, @(x) [x, x], @double, @(x) x(:)}
%!   fail ("f{1} (G)", "no longer exists");
%! endfor
%! G = [];

%!assert (gather (with_setting ("GPUMEX_FALLBACK", "allow", @() dot (gpuArray (sparse ([NaN; 1])), sparse ([0; 1])))), NaN)
