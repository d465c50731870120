## Sets, searches, histograms and repetition against host Octave.

%!function x = few_values (kind, shape)
%!  x = samples (kind, shape);
%!  if (isfloat (x))
%!    x = round (x);
%!    x(rand (shape) < 0.02) = NaN;
%!  endif
%!endfunction

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share ({"double", "complex single", "logical", "int64"})
%!   for shape = {[0 0], [0 3], [1 1], [1 40], [3 2 2], [5000 2]}
%!     x = few_values (kind{1}, shape{1});
%!     found = [found, disagreement(@unique, {x}), disagreement(@(x) unique (x, "stable"), {x}, "outputs", 2)];
%!     for words = {{}, {"last"}, {"legacy"}, {"rows"}, {"rows", "last"}, {"first", "last"}}
%!       found = [found, disagreement(@(x) unique (x, words{1}{:}), {x}, "outputs", 3)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # Octave 7 lacks this third output
%! [rows, sources, groups] = unique (gpuArray ([5 1; 2 2; 5 1; 0 0; 2 2]), "rows", "stable");
%! assert ({gather(rows), gather(sources), gather(groups)}, {[5 1; 2 2; 0 0], [1; 2; 4], [1; 2; 1; 3; 2]});

%!test
%! rand ("state", 2);
%! found = "";
%! for kinds = my_share ({{"double", "double"}, {"single", "double"}, {"logical", "uint8"}, {"int64", "int64"}})
%!   for shapes = {{[0 0], [1 2]}, {[3 2], [0 0]}, {[1 1], [1 1]}, {[9 2], [1 2]}, {[300 2], [7 2]}, {[1 6], [1 9]}}
%!     both = cellfun (@few_values, kinds{1}, shapes{1}, "UniformOutput", false);
%!     for words = {{}, {"rows"}}
%!       found = [found, disagreement(@(a, b) ismember (a, b, words{1}{:}), both)];
%!       found = [found, disagreement(@(a, b) ismember (a, b, words{1}{:}), both, "outputs", 2, "on_device", 2)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # both parts must belong to one member
%! [found, where] = ismember (gpuArray ([1+2i, 2i; 1, NaN]), [2i, 1, 2i, NaN]);
%! assert ({gather(found), gather(where)}, {[false true; true false], [0 3; 2 0]});

%!test
%! rand ("state", 3);
%! found = "";
%! for f = my_share ({@union, @intersect, @setdiff, @setxor})
%!   for both = {{randi(30, 1, 20), randi(30, 1, 25)}, {randi(4, 20, 2), randi(4, 9, 2)}, {1, 1}, {[1 2], 3}}
%!     for words = {{}, {"stable"}, {"rows"}}
%!       found = [found, disagreement(@(a, b) f{1} (a, b, words{1}{:}), both{1}, "outputs", 2)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # tables that are even or not, short or long, and in either direction
%! rand ("state", 4);
%! found = "";
%! for table = my_share ({[], 3, 0:100, 100:-0.01:0, sort(randi (100, 1, 7001)), single([-Inf 1 1 50 Inf]), int8(0:3:90)})
%!   values = cast ([randi([-5, 105], 1, 3000) / 2, NaN, Inf, -Inf, 100], class (table{1}));
%!   for letters = {{}, {"m"}, {"b"}, {"l"}, {"r"}, {"lr"}, {"mb"}, {"x"}}
%!     found = [found, disagreement(@(t, y) lookup (t, y, letters{1}{:}), {table{1}, values})];
%!   endfor
%! endfor
%! assert_none ([found, disagreement(@lookup, {1:3, [2i, -2.5]}), disagreement(@lookup, {1:3, true})]);

%!test
%! rand ("state", 5);
%! found = "";
%! for kind = my_share ({"double", "single", "int16"})
%!   for each = {{[0 3], 1}, {[1 1], 1}, {[1 30000], 2}, {[2000 3], 1}, {[4 9 2], 2}}
%!     [shape, dim] = each{1}{:};
%!     for edges = {0, [-1 0 1], [-Inf -1 0 0 2], -50:0.02:50}
%!       found = [found, disagreement(@(x) histc (x, edges{1}, dim), {few_values(kind{1}, shape)}, "outputs", 2)];
%!     endfor
%!   endfor
%! endfor
%! assert_none ([found, disagreement(@histc, {1i, 1:4}), disagreement(@(x) histc (x, 1:4, 3), {1:3})]);

%!warning <not sorted> assert (gather (histc (gpuArray ([1 2 2 4]), gpuArray ([4 1 2 3]))), [1 2 0 1]);

%!test
%! rand ("state", 6);
%! counts = randi ([0, 3], 1, 5000);
%! counts(1) = 1;
%! cases = {{1:3, 2}, {(1:3)', [2 0 1]}, {int8(7), 3}, {1:3, 0}, {rand(1, 5000), counts}, {magic(3), 2, [1 0 2]}, ...
%!          {magic(3) > 4, 1, 2, 3}, {rand(2, 2, 2, 2), [1 2], 2}, {magic(3), 2}, {1:3, [1 2]}};
%! found = cellfun (@(args) disagreement (@repelem, args), my_share (cases), "UniformOutput", false);
%! cases = {{magic(3), [1 9 4; 2 0 3]}, {5i, [1; 2]}, {1:3, zeros(2, 0)}, {1:3, [4; 1]}, {1:3, [1; -1]}, {1:3, [1; 1.5]}};
%! found = [found, cellfun(@(args) disagreement (@repelems, args), my_share (cases), "UniformOutput", false)];
%! assert_none ([found{:}]);

%!error <out of memory> repelem (gpuArray (1:3), [1 1e15 1])
