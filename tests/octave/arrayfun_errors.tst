## What arrayfun and bsxfun do with errors, with code that they cannot translate, and with endless loops.

%!shared differs, g, allowed
%! addpath (fullfile (gpumex_root (), "tests", "arrayfun"));
%! differs = @(f, varargin) assert_none (arrayfun_disagreement (f, varargin{:}));
%! g = gpuArray ([3, 1, 2]);
%! allowed = @(f) with_setting ("GPUMEX_FALLBACK", "allow", f);

%!function y = checked (x)
%! if (x < 0)
%!   error ("checked:negative", "%g is negative", x);
%! elseif (x < 5)
%!   y = x;
%! endif
%!endfunction

## The error is the host's, for the first element that has one.
%!test differs (@checked, {[1, 2, 3]});
%!test differs (@checked, {[ones(1, 900), -7, -(1:900)]});
%!test differs (@checked, {[1, 6, -1]});
%!test differs (@(a, b) checked (a - b), {[1; 2], [0, 2.5]});
%!error id=checked:negative arrayfun (@checked, -g)
%!test
%! table = magic (4);
%! for k = {0, -1, 17, 1.5, NaN, Inf, 1e300, int8(-3), intmax("uint64")}
%!   differs (@(k) table(k), {[1, k{1}, 99]});
%!   differs (@(k) table(2, k), {[1, k{1}]});
%! endfor
%!error <out of bound> t = gpuArray (zeros (0, 3)); arrayfun (@(k) t(k), g)
%!test differs (@(x) x && true, {[1, NaN]});
%!test differs (@(x) int8 (x) + int16 (x), {1:3});
%!test differs (@(x) no_such_function (x), {1:3});
%!test differs (@(x) x, {1:3, 1:3});
%!test differs (@(x, y) x + y, {1:3});
%!test differs (@checked, {1:3}, "outputs", 2);
%!test differs (@realsqrt, {[1, -1]});
%!error <element 2 met a call of 'error' in 'checked' at line 3> arrayfun (@(x) checked (x - 2.5 + rand ()), g)
%!error <dimensions> arrayfun (@plus, g, [1, 2])
%!error <unrecognized parameter> arrayfun (@abs, g, "Colour", 1)
%!error <Invalid call> bsxfun (@plus, g)
%!error arrayfun (g, g)

## What cannot be translated is named, and by default runs on the host.
%!function y = with_text (x)
%! y = x;
%! if (x > 2)
%!   y = numel (sprintf ("%d", 10 ^ x));
%! endif
%!endfunction
%!function y = with_try (x)
%! try
%!   y = x;
%! end_try_catch
%!endfunction
%!function y = with_array (x)
%! y = x;
%! y(2) = 1;
%! y = sum (y);
%!endfunction
%!function y = with_persistent (x)
%! persistent offset = 1;
%! y = x + offset;
%!endfunction
%!function y = with_display (x)
%! y = x
%!endfunction
%!function y = fib (n)
%! y = n;
%! if (n > 1)
%!   y = fib (n - 1) + fib (n - 2);
%! endif
%!endfunction
%!error <the function 'sprintf' in 'with_text' at line 4> arrayfun (@with_text, g)
%!assert (gather (arrayfun (@with_text, g - 1)), [2, 0, 1])
%!error <'try' in 'with_try' at line 2> arrayfun (@with_try, g)
%!error <assignment to a part of an array.* at line 3> arrayfun (@with_array, g)
%!error <'persistent' in 'with_persistent' at line 2> arrayfun (@with_persistent, g)
%!error <semicolon.* at line 2> arrayfun (@with_display, g)
%!error <recursion in 'fib' at line 4> arrayfun (@fib, 3 * g)
%!error <a range .* in an anonymous function> arrayfun (@(n) sum (1:n), g)
%!error <shared variable 'total' in 'add' at line 6> running_total (g)
%!error <"UniformOutput", false> arrayfun (@abs, g, "UniformOutput", false)
%!error id=gpumex:fallback arrayfun (@with_try, g)
%!warning <'try' in 'with_try' at line 2> with_setting ("GPUMEX_FALLBACK", "warn", @() arrayfun (@with_try, g));
%!test
%! [cells, table] = deal ({4, 5, 6}, magic (3));
%! for f = {@with_text, @with_try, @with_array, @with_persistent, @(n) fib(3 * n), @(n) sum(1:n), @(k) cells{k}, ...
%!          @(k) sum(table(:, k)), @(k) table(k, :) * table(:, k), @(k) numel(zeros(k)), @(k) any(k == table(1, :))}
%!   allowed (@() differs (f{1}, {[3, 1, 2]}));
%! endfor
%! allowed (@() differs (@(a, b) sum (a:b), {[1; 2], [3, 4, 5]}));
%! assert (gather (allowed (@() running_total (g))), [3, 4, 6]);
%! assert (allowed (@() arrayfun (@(k) "abc"(k), g)), "cab");
%! assert (evalc ("allowed (@() arrayfun (@(x) printf ('%d', x), g))"), "312");

%!test
%! pieces = allowed (@() arrayfun (@(n) 1:n, g, "UniformOutput", false));
%! assert (cellfun (@gather, pieces, "UniformOutput", false), {1:3, 1, 1:2});
%! assert (gather (arrayfun (@(x) 2 * x, g, "uni", true)), [6, 2, 4]);
%! handler = @(failure, x) -failure.index;
%! assert (gather (arrayfun (@checked, g, "ErrorHandler", handler)), [3, 1, 2]);
%! assert (gather (allowed (@() arrayfun (@checked, g - 2, "ErrorHandler", handler))), [1, -2, 0]);

%!test  # the host gives bsxfun's function whole columns
%! args = {magic(3), [1, 2, 3]};
%! for f = {@(a, b) a - max(a) + b, @(a, b) a / numel(a) + b, @(a, b) a + a(1) * b, @(a, b) a - mean(a) + b, @(a, b) a + a' * a}
%!   assert_none (allowed (@() disagreement (@(a, b) bsxfun (f{1}, a, b), args)));
%! endfor

## Limits.
%!error <nested this deeply> arrayfun (str2func (["@(x) x", repmat(" + x", 1, 2000)]), g)
%!error <a function of this size>
%! f = @(x) x + 1;
%! for k = 1:30
%!   f = @(x) f (f (x));
%! endfor
%! arrayfun (f, g);
%!error <this many inputs> arrayfun (@(varargin) 1, repmat ({g}, 1, 300){:})

%!test
%! table = gpuArray ([1, 2, 3]);
%! f = @(k) table(k);
%! arrayfun (f, g);
%! reset (gpuDevice ());
%! fail ("arrayfun (f, gpuArray ([1, 2]))", "no longer exists");
%! fail ("arrayfun (@abs, table)", "no longer exists");

%!function y = endless (x)
%! y = checked (x);
%! while (y > 0)
%!   y = y * 1;
%! endwhile
%!endfunction
%!error <-1 is negative> arrayfun (@endless, gpuArray ([0, -1, ones(1, 2000)]))

%!test  # an endless loop can be interrupted, and the device still works
%! [~, output] = run_child (strjoin ({
%!   "function y = endless (y), while (y > 0), y = y * 1; end, end"
%!   "arrayfun (@endless, gpuArray ([0, 0]));"
%!   "system (sprintf ('(sleep 0.5; kill -INT %d) &', getpid ()));"
%!   "unwind_protect"
%!   "  arrayfun (@endless, ones (1, 3e6, 'gpuArray'));"
%!   "unwind_protect_cleanup"
%!   "  printf ('then %d', gather (sum (arrayfun (@endless, gpuArray ([-1, -2])))));"
%!   "end_unwind_protect"}, "\n"));
%! assert (regexp (output, 'then -3', "match", "once"), "then -3");

%!test  # a captured matrix that is compact on the host is not made full
%! t = eye (1e6);
%! assert (gather (with_setting ("GPUMEX_FALLBACK", "allow", @() arrayfun (@(x) t(x, x), gpuArray ([2 1])))), [1 1]);
