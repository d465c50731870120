## Octave's own tests of sparse matrices, with each one on the device.

%!shared folder
%! folder = __octave_config_info__ ("octtestsdir");

%!testif ; isfile ([__octave_config_info__("octtestsdir") "/fixed/sparse.tst"])
%! [exact, count, on_host] = run_own_sparse_tests ([folder "/fixed/sparse.tst"]);
%! printf ("note: %d of Octave's %d blocks on sparse matrices pass\n", exact, count);
%! assert (count > 1000);
%! ## The others want the host's last bit.
%! [passed, ~, ~, log] = run_own_sparse_tests ([folder "/fixed/sparse.tst"], 8);
%! assert (passed == count, log);
%! solving = {"chol", "det", "inv", "lu", "matrix_type", "mldivide", "mrdivide", "qr"};
%! assert (setdiff (on_host(cellfun ("isempty", regexp (on_host, '^(is|to|lower|upper)'))), [solving, {"cumprod", "cumsum"}]), cell (1, 0));
%! assert (exact > 0.98 * count);

%!testif ; isfile ([__octave_config_info__("octtestsdir") "/fixed/sparse-assign.tst"])
%! for file = {"/fixed/sparse-assign.tst", "/liboctave/array/Sparse.cc-tst"}
%!   [passed, count, ~, log] = run_own_sparse_tests ([folder file{1}]);
%!   assert (passed == count && count > 20, log);
%! endfor
