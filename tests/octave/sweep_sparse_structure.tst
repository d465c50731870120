## Making, rearranging and reducing sparse gpuArrays, against host Octave.

%!function cases = matrices ()
%!  rand ("state", 1);
%!  cases = {sparse_sample("real", [300 270], 0.05), sparse_sample("complex", [6 11]), sparse_sample("logical", [12 7]), ...
%!           sparse_sample("real", [7 7], 0.8), sparse_sample("real", [1 40]), sparse_sample("real", [33 1]), sparse(3, 4), ...
%!           sparse(2), sparse(0), sparse(0, 3), sparse(3, 0), sparse(0, 0)};
%!endfunction

%!test
%! found = "";
%! for x = my_share (matrices ())
%!   for f = {@sparse, @full, @(x) sparse (full (x)), @transpose, @ctranspose, @find, @nnz, @nonzeros, @diag, @(x) diag (x, 2), ...
%!            @(x) diag (x, -1), @tril, @(x) tril (x, -2), @triu, @(x) triu (x, 1), @vec, @squeeze, @fliplr, @flipud, ...
%!            @(x) reshape (x, columns (x), rows (x)), @(x) reshape (x, 1, []), @(x) resize (x, 5, 9), @(x) permute (x, [2 1]), ...
%!            @(x) circshift (x, 2), @(x) [x, x], @(x) [x; 2i * x; x], @(x) [full(x); x], @(x) cat (2, x, [], full (x)), ...
%!            @(x) kron (x, sparse ([1 0; -2 3; 0 0])), @(x) kron ([0 1 2], x), @(x) repmat (+x, 2, 3), ...
%!            @(x) spfun (@(v) v - 1, +x), @(x) spones (full (x)), @(x) blkdiag (+x, [1 2], +x), @(x) reshape (x, 1000, 1000)}
%!     found = [found, sparse_disagreement(f{1}, x)];
%!   endfor
%!   found = [found, sparse_disagreement(@find, x, "outputs", 3)];
%!   if (nnz (x{1}) > 3)
%!     found = [found, sparse_disagreement(@(x) find (x, 3), x), sparse_disagreement(@(x) find (x, 3, "last"), x, "outputs", 3), ...
%!              sparse_disagreement(@(x) diff (+x), x), sparse_disagreement(@(x) diff (+x, 2), x)];
%!   endif
%! endfor
%! assert_none (found);

%!test
%! found = "";
%! for x = my_share (matrices ())
%!   for dim = {{}, {1}, {2}}
%!     for f = {@sum, @sumsq, @prod, @any, @all}
%!       found = [found, sparse_disagreement(@(x) f{1} (x, dim{1}{:}), x, "tolerance", 300 * eps)];
%!     endfor
%!     if (! isempty (x{1}) && ! islogical (x{1}))
%!       found = [found, sparse_disagreement(@(x) mean (x, dim{1}{:}), x, "tolerance", 2 * eps), ...
%!                sparse_disagreement(@(x) dot (x, x, dim{1}{:}), x)];
%!     endif
%!     along = merge (isempty (dim{1}), {{}}, {[{[]}, dim{1}]}){1};
%!     for f = {@min, @max}
%!       found = [found, sparse_disagreement(@(x) f{1} (x, along{:}), x), sparse_disagreement(@(x) f{1} (+x, along{:}), x, "outputs", 2)];
%!     endfor
%!   endfor
%!   if (! islogical (x{1}) && ! isempty (x{1}))
%!     for order = {{1}, {Inf}, {"fro"}, {"rows"}, {1, "columns"}, {Inf, "rows"}, {3, "columns"}}
%!       found = [found, sparse_disagreement(@(x) norm (x, order{1}{:}), x, "tolerance", 100 * eps)];
%!     endfor
%!     found = [found, sparse_disagreement(@(x) norm (x(:)), x, "tolerance", 100 * eps), sparse_disagreement(@trace, x)];
%!   endif
%! endfor
%! assert_none (found);

%!test  # NaN loses to any number, even one that is not stored
%! x = sparse ([NaN, NaN, 2, -1, 0; 0, NaN, NaN, NaN, Inf; -1, NaN, 3, -1, Inf]);
%! assert_none ([sparse_disagreement(@max, {x}, "outputs", 2), sparse_disagreement(@min, {x}, "outputs", 2), ...
%!               sparse_disagreement(@(x) max (x, [], 2), {x}), sparse_disagreement(@sum, {x})]);
%! assert (gather (sum (gpuArray (speye (3)), "all")), sparse (3));
%! assert (gather (sum (gpuArray (speye (3) > 0), "native")), sparse (true (1, 3)));

%!test
%! rand ("state", 2);
%! [i, j, v] = deal (randi (30, 2000, 1), randi (40, 1, 2000), randi (5, 2000, 1) - 3);
%! found = "";
%! for args = my_share ({{i, j, v}, {i, j, v * 1i, 31, 45}, {i, j, v > 0}, {int32(i), uint8(j), 1}, {3, j, v, 3, 40, 9}, {i, 2, v}, ...
%!                       {[], [], [], 2, 3}, {[], [], 1}, {4, 5}, {2, 3, 0}, {sparse(i), j, sparse(v)}, {[true false true], 1, 7}, ...
%!                       {i, j, v, 29, 40}, {i - 1, j, v}, {i + 0.5, j, v}, {i, j, [1 2]}, {i, j(1:3), 1}, {int8(1)}})
%!   found = [found, sparse_disagreement(@sparse, args{1})];
%! endfor
%! assert_none ([found, sparse_disagreement(@(i, j, v) sparse (i, j, v, 30, 40, "unique"), {i, j, v}), ...
%!               sparse_disagreement(@sparse, {i, j, v}, "on_device", 3)]);

%!test
%! rand ("state", 3);
%! found = "";
%! for shape = my_share ({[7 7], [9 5], [5 9], [300 200]})
%!   [m, n] = deal (shape{1}(1), shape{1}(2));
%!   [x, compact, d] = deal (sparse_sample ("real", [m n]), full (sparse_sample ("complex", [min(m, n), 4], 0.9)), [-3 0 4 1]);
%!   found = [found, sparse_disagreement(@spdiags, {x}, "outputs", 2), sparse_disagreement(@spdiags, {x, [d, -m, n + 5]}), ...
%!            sparse_disagreement(@spdiags, {compact, d, m, n}), sparse_disagreement(@spdiags, {compact, d, x}), ...
%!            sparse_disagreement(@spdiags, {real(compact), [1 1 -1 0], m, n}, "on_device", 1)];
%! endfor
%! assert_none (found);
