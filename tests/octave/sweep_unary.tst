## Every one-argument element-wise function against host Octave, over classes, shapes and awkward values.

%!function table = unary_table ()
%! exact = {"ceil", "conj", "fix", "floor", "imag", "real", "round", "roundb", "isfinite", "isinf", "isna", ...
%!          "isnan", "signbit", "uminus", "uplus", "not", "logical", "complex", "double", "single", "int8", "int16", ...
%!          "int32", "int64", "uint8", "uint16", "uint32", "uint64", "deg2rad", "rad2deg", "full"};
%! elementary = {"abs", "sign", "sqrt", "arg", "angle", "cbrt", "exp", "expm1", "log", "log2", "log10", "log1p", "sin", ...
%!               "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "asinh", "acosh", "atanh"};
%! composed = {"sec", "csc", "cot", "sech", "csch", "coth", "asec", "acsc", "acot", "asech", "acsch", "acoth"};
%! special = {"erf", "erfc", "erfcx", "erfi", "dawson", "erfinv", "erfcinv", "gamma", "lgamma", "gammaln"};
%! rows = @(names, ulps) cellfun (@(name) {name, ulps}, names, "UniformOutput", false);
%! table = [rows(exact, 0), rows(elementary, 4), rows(composed, 32), rows(special, 512)];
%!endfunction

%!test  # every function of the device list is swept here or in a sibling file
%! text = strjoin (cellfun (@fileread, glob (fullfile (gpumex_root (), "tests", "octave", "*.tst")), "UniformOutput", false));
%! swept = @(name) ! isempty (regexp (text, ['("|@|@\([\w, ]*\) |gather \()' name '\>'], "once"));
%! names = __gpumex__ ("functions");
%! assert (names(! cellfun (swept, names)), cell (0, 1));

%!test
%! rand ("state", 1);
%! found = "";
%! for row = my_share (unary_table ())
%!   [name, ulps] = row{1}{:};
%!   for kind = element_kinds ()
%!     x = [edge_values(kind{1}); samples(kind{1}, 250, 1)];
%!     ## Without NaN too, which some of them refuse; and inside the real domain, where no result is complex.
%!     inputs = {x, x(! isnan (x))};
%!     if (any (strcmp (kind{1}, {"double", "single"})))
%!       inputs = [inputs, {abs(x), x(abs (x) <= 1), 1 + abs(x), x(1:0), x(10)}];
%!     endif
%!     for input = inputs
%!       ## Near its zeros, lgamma's error is absolute.
%!       scale = merge (any (strcmp (name, {"lgamma", "gammaln"})), {@(x) 1 + abs (lgamma (x))}, {[]}){1};
%!       found = [found, disagreement(str2func (name), input, "ulps", ulps, "scale", scale)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # real square roots are correctly rounded
%! rand ("state", 2);
%! assert_none ([disagreement(@sqrt, {rand(999, 1)}), disagreement(@sqrt, {rand(999, 1, "single")})]);

%!test  # sizes around a pack, a CPU block and a GPU block, where an edge element is easily dropped
%! rand ("state", 3);
%! found = "";
%! for kind = my_share (element_kinds ())
%!   for shape = {[0 0], [0 3], [1 1], [2 1], [1 17], [511 1], [513 1], [1023 1], [32 32], [1025 1], [8193 1], [3 5 7], [70001 1]}
%!     found = [found, disagreement(@uminus, {samples(kind{1}, shape{1})})];
%!   endfor
%! endfor
%! assert_none (found);

%!test  # one element outside the domain, in any place, makes the result complex
%! for n = [2 1023 1025 70001]
%!   for at = [1 n]
%!     x = ones (n, 1);
%!     x(at) = -4;
%!     assert_none (disagreement (@sqrt, {x}));
%!   endfor
%!   assert (isreal (sqrt (gpuArray (ones (n, 1)) - 1)));
%! endfor
