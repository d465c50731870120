## Indexing, assignment and deletion in sparse gpuArrays, against host Octave.

%!function x = assigned (x, values, varargin)
%!  x(varargin{:}) = values;
%!endfunction

%!function x = deleted (x, i, j)
%!  if (nargin == 2)
%!    x(i) = [];
%!  elseif (ischar (i))
%!    x(:, j) = [];
%!  else
%!    x(i, :) = [];
%!  endif
%!endfunction

%!function all = subscripts (n)
%!  all = {":", n, 2:n - 1, 1:3:n, n:-2:1, randperm(n), randi(n, 1, 2 * n), sort(randperm (n, 3))', rand(1, n) < 0.5, zeros(1, 0)};
%!endfunction

%!function n = count (subscript, extent)
%!  n = numel ((1:extent)(subscript));
%!endfunction

## Text cannot be uploaded, and a range would become a list.
%!function positions = listed (args)
%!  positions = find (! cellfun (@(x) ischar (x) || strcmp (typeinfo (x), "double_range"), args));
%!endfunction

%!test
%! rand ("state", 1);
%! found = "";
%! for each = my_share ({{"real", [37 45]}, {"complex", [6 5]}, {"logical", [5 8]}})
%!   [kind, shape] = each{1}{:};
%!   x = sparse_sample (kind, shape);
%!   for i = subscripts (shape(1))
%!     for j = subscripts (shape(2))(randperm (10, 4))
%!       values = sparse_sample (kind, [count(i{1}, shape(1)), count(j{1}, shape(2))]);
%!       found = [found, sparse_disagreement(@(x, i, j) x(i, j), [{x}, i, j], "on_device", listed ([{x}, i, j])), ...
%!                sparse_disagreement(@(x) assigned (x, 0, i{1}, j{1}), {x}), sparse_disagreement(@(x) assigned (x, true, i{1}, j{1}), {x})];
%!       ## The host's sparse assignment is unreliable for repeated subscripts, so the full one is the oracle.
%!       oracle = @(x, values) merge (isgpuarray (x), {@() assigned(x, values, i{1}, j{1})}, ...
%!                                    {@() sparse(assigned (full (x), full (values), i{1}, j{1}))}){1} ();
%!       found = [found, sparse_disagreement(oracle, {x, values})];
%!     endfor
%!     if (! ischar (i{1}))
%!       found = [found, sparse_disagreement(@(x) deleted (x, i{1}, ":"), {x}), sparse_disagreement(@(x) deleted (x.', ":", i{1}), {x})];
%!     endif
%!   endfor
%! endfor
%! assert_none (found);

%!test
%! rand ("state", 2);
%! found = "";
%! for shape = my_share ({[13 9], [1 40], [40 1]})
%!   x = sparse_sample ("real", shape{1});
%!   for k = [subscripts(numel (x)), {randi(numel (x), 3, 4), x > 0, full(x < 0), x > 9, []}]
%!     values = sparse_sample ("real", [count(k{1}, numel (x)), 1], 0.7);
%!     found = [found, sparse_disagreement(@(x, k) x(k), [{x}, k], "on_device", listed ([{x}, k])), ...
%!              sparse_disagreement(@(x) assigned (x, 2i, k{1}), {x}), sparse_disagreement(@(x) assigned (x, 0, k{1}), {x}), ...
%!              sparse_disagreement(@(x, values) assigned (x, values, k{1}), {x, full(values)})];
%!     if (isvector (x))
%!       found = [found, sparse_disagreement(@(x) deleted (x, k{1}), {x})];
%!     endif
%!   endfor
%! endfor
%! assert_none (found);

%!test  # growth, mixtures of full and sparse, and errors
%! [x, v] = deal (sparse ([1 0 3; 0 5 0]), sparse ([0 2 0 4]));
%! found = "";
%! for each = my_share ({{x, 1, 3, 4}, {x, 0, 4, 5}, {v, 1, 6}, {v', 1, 6}, {sparse(0, 0), 1, 3}, {sparse(0, 0), 1:3, 2, ":"}, {x, [8 9], ":", 1}, ...
%!                       {x, 1, 7}, {x, [1 2], 1, ":"}, {x, 1:3, [1 2]}, {x, 1, 0}, {x, 1, 1, 1, 2}, {x, int8(1), 1}, {x > 0, 1i, 1}, ...
%!                       {full(x), v(1:3), 1, ":"}, {full(x), 7, x > 1}})
%!   for on_device = {1, 2, 1:2}
%!     found = [found, sparse_disagreement(@(x, values) assigned (x, values, each{1}{3:end}), each{1}(1:2), "on_device", on_device{1})];
%!   endfor
%! endfor
%! for f = {@(x) x(end, end), @(x) x(7), @(x) x(3, 1), @(x) x(0), @(x) x(1.5, 1), @(x) x(1, 1, 2), @(x) full (x)(x > 1), ...
%!          @(x) x(x(1, 1) + 1, :), @(x) x(1)([1; 1]), @(x) deleted (x, [1 2])}
%!   found = [found, sparse_disagreement(f{1}, {x})];
%! endfor
%! assert_none (found);
%! assert (gather (assigned (gpuArray (sparse (0, 0)), 1:3, ":", 1)), sparse ([1; 2; 3]));
