## Times gpumex's side of the core workloads, checks each result, and prints "gpumex|name|median ms|first call ms".
## bench/run.py runs it beside the peers.  On the CPU back end the sizes are smaller, and host Octave is timed too.
1;

function transfers (mebibytes)
  h = rand (mebibytes * 2^17, 1);
  g = time_row (sprintf ("upload %d MiB", mebibytes), 5, "gpuArray (h)");
  assert (isequal (time_row (sprintf ("gather %d MiB", mebibytes), 5, "gather (g)"), h));
endfunction

function quadratic_form (n, symmetric)
  [A, x, b] = deal (rand (n, "gpuArray"), rand (n, 1, "gpuArray"), rand (n, 1, "gpuArray"));
  if (symmetric)
    A += A';
  endif
  name = sprintf ("quadratic form %d%s", n, merge (symmetric, " symmetric", ""));
  phi = time_row (name, 101, "gather (0.5*x'*A*x - b'*x)");
  [A, x, b] = gather (A, x, b);
  assert (phi, 0.5*x'*A*x - b'*x, -1e-12);
endfunction

function a = iterate (a, b)
  for i = 1:1000
    a = a*0.5 + b;
  endfor
endfunction

function elementwise (log2_count)
  chain = "sqrt(a.*a+b.*b).*exp(-c)+2*a-b/3";
  [a, b, c] = deal (rand (2^log2_count, 1, "gpuArray"), rand (2^log2_count, 1, "gpuArray"), rand (2^log2_count, 1, "gpuArray"));
  name = sprintf ("chain 2^%d", log2_count);
  y = time_row (name, 21, chain);
  total = time_row (sprintf ("squared distance 2^%d", log2_count), 21, "sum ((a-b).^2)");
  [a, b, c, y, total] = gather (a, b, c, y, total);
  assert (max (abs (y - eval (chain))) < 8 * eps);
  assert (total, sum ((a-b).^2), -1e-11);
  if (! canUseGPU ())
    time_row (name, 5, chain, "host");
  endif
endfunction

function small_loop ()
  [a, b] = deal (rand (1000, 1, "gpuArray"), rand (1000, 1, "gpuArray"));
  assert (gather (time_row ("1000 small updates", 21, "iterate (a, b)")), iterate (gather (a), gather (b)));

  start = tic ();
  for i = 1:1e5
    c = a + b;
  endfor
  printf ("note|Queuing a + b from the prompt: %.2f us\n", toc (start) * 10);
  resident = @() str2double (regexp (fileread ("/proc/self/status"), 'VmRSS:\s*(\d+)', "tokens", "once"){1});
  for pass = 1:2
    before = [resident(), __gpumex__("bytes_in_use") / 1024];
    for i = 1:merge (pass == 1, 1e4, 5e5)
      a = a*0.5 + b;
    endfor
    wait (gpuDevice ());
  endfor
  printf ("note|Growth over 10^6 operations: %d KiB resident, %d KiB on the device\n", [resident(), __gpumex__("bytes_in_use") / 1024] - before);
endfunction

start = tic ();
gather (gpuArray ([1 2]) + 1);
printf ("note|%s, Octave %s; first result after %.2f s\n", gpuDevice ().Name, version (), toc (start));
on_gpu = canUseGPU ();
small_loop ();
quadratic_form (500, false);
quadratic_form (4000, false);
if (on_gpu)
  quadratic_form (20000, false);
  quadratic_form (20000, true);
endif
elementwise (merge (on_gpu, 26, 24));
transfers (16);
transfers (merge (on_gpu, 1024, 256));
