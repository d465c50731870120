## Times CODE where the caller stands, as typed at the prompt: a function handle would add microseconds.  Its results
## are held through the wait, so nothing stays pending, and are freed outside the timed region.  After three warm-up
## calls it runs REPEATS times, or three if that would take long, and prints "LABEL|NAME|median ms|first call ms".
## The microseconds that tic and toc take with nothing between them are not counted.
function result = time_row (name, repeats, code, label = "gpumex", outputs = 1)
  results = ["result_" sprintf(", extra%d_", 2:outputs)(1:end * (outputs > 1))];
  evalin ("caller", strjoin ({
    "device_ = gpuDevice (); times_ = []; timer_ = zeros (1, 101);"
    "for i_ = 1:101, start_ = tic (); seconds_ = toc (start_); timer_(i_) = seconds_; endfor"
    sprintf("for i_ = 1:%d", repeats + 3)
    ["  " strrep(results, ",", " =") " = []; wait (device_);"]
    ["  start_ = tic (); " merge(outputs > 1, ["[" results "]"], results) " = " code "; wait (device_); seconds_ = toc (start_);"]
    "  times_(i_) = seconds_;"
    "  if (i_ <= 3), __gpumex__ ('finish_compiling'); elseif (i_ >= 6 && sum (times_(4:end)) > 0.15), break; endif"
    "endfor"}, "\n"));
  [result, times] = evalin ("caller", "deal (result_, times_ - mean (sort (timer_)(26:76)))");
  evalin ("caller", ["clear " strrep(results, ",", "")]);
  printf ("%s|%s|%.6g|%.6g\n", label, name, 1e3 * median (times(4:end)), 1e3 * times(1));
endfunction
