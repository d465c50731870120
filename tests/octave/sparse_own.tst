## Octave's own tests of sparse matrices, with each one on the device.

%!shared folder
%! folder = __octave_config_info__ ("octtestsdir");

%!testif ; isfile ([__octave_config_info__("octtestsdir") "/fixed/sparse.tst"])
%! [passed, count, on_host, log] = run_own_sparse_tests ([folder "/fixed/sparse.tst"]);
%! ## Some blocks want the host's last bit from a complex elementary function.
%! failures = regexp (log, '\*{5} [^\n]*', "match");
%! assert (failures(cellfun ("isempty", regexp (failures, '\((a?(cos|sin|tan)h?|abs|angle|arg|exp|log|sqrt|sign|erfc?) ?\(as\)', "once"))), cell (1, 0));
%! assert (passed > 1000 && count - passed == numel (failures));
%! solving = {"chol", "det", "inv", "lu", "matrix_type", "mldivide", "mrdivide", "qr"};
%! assert (setdiff (on_host(cellfun ("isempty", regexp (on_host, '^(is|to|lower|upper)'))), [solving, {"cumprod", "cumsum"}]), cell (1, 0));

%!testif ; isfile ([__octave_config_info__("octtestsdir") "/fixed/sparse-assign.tst"])
%! for file = {"/fixed/sparse-assign.tst", "/liboctave/array/Sparse.cc-tst"}
%!   [passed, count, ~, log] = run_own_sparse_tests ([folder file{1}]);
%!   assert (passed == count && count > 20, log);
%! endfor
