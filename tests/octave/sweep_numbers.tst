## Functions on classes, bits and whole numbers against host Octave.

%!function x = whole (kind, varargin)
%!  x = samples (kind, varargin{:});
%!  if (isfloat (x))
%!    x = abs (round (x * 1000));
%!  endif
%!endfunction

%!test
%! rand ("state", 1);
%! found = "";
%! for kind = my_share (setdiff (element_kinds (), {"complex double", "complex single"}))
%!   x = [whole(kind{1}, 70, 1); edge_values(kind{1})(1:end * ! isfloat (edge_values (kind{1})))(:)];
%!   for y = {flipud(x), 5, true, single(6), uint16(9), [1 2]}
%!     for f = {@bitand, @bitor, @bitxor}
%!       found = [found, disagreement(f{1}, {x, y{1}})];
%!     endfor
%!   endfor
%!   for places = {0, 3, -2, 8, randi([-7 7], size (x)), 0.5, [1 2]}
%!     found = [found, disagreement(@bitshift, {x, places{1}}), disagreement(@(x, k) bitshift (x, k, 5), {x, places{1}})];
%!   endfor
%!   if (! islogical (x))
%!     x = whole (kind{1}, 70, 1);
%!     found = [found, disagreement(@gcd, {x, flipud(x)}), disagreement(@gcd, {x, 12, 18}), disagreement(@gcd, {x, [1 2]})];
%!   endif
%! endfor
%! assert_none (found);

%!error <must be integers> gcd (gpuArray (1.5), 2)

%!test
%! rand ("state", 2);
%! found = "";
%! for kind = my_share (element_kinds ())
%!   for shape = {[0 0], [1 0], [1 16], [3 1], [2 2]}
%!     x = samples (kind{1}, shape{1});
%!     for name = {"uint8", "int32", "uint64", "nonsense"}
%!       found = [found, disagreement(@(x) typecast (x, name{1}), {x})];
%!     endfor
%!   endfor
%!   x = samples (kind{1}, 5, 3);
%!   for name = {"double", "single", "logical", "uint8", "nonsense"}
%!     found = [found, disagreement(@(x) cast (x, name{1}), {x})];
%!   endfor
%!   for other = {samples(kind{1}, 5, 3), x(2), [x, x]}
%!     found = [found, disagreement(@merge, {rand(5, 3) < 0.5, x, other{1}})];
%!   endfor
%! endfor
%! assert_none (found);

%!assert (gather (typecast (typecast (gpuArray ([pi, -0, NaN, 1i]), "uint16"), "double complex")), [pi, -0, NaN, 1i])
%!assert (gather (feval (@ifelse, gpuArray ([true false]), [1 NaN], [Inf -0])), [1 -0])
%!assert (merge (gpuArray (false), "yes", "no"), "no")

%!test  # the result of "like" is where its prototype is
%! assert (gather (cast ([1.5 300], "like", gpuArray (uint8 (1)))), uint8 ([2 255]));
%! z = cast (1:2, "like", gpuArray (single (1i)));
%! assert ({class(z), underlyingType(z), iscomplex(z)}, {"gpuArray", "single", true});
%! assert (cast (gpuArray (2), "like", single (1)), single (2));

%!test
%! rand ("state", 3);
%! found = "";
%! for kind = {"double", "single"}
%!   x = [edge_values(kind{1}); samples(kind{1}, 100, 1) .^ 21];
%!   found = [found, disagreement(@eps, {x}), disagreement(@log2, {x(isfinite (x))}, "outputs", 2)];
%!   found = [found, disagreement(@log2, {samples(["complex " kind{1}], 40, 1)}, "outputs", 2, "ulps", 2)];
%! endfor
%! assert_none ([found, disagreement(@eps, {int8(1)})]);

%!test
%! g = gpuArray ([1 NaN 3]);
%! assert ({isequal(g, g), feval(@isequaln, g, [1 NaN 3], single (g)), isequaln(g, [1 2 3]), isequaln(g, g')}, {false, true, false, false});
%! assert ({feval(@isequal, gpuArray (97), "a"), isequal(gpuArray (1), {1}), isequal(gpuArray ([]), []), isequal({g(1)}, {1})}, {true, false, true, true});

%!assert ({intmax(gpuArray (int8 (1))), flintmax(gpuArray (single (1)))}, {int8(127), single(2^24)})

%!test  # more than two operands
%! x = [0 1 2; 3 0 0];
%! for f = {@plus, @times, @and, @or, @xor, @hypot}
%!   assert_none (disagreement (f{1}, {x, [1; 0], fliplr(x)}, "ulps", 4));
%! endfor

%!test  # whole results are exact
%! k = gpuArray (-1074:1023);
%! assert (gather (2 .^ k), 2 .^ (-1074:1023));
%! assert (gather (log2 (2 .^ k)), -1074:1023);
%! assert (gather (log2 (single (0.5) .^ gpuArray (-127:149))), single (127:-1:-149));
%! assert (gather (log10 (gpuArray (str2num (sprintf ("1e%d ", -22:22))))), -22:22);
%! assert (gather (gpuArray (-11:11)' .^ (1:14)), cumprod (repmat ((-11:11)', 1, 14), 2));
%! assert (gather (cbrt (gpuArray (-2000:2000) .^ 3)), -2000:2000);
%! assert (gather (gamma (gpuArray (2:16))), cumprod (1:15));

%!test  # an imaginary part of -0 throughout does not put a value on the other side of a branch cut
%! for count = [2 1000001]
%!   z = gpuArray (complex (2 * ones (count, 1), 1));
%!   x = -(z .* conj (z));
%!   for f = {@angle, @sqrt, @log, @acos, @(x) x .^ (1/3), @(x) typecast(x, "uint64")}
%!     assert (gather (f{1}(x)(end)), f{1}(-5), -8 * eps * isfloat (f{1}(-5)));
%!   endfor
%!   x(2) = 1i;
%!   assert (gather (angle (x)(1:2)), [-pi; pi / 2], 4 * eps);
%! endfor
