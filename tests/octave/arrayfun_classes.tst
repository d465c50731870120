## arrayfun and bsxfun against the host, over functions, classes and complex results.

%!shared differs, x
%! addpath (fullfile (gpumex_root (), "tests", "arrayfun"));
%! differs = @(f, varargin) assert_none (arrayfun_disagreement (f, varargin{:}));
%! rand ("state", 1);
%! x = samples ("double", 1, 70);

## One function with an output for each of the calls that the host takes for these arguments, so that one kernel serves.
%!function text = each_differs (calls, args, ulps)
%! parameters = {"@(a) ", "@(a, b) "}{numel (args)};
%! works = true (size (calls));
%! for k = 1:numel (calls)
%!   try
%!     arrayfun (str2func ([parameters calls{k}]), args{:});
%!   catch
%!     works(k) = false;
%!   end_try_catch
%! endfor
%! text = "";
%! if (any (works))
%!   f = str2func ([parameters "deal (" strjoin(calls(works), ", ") ")"]);
%!   text = arrayfun_disagreement (f, args, "outputs", nnz (works), "ulps", ulps);
%! endif
%! if (! isempty (text) && numel (calls) > 1)
%!   text = strjoin (cellfun (@(call) each_differs ({call}, args, ulps), calls, "UniformOutput", false), "");
%! endif
%! for call = calls(! works)
%!   text = [text, arrayfun_disagreement(str2func ([parameters call{1}]), args)];
%! endfor
%!endfunction

%!test
%! of_a = @(names) strcat (strsplit (names), "(a)");
%! exact = [of_a(["ceil conj fix floor imag real round roundb isfinite isinf isna isnan signbit double single int8 " ...
%!                "uint64 isreal iscomplex isfloat isnumeric sum any all max numel eps complex"]), {"-a", "+a", "a'", "a.'"}];
%! elementary = of_a ("abs sign sqrt arg cbrt exp expm1 log log2 log10 log1p sin cos tan sinh tanh asin acos atan acosh atanh");
%! special = of_a ("erf erfc erfcx erfi dawson erfinv erfcinv gamma lgamma");
%! found = "";
%! for kind = {"double", "single", "complex double", "logical", "int16"}
%!   a = [samples(kind{1}, 20, 1); edge_values(kind{1})];
%!   a = a(isfinite (a) | isreal (a));
%!   found = [found, each_differs(exact, {a}, 0), each_differs(elementary, {a}, 8), each_differs(special, {a}, 512)];
%! endfor
%! assert_none (found);

%!test  # Octave's own function files are inlined
%! calls = strcat (strsplit (["sec csc cot sech csch coth asec acot acoth sind cosd tand asind atand deg2rad rad2deg " ...
%!                            "pow2 nextpow2"]), "(a)");
%! calls = [calls, {"realsqrt (abs (a))", "reallog (abs (a))", "nthroot (a, 5)", "factorial (ceil (abs (a)))", ...
%!                  "single (sinc (a))", "pow2 (a, -3)", ...
%!                  "xor (a > 0, a > 1)", "beta (abs (a) + 1, 2)", "cast (a, 'int8')", "cast (a, 'like', single (1))"}];
%! assert_none ([each_differs(calls, {[x, 0]}, 64), each_differs(calls, {single(x)}, 64)]);

%!test
%! exact = {"a + b", "a - b", "a < b", "a >= b", "a == b", "a != b", "a & b", "a || b", "min (a, b)", "max (a, b)", ...
%!          "mod (a, b)", "rem (a, b)", "complex (real (a), real (b))", "[a, b](2)", "isequal (a, b)"};
%! rounded = {"a * b", "a ./ b", "a \\ b", "a ^ b", "a .^ 2", "atan2 (a, b)", "hypot (a, b)"};
%! found = "";
%! rand ("state", 2);
%! for kinds = {"double", "double"; "single", "double"; "complex double", "double"; "single", "complex double"; ...
%!              "int8", "double"; "single", "uint16"; "int64", "int64"; "logical", "double"; "int8", "int16"}'
%!   args = cellfun (@(kind) samples (kind, 1, 30), kinds', "UniformOutput", false);
%!   ## Some complex elements are real, and the host then treats them so.
%!   args = cellfun (@(a) [a, real(a(1:9))], args, "UniformOutput", false);
%!   found = [found, each_differs(exact, args, 0), each_differs(rounded, args, 16)];
%! endfor
%! assert_none (found);

%!test
%! calls = {"bitand (a, b)", "bitor (a, b)", "bitxor (a, b)", "bitshift (a, 3)", "bitshift (a, -double (b))", ...
%!          "bitcmp (a)", "bitget (a, b)", "bitset (a, b)", "bitset (a, b, 0)", "gcd (a, b)", "idivide (a, b)"};
%! for kind = {"double", "uint8", "int32"}
%!   assert_none (each_differs (calls, {cast(0:3:120, kind{1}), cast(mod (0:40, 7) + 1, kind{1})}, 0));
%! endfor

%!test
%! calls = strcat ({"a + "}, {"pi", "e", "Inf", "NaN", "eps", "eps ('single')", "realmax", "realmin ('single')", "intmax", ...
%!                            "intmin ('int8')", "flintmax", "true", "i", "2j", "zeros (1, 'uint8')", "ones (size (a))", ...
%!                            "pi ('single')", "'a'", "uint64 (18446744073709551557)", "0x1F", "max ([a, 0, -a])", ...
%!                            "plus (a, 1, 2)", "isa (a, 'float')", "strcmp (class (a), 'double')"});
%! assert_none (each_differs (calls, {x}, 0));
%! differs (@log2, {x}, "outputs", 2);
%! differs (@plus, {x, int8(3)});
%! differs (@max, {x, x'});

## A variable keeps the class that its path gave it, and a result has the class of the first element.
%!function y = rectified (x)
%! y = 0.1;
%! if (x > 0)
%!   y = x;
%! endif
%!endfunction
%!function y = halving_sum (x, n)
%! y = 1;
%! for k = 1:n
%!   y = y / 2 + x;
%! endfor
%!endfunction
%!test
%! for kind = {"single", "int8"}
%!   for a = {[1, -1, 2], [-1, 1, 2], [-1, -2, -3], [1, 2, -3]}
%!     a = cast (a{1}, kind{1});
%!     differs (@rectified, {a});
%!     differs (@(a) double (rectified (a) / 3), {a});
%!     differs (@halving_sum, {a, double(a) + 1});
%!   endfor
%! endfor

## Only the elements that leave the real line become complex.
%!test differs (@(x) deal (sqrt (x), sqrt (abs (x)), sqrt (x) > 1, mod (real (log (x)), 2)), {x}, "outputs", 4, "ulps", 4);
%!test differs (@(x) sqrt (x) * log (x), {[0, 4, -1, Inf]}, "ulps", 4);
%!assert (iscomplex (arrayfun (@(x) sqrt (x) + log (x) + x ^ 0.3, gpuArray ([1, 2]))), false)
%!assert (iscomplex (arrayfun (@(x) merge (x > 0, sqrt (x), 0), gpuArray ([1, -2]))), false)
%!test
%! a = [ones(1, 5000), -4];
%! assert (gather (arrayfun (@sqrt, gpuArray (a))), sqrt (a));

%!test
%! found = "";
%! rand ("state", 3);
%! for f = {@plus, @rdivide, @max, @lt, @atan2, "minus", @(a, b) a .* b + (a > b), @(a, b) sec (a) - b, @xor}
%!   for sizes = {{[40, 1], [1, 9]}, {[3, 4], [3, 4]}, {[2, 1, 3], [2, 5]}, {[0, 1], [1, 3]}, {[2, 3], [3, 2]}}
%!     args = {samples("single", sizes{1}{1}), samples("double", sizes{1}{2})};
%!     found = [found, disagreement(@(a, b) bsxfun (f{1}, a, b), args, "ulps", 8, "scale", @(a, b) 100)];
%!   endfor
%! endfor
%! assert_none (found);

## Random numbers.
%!function y = walk (y, steps)
%! for k = 1:steps
%!   y += randn ();
%! endfor
%!endfunction
%!test
%! n = 40000;
%! zero = zeros (n, 1, "gpuArray");
%! draw = @(~) deal (rand (), rand (), rand (1, "single"), randn ("single"), randi (6), randi ([-2, 2], "int8"));
%! [drawn{1:6}] = arrayfun (draw, zero);
%! drawn = cellfun (@gather, drawn, "UniformOutput", false);
%! assert (cellfun (@class, drawn, "UniformOutput", false), {"double", "double", "single", "single", "double", "int8"});
%! drawn = cell2mat (cellfun (@double, drawn, "UniformOutput", false));
%! assert (mean (drawn), [0.5, 0.5, 0.5, 0, 3.5, 0], 0.04);
%! assert (var (drawn), [1 / 12, 1 / 12, 1 / 12, 1, 35 / 12, 2], -0.04);
%! assert (corr (drawn), eye (6), 0.025);
%! assert ({unique(drawn(:, 5))', unique(drawn(:, 6))'}, {1:6, -2:2});
%! assert (var (gather (arrayfun (@walk, zero, 25))), 25, -0.04);
%! assert (! any (gather (arrayfun (@(~) rand (), zero)) == drawn(:, 1)));

%!test  # the stream is that of rand, which is the same on both back ends
%! reset (gpuDevice ());
%! expected = gather (rand (2, 2000, "gpuArray"));
%! reset (gpuDevice ());
%! [drawn{1:3}] = arrayfun (@(~) deal (rand (), rand (), rand ()), zeros (1, 1000, "gpuArray"));
%! assert (gather (vertcat (drawn{:})), [expected(:, 1:1000); expected(1, 1001:end)]);
