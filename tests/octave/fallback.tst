## Functions with no device version run on the host.

%!function result = allowed (f)
%!  result = with_setting ("GPUMEX_FALLBACK", "allow", f);
%!endfunction

%!function [result, message] = try_call (name, args)
%!  [result, message] = deal ([], "");
%!  try
%!    result = gather (feval (name, args{:}));
%!    if (iscell (result))
%!      result = cellfun (@gather, result, "UniformOutput", false);
%!    endif
%!  catch failure
%!    message = failure.message;
%!  end_try_catch
%!endfunction

%!function [y, message] = run_on (x, code)
%!  message = "";
%!  try
%!    eval ([code ";"]);
%!  catch failure
%!    [y, message] = deal ([], failure.message);
%!  end_try_catch
%!endfunction

%!error <psi: there is no device version> psi (gpuArray (1:4))
%!error id=gpumex:fallback feval (@sqrtm, gpuArray (1:4))
%!error id=gpumex:fallback gpuArray (sparse (magic (3))) \ [1; 2; 3]
%!warning <psi: running on the host> with_setting ("GPUMEX_FALLBACK", "warn", @() psi (gpuArray (1:4)));
%!error <must be allow, warn or error> with_setting ("GPUMEX_FALLBACK", "no", @() psi (gpuArray (1)))

%!test  # Each of Octave's numerical functions gives the host's answer, or fails as the host does.
%! library = __octave_config_info__ ("fcnfiledir");
%! files = glob (strcat (library, filesep (), {"elfun", "general", "linear-algebra", "polynomial", "set", "signal", "specfun", ...
%!                                             "special-matrix", "statistics"}, filesep (), "*.m"));
%! [~, names] = cellfun (@fileparts, files, "UniformOutput", false);
%! names = [setdiff(names, {"rng", "randi", "discrete_rnd", "empirical_rnd", "normest1", "condest", "deal", "validateattributes"}); strsplit(
%!   ["airy balance besselj bitand bitshift cat chol conv2 cummax cumprod cumsum det diag diff eig eps fft fft2 filter find gcd " ...
%!    "hess horzcat ifft inv issorted kron linspace lookup lu merge nnz nth_element num2cell num2hex permute pinv psi qr rcond " ...
%!    "resize schur sort sqrtm sub2ind svd toupper tril typecast vertcat"])(:)];
%! names = setdiff (names, __gpumex__ ("functions"));
%! warning ("off", "all", "local");
%! makeinfo_program ("false", "local");  # each usage message would start it
%! compared = 0;
%! for name = names'
%!   for args = {{single([4 1 2; 1 5 3; 2 3 6])}, {[3 1 2], [1 2 2]}}
%!     attempt = @(args) nthargout (1:2, @try_call, name{1}, args);
%!     expected = attempt (args{1});
%!     actual = allowed (@() attempt (cellfun (@gpuArray, args{1}, "UniformOutput", false)));
%!     assert (isequaln (actual, expected) && strcmp (class (actual{1}), class (expected{1})), "%s differs", name{1});
%!     compared += isempty (expected{2});
%!   endfor
%! endfor
%! assert (compared > 60, "only %d calls succeeded", compared);

%!test  # several outputs, ignored ones, and results that cannot be gpuArrays
%! setenv ("GPUMEX_FALLBACK", "allow");
%! unwind_protect
%!   g = gpuArray ([3 1 2]);
%!   [~, remainder] = deconv (g, [1 1]);
%!   assert (isgpuarray (remainder));
%!   assert (gather (remainder), [0 0 4]);
%!   assert (num2str (g), "3  1  2");
%!   assert (gather (sparse (g)), sparse ([3 1 2]));
%!   assert (gather (g * speye (3)), [3 1 2]);
%!   assert (gather (arrayfun (@(x) x + 1, g)), [4 2 3]);
%!   assert (gather (cellfun (@sum, {g, 2 * g})), [6 12]);
%!   assert (gather (builtin ("cat", 2, g, g)), [3 1 2 3 1 2]);
%!   assert (gather (cell2mat ({g, g})), [3 1 2 3 1 2]);
%!   assert (gather (sum (gpuArray (int8 ([100 100 -100])), "native")), int8 (27));
%! unwind_protect_cleanup
%!   setenv ("GPUMEX_FALLBACK", "error");
%! end_unwind_protect

%!test  # indexing, assignment and concatenation
%! for code = {"y = x(2, :)", "y = x(end, end)", "y = x(x > 4)", "y = x(:, [1 1])(2)", "x(2) = 1i; y = x", "x(:, 2) = []; y = x", ...
%!             "x(5, 5) = 1; y = x", "x(2) += 3; y = x", "y = zeros (3); y(1, :) = x(2, :)", "y(2, :) = x(1, :)", "y = []; y(end + 1) = x(1)", ...
%!             "y = [x, x; 1:6]", "y = [x(1), int8(3)]", "y = cat (3, x, x)", "s.x = x; s.x(1) = 0; y = s.x", "y = x; x(1) = 0", ...
%!             "y = 0; for column = x, y += column; end", "c = [{1}, x]; y = c{2}", "y = x(10)", "y = x(0)", "x(1:2) = 1:3", ...
%!             "y = [x; 1 2]", "y = [x, [1; 2]; x]"}
%!   [expected, host_error] = run_on (magic (3), code{1});
%!   [actual, device_error] = run_on (gpuArray (magic (3)), code{1});
%!   assert (isempty (device_error) == isempty (host_error) && isempty (strfind (device_error, "method failed")), "%s: %s", code{1}, device_error);
%!   assert (isgpuarray (actual) || ! isempty (host_error), code{1});
%!   assert (gather (actual), expected);
%! endfor

%!error <at most dimension 1024> cat (1e9, gpuArray (1), 2)
%!error <out of bound 3> g = gpuArray (1:3); g(4)
%!error <vertical dimensions mismatch \(1x3 vs 1x2\)> [gpuArray(1:3); 1:2]

%!test  # a sparse array cannot move to the device, so the value comes to it
%! s = speye (2);
%! s(1, 2) = gpuArray (5);
%! assert (s, sparse ([1 5; 0 1]));

%!test  # the user's functions get the gpuArray itself, even under the name of one of Octave's
%! folder = tempname ();
%! mkdir (fullfile (folder, "@gpuArray"));
%! unwind_protect
%!   for file = {"center.m", fullfile("@gpuArray", "median.m"), fullfile("@gpuArray", "brand_new.m")}
%!     [~, name] = fileparts (file{1});
%!     id = fopen (fullfile (folder, file{1}), "w");
%!     fprintf (id, "function y = %s (x)\n  y = ['%s of ' class(x)];\nend\n", name, name);
%!     fclose (id);
%!   endfor
%!   warning ("off", "Octave:shadowed-function", "local");
%!   addpath (folder);
%!   g = gpuArray (1);
%!   assert ({center(g), median(g), brand_new(g), median(1:3)}, {"center of gpuArray", "median of gpuArray", "brand_new of gpuArray", 2});
%! unwind_protect_cleanup
%!   rmpath (folder);
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect
