## arrayfun against the host, over the constructs of the language.

%!shared x, whole, differs
%! addpath (fullfile (gpumex_root (), "tests", "arrayfun"));
%! rand ("state", 1);
%! x = samples ("double", 23, 29);
%! whole = randi (40, 1, 600);
%! differs = @(f, varargin) assert_none (arrayfun_disagreement (f, varargin{:}));

%!function y = graded (x)
%! if (x < -1)
%!   y = -x;
%!   return;
%! elseif (x < 0 || x > 1.5)
%!   y = x * x;
%! elseif (x > 0.25 && ! (x > 1))
%!   y = 3;
%!   y /= x;
%! else
%!   y = 0;
%! endif
%! y -= 1;
%! y *= 2;
%!endfunction
%!test differs (@graded, {x});
%!test differs (@graded, {3});
%!assert (gather (arrayfun ("graded", gpuArray (x))), arrayfun (@graded, x))

%!function y = chosen (k, mode)
%! switch (k)
%!   case 1
%!     y = 10;
%!   case {2, 3, k - mod(k, 5)}
%!     y = 20;
%!   case 7
%!     switch (mode)
%!       case {"up", "over"}
%!         y = 1;
%!       otherwise
%!         y = -1;
%!     endswitch
%!   otherwise
%!     y = k;
%! endswitch
%!endfunction
%!test
%! for mode = {"over", "down"}
%!   mode = mode{1};
%!   differs (@(k) chosen (k, mode), {whole});
%! endfor

%!function [steps, peak] = collatz (n)
%! steps = 0;
%! peak = n;
%! while (true)
%!   if (n == 1)
%!     break;
%!   endif
%!   steps++;
%!   if (mod (n, 2) == 0)
%!     n /= 2;
%!     continue;
%!   endif
%!   n = 3 * n + 1;
%!   peak = max (peak, n);
%! endwhile
%!endfunction
%!test differs (@collatz, {whole}, "outputs", 2);
%!test differs (@collatz, {int32(1:40)}, "outputs", 2);

%!function y = first_factor (n)
%! y = n;
%! for a = 2:n
%!   b = a;
%!   do
%!     if (a * b == n)
%!       y = a;
%!       return;
%!     endif
%!   until (b++ > n / a)
%! endfor
%!endfunction
%!test differs (@first_factor, {whole});

%!function [a, b] = fibonacci (n)
%! a = 0;
%! b = 1;
%! pair = [1, 2];
%! for k = 1:n
%!   [a, b] = deal (b, a + b);
%!   pair = [pair(2), pair(1)];
%! endfor
%! [~, b] = deal (0, b * pair(end));
%!endfunction
%!test differs (@fibonacci, {whole - 1}, "outputs", 2);

%!function [count, total, last] = over_range (first, step, limit)
%! count = total = 0;
%! last = first;
%! for k = first:step:limit
%!   ++count;
%!   total += k;
%!   last = k;
%!   k = 0;
%! endfor
%!endfunction
%!test
%! rand ("state", 2);
%! tenths = @(range) randi (range, 1, 600) / 10;
%! bounds = {tenths([-20, 20]), tenths([-6, 6]), tenths([-20, 20])};
%! differs (@over_range, bounds, "outputs", 3);
%! differs (@over_range, cellfun (@(x) x / 2 + 1.5 * (x != bounds{2}), bounds, "UniformOutput", false), "outputs", 3);
%! differs (@over_range, {single([0, 1, 2]), 0.25, 1.75}, "outputs", 3);
%! differs (@over_range, {[1.8, 1.85, 0, 0, 1], [0.05, 0.05, 0.1, 1, 1], [1.9, 1.9, 0.3, 1 - eps, 3 - eps(2)]}, "outputs", 3);
%! differs (@over_range, {uint8([5, 250, 9]), [-1, 4, 1], uint8([1, 255, 3])}, "outputs", 3);

%!function y = series (x, coefficients)
%! y = 0;
%! for c = coefficients
%!   y = y * x + c;
%! endfor
%! for c = [2, x]
%!   y += c;
%! endfor
%! for i = 1:Inf
%!   if (i > 2)
%!     break;
%!   endif
%! endfor
%! y += i;
%!endfunction
%!test
%! warning ("off", "Octave:infinite-loop", "local");
%! for c = {[3, -2, 0.5], 1:20, 7, zeros(1, 0)}
%!   c = c{1};
%!   differs (@(x) series (x, c), {x(1:40)});
%! endfor

%!function y = counted (a, b, varargin)
%! if (nargin < 2)
%!   b = 10;
%! endif
%! y = a + b + 100 * nargout + numel (varargin);
%! for k = 1:numel (varargin)
%!   y += varargin{k};
%! endfor
%!endfunction
%!test differs (@counted, {x});
%!test differs (@(varargin) counted (varargin{:}, 4), {x, 2 * x, 3 * x});

%!function y = with_handles (x, outer)
%! scale = 2 * x;
%! scaled = @(t) scale * t;
%! scale = 0;
%! if (x > 0)
%!   f = @abs;
%! else
%!   f = scaled;
%! endif
%! y = f (x) + feval (outer, scaled (1)) + feval ("floor", x) + scale;
%!endfunction
%!test
%! offset = 0.5;
%! shifted = @(t) graded (t) + offset;
%! differs (@(x) with_handles (x, shifted), {x});

%!function y = halved (n)
%! y = n;
%! if (n > 10)
%!   y = halved (n / 2) + 1;
%! endif
%!endfunction
%!test differs (@halved, {whole});

%!test
%! rand ("state", 3);
%! for k = 1:12
%!   name = sprintf ("generated_%d", k);
%!   eval (random_function (name, k > 8));
%!   differs (str2func (name), {randi(12, 1, 70), randi(12, 1, 70)}, "outputs", 2);
%! endfor

## Functions in files: subfunctions, private, nested and in a package.
%!test differs (@escape_time, {linspace(-2, 0.5, 21), linspace(-1, 1, 27)'}, "outputs", 2);
%!test differs (@escape_time, {single(x(1:50)), 0.3, 9});
%!test differs (@digit_sum, {whole(1:100) .^ 3});
%!test differs (@shapes.disc_area, {x}, "ulps", 2);
%!test differs (@(r) 2 * shapes.disc_area (r), {x}, "ulps", 2);
%!test
%! grid = x(1:12, 1:12) > 0.5;
%! assert (gather (game_of_life (grid, 3, @gpuArray)), game_of_life (grid, 3, @(x) x));

## Captured variables.
%!test
%! [a, b, c] = deal (single (2), int16 (-3), 1 - 2i);
%! options = struct ("gain", 3, "inner", struct ("table", [4, 5, 6], "f", @round));
%! differs (@(x) a * x + double (b) * c, {x});
%! differs (@(x) options.gain * options.inner.f (x) + options.inner.table(2), {x});

%!test
%! table = reshape (1:120, 4, 5, 6) .^ 2;
%! look = @(t) @(k) t(k) + t(end - k) + t(mod (k, 4) + 1, end) + t(2, min (k, end), 3, 1) + numel (t) * size (t, 2) ...
%!                  + rows (t) + columns (t) + length (t) + ndims (t) + size (t)(3) + isempty (t);
%! expected = arrayfun (look (table), whole);
%! assert (gather (arrayfun (look (table), gpuArray (whole))), expected);
%! assert (gather (arrayfun (look (gpuArray (table) + 0), gpuArray (uint8 (whole)))), expected);
%! differs (@(k) [1, -2; 3, 4](mod (k, 4) + 1) + [9, 8, 7](mod (k, 3) + 1), {whole});

%!test  # a repeated call sees new values, classes and sizes
%! for a = {2, 3, single(4), [5, 6], [7; 8; 9], gpuArray(3), sum(gpuArray([1, 2])), int8(2), true}
%!   a = a{1};
%!   assert (gather (arrayfun (@(x) x * a(end), gpuArray (x))), x * gather (a(end)));
%! endfor

%!function y = within_bounds (k, table)
%! y = -1;
%! if (k <= numel (table) & table(k) > 2)
%!   y = table(k);
%! endif
%!endfunction
%!test
%! warning ("off", "Octave:possible-matlab-short-circuit", "local");
%! differs (@(k) within_bounds (k, [1, 5, 9]), {whole});

## Sizes.
%!test
%! for sizes = {{[3, 1], [1, 4]}, {[4, 1, 3], [1, 8]}, {[1, 1], [2, 3]}, {[1, 1], [1, 1]}, {[32, 5], [32, 1]}, ...
%!              {[0, 3], [1, 3]}, {[2, 0], [2, 0]}, {[1, 3, 1, 2, 2], [2, 1, 2, 1, 2]}}
%!   args = cellfun (@(s) samples ("single", s), sizes{1}, "UniformOutput", false);
%!   for on_device = {1, 2, 1:2}
%!     differs (@(a, b) deal (a - 2 * b, a > b), args, "outputs", 2, "on_device", on_device{1});
%!   endfor
%! endfor

%!test  # enough for several threads and many blocks
%! big = rand (1, 700001);
%! assert (gather (arrayfun (@(x) merge (x > 0.5, x * x, 1 - x), gpuArray (big)(2:end))), ...
%!         merge (big > 0.5, big .* big, 1 - big)(2:end));
%! assert (gather (arrayfun (@collatz, gpuArray (repmat (1:40, 50, 1)))), repmat (arrayfun (@collatz, 1:40), 50, 1));

%!test  # an edit takes effect, also through a handle from before it
%! addpath (fullfile (gpumex_root (), "tests", "mex"));
%! [folder, cleanup] = scratch_folder ();
%! write = @(body) write_source (folder, "edited.m", "function y = edited (x)", body, "endfunction");
%! write ("y = x + 1;");
%! rehash ();
%! [handle, wrapper] = deal (@edited, @(x) edited (x));
%! results = @() gather ([arrayfun(handle, gpuArray ([1, 2])), arrayfun(wrapper, gpuArray ([1, 2]))]);
%! assert (results (), [2, 3, 2, 3]);
%! write ("y = x + 5;");
%! clear edited
%! assert (results (), [6, 7, 6, 7]);

%!test
%! for k = 1:2
%!   eval (sprintf ("function y = redefined (x), y = x * %d; end", k));
%!   assert (gather (arrayfun (@redefined, gpuArray ([1, 2]))), k * [1, 2]);
%! endfor
