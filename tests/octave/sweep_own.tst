## Octave's own tests of the functions on full arrays, with each call sent through gpuArray.

%!testif ; compare_versions (version (), "8", "<") && isfolder (__octave_config_info__ ("octtestsdir"))
%! ## The blocks that meet a difference which the manual states.
%! differences = {
%!   'arrayfun.*(?i:"UniformOutput", false|"ErrorHandler")'  # docs/arrayfun.md
%!   'arrayfun \(@\(x,y\) (isequal|islogical)'                           # text, or a function that is this harness's
%!   'bsxfun \((@power|fun)|atan2 \((1, 0:3|\[1,1;)|x.\^y, realpow'                                    # within 4 eps
%!   'accumdim \(\[2;3;2;2;2\]'  # docs/accumarray.md
%!   '\[127,10,-20\]\), "native"'                            # docs/functions.md
%!   'gcd \(18-i|\[d, k\(1\), k\(2\)\] = gcd'                        # docs/functions.md
%!   '(inv \(|x = )diag \('                                  # diagonal matrices become full
%!   '(kurtosis|skewness) \(\[(-3, 0|1:5 10)'  # the rounding of sums
%!   'third output J'                                        # docs/sorting.md
%! };
%! makeinfo_program ("false", "local");  # each usage message would start it
%! names = dense_functions ();
%! [total, unexplained, failed] = deal (0, "", 0);
%! for file = my_share (own_test_files (names))
%!   [count, failures] = run_own_tests (file{1}, names);
%!   total += count;
%!   failed += numel (failures);
%!   for failure = failures'
%!     if (isempty (regexp (failure.block, strjoin (differences, "|"), "once")))
%!       unexplained = [unexplained, failure.block, "\n  ", failure.message, "\n"];
%!     endif
%!   endfor
%! endfor
%! printf ("note: %d of Octave's %d blocks pass\n", total - failed, total);
%! assert_none (unexplained);
%! assert (total > 200);
