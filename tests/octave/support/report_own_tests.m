## Prints each of Octave's own test blocks for these functions that fails through gpuArray, then the totals.
function report_own_tests (names, with_sparse = false, files = own_test_files (names))
  [total, failed] = deal (0);
  for file = files(:)'
    [count, failures] = run_own_tests (file{1}, names, with_sparse);
    for failure = failures'
      printf ("--- %s\n%s\n  => %s\n", regexprep (file{1}, '.*/', ""), failure.block, failure.message(1:min (end, 400)));
    endfor
    total += count;
    failed += numel (failures);
  endfor
  printf ("%d of %d blocks pass (%.2f%%)\n", total - failed, total, 100 * (1 - failed / total));
endfunction
