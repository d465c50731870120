## The device, its memory, and what happens when either is missing.

%!test
%! d = gpuDevice ();
%! assert (isa (d, "parallel.gpu.GPUDevice"));
%! assert (strcmp (d.Backend, "cuda"), canUseGPU ());
%! assert (0 < d.AvailableMemory && d.AvailableMemory <= d.TotalMemory);
%! assert ({d.Index, d.DeviceSelected, isprop(d, "Name"), gpuDevice().Name(1:3)}, {1, true, true, d.Name(1:3)});
%! assert (! isempty (strfind (evalc ("d"), d.Name)));
%! assert (any (strcmp (properties (d), "ComputeCapability")));

%!testif ; canUseGPU ()
%! d = gpuDevice ();
%! assert (gpuDeviceCount () >= 1 && gpuDeviceCount ("available") >= 1);
%! assert ({d.SIMDWidth, d.MaxThreadsPerBlock, size(d.MaxGridSize)}, {32, 1024, [1 3]});

%!test  # the manual lists exactly the functions that run on the device
%! text = fileread (fullfile (gpumex_root (), "docs", "functions.md"));
%! assert (! isempty (strfind (text, function_table ())), "run tools/list-functions");

%!error <no device 99> gpuDevice (99)
%!error <whole number> gpuDevice ("one")
%!error <no property 'Colour'> gpuDevice ().Colour
%!error <read-only> d = gpuDevice (); d.Name = "x";

%!test  # each way to reset frees every array, pending ones too, and says so on use
%! for how = {"reset (gpuDevice ())", "gpuDevice (1)", "gpuDevice ([])", "d = gpuDevice (); d.reset ()"}
%!   [stored, scalar] = deal (gpuArray (1:5), gpuArray (1));
%!   pending = stored + 1;
%!   eval ([how{1} ";"]);
%!   assert (__gpumex__ ("bytes_in_use"), 0);
%!   assert ([existsOnGPU(stored), existsOnGPU(pending), existsOnGPU(scalar)], false (1, 3));
%!   for use = {"gather (stored)", "gather (pending)", "scalar + 1", "sum (stored)", "stored'", "stored * stored'", "disp (stored)", "single (stored)"}
%!     fail (use{1}, "no longer exists");
%!   endfor
%!   assert (gather (sum (gpuArray (1:5))), 15);
%! endfor

%!test
%! g = gpuArray (1:3);
%! try
%!   zeros (1e7, 1e7, "gpuArray");
%! catch failure
%! end_try_catch
%! assert (failure.identifier, "parallel:gpu:array:OOM");
%! assert (regexp (failure.message, 'out of memory on the device: 800000000000000 bytes asked, \d+ free'));
%! fail ("ones (1e7, 1, 'gpuArray') + ones (1, 1e7, 'gpuArray')", "out of memory");
%! assert (gather (g), 1:3);

%!test  # a full device: nothing is lost, and pending expressions give up what they pin
%! [status, output] = run_child (strjoin ({
%!   "held = {};"
%!   "try, for i = 1:20, held{i} = ones (1e6, 1, 'gpuArray'); end, catch failure, end"
%!   "assert ({failure.identifier, numel(held)}, {'parallel:gpu:array:OOM', 12});"
%!   "pending = held{1} + held{2};"
%!   "fail ('gather (pending)', 'out of memory');"
%!   "assert (gather (sum (pending)), 2e6);"
%!   "held(4:end) = [];"
%!   "total = pending;"
%!   "for i = 1:40, total = total + ones (1e6, 1, 'gpuArray'); end"
%!   "assert (all (gather (total) == 42) && all (gather (pending) == 2) && all (gather (held{3}) == 1));"}, "\n"), "GPUMEX_MEMORY_LIMIT=1e8");
%! assert (status == 0, output);

%!test  # asking for a GPU never falls back
%! [status, output] = run_child ("try, gpuArray (1); catch e, disp ([e.identifier ' ' e.message]); end, assert (! canUseGPU () && gpuDeviceCount () == 0)", ...
%!                               "GPUMEX_BACKEND=cuda", "CUDA_VISIBLE_DEVICES=");
%! assert (status, 0);
%! assert (regexp (output, "parallel:gpu:device:NoCUDADevice .*no GPU is usable: .*(driver|toolkit)"));

%!test  # the CPU stands in with one warning, or silently when it is asked for
%! code = "printf ('%d', gather (sum (gpuArray (1:3))), gather (gpuArray (7)), canUseGPU ());";
%! [~, output] = run_child (code, "GPUMEX_BACKEND=", "CUDA_VISIBLE_DEVICES=");
%! assert (numel (strfind (output, "will be on the CPU, because")) == 1 && ! isempty (strfind (output, "670")), output);
%! assert (nthargout (2, @run_child, code, "GPUMEX_BACKEND=cpu"), "670");
%! assert (regexp (nthargout (2, @run_child, code, "GPUMEX_BACKEND=tpu"), "must be auto, cuda or cpu"));

%!test  # gputimeit computes what F leaves pending
%! assert (gputimeit (@() pause (0.05)) >= 0.05);
%! assert (gputimeit (@() max (gpuArray (1:3)), 2) > 0);
%! [status, output] = run_child ("x = ones (1e6, 1, 'gpuArray'); gputimeit (@() x + 1)", "GPUMEX_MEMORY_LIMIT=1e7");
%! assert (status == 1 && regexp (output, "out of memory"), output);

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 2e10  # past 2^32 elements
%! x = ones (2^16 + 1, 2^16, "uint8", "gpuArray") + uint8 (mod (0:2^16 - 1, 2));
%! assert (gather (sum (x(:))), 1.5 * numel (x));
%! wait (gpuDevice ());
%! assert (gather (sum (x, 2)), repmat (1.5 * 2^16, 2^16 + 1, 1));
%! assert (gather (max (x)), uint8 (1 + mod (0:2^16 - 1, 2)));
