## Times and checks the cases that bench/families.py sends on standard input.  The CPU back end skips the large ones.
function time_cases ()
  for one = jsondecode (fread (stdin, Inf, "char=>char")')'
    try
      if (canUseGPU () || one.n <= 2e6)
        time_case (one);
      endif
    catch failure
      printf ("note|FAILED %s: %s\n", one.name, strrep (failure.message, "\n", " "));
    end_try_catch
  endfor
endfunction

function time_case (case_)
  [n, m] = deal (case_.n, round (sqrt (case_.n)));
  eval ([case_.setup ";"]);
  result = time_row (case_.name, 51, case_.code, "gpumex", case_.outputs);
  if (n > 2e6)
    return;
  endif
  for name_ = who ()'
    eval (sprintf ("%s = gather (%s);", name_{1}, name_{1}));
  endfor
  if (! isempty (case_.check))
    assert (eval (case_.check));
    return;
  endif
  expected = cell (1, case_.outputs);
  [expected{:}] = eval (case_.code);
  assert (size_equal (result, expected{1}) && strcmp (class (result), class (expected{1})), "the size or class is wrong");
  [actual, expected] = deal (double (result(:)), double (expected{1}(:)));
  tolerance = merge (isa (result, "single"), 1e-4, 1e-9);
  assert (norm (nonzeros (actual - expected)) <= tolerance * norm (nonzeros (expected)), "the values are wrong");
endfunction
