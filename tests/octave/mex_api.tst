## The mxGPUArray API, on whichever back end runs.

%!shared folder, cleanup, classes
%! addpath ([gpumex_root() "/tests/mex"]);
%! [folder, cleanup] = scratch_folder ();
%! mexcuda (fixture ("api.c"), "-outdir", folder);
%! mexcuda (fixture ("api.c"), "-R2018a", "-output", [folder "/api_interleaved"]);
%! ## In the order of mxClassID, from 6.
%! classes = {"double", "single", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"};

%!assert (api ("init"))
%!assert (api ("kind", gpuArray (1:3)), [1, 1])
%!assert (api ("kind", 1:3), [0, 0])
%!assert (api ("kind", {gpuArray(1)}), [0, 0])

%!test
%! values = cellfun (@(name) cast (magic (4)(:, 1:3), name), [classes, {"logical"}], "UniformOutput", false);
%! values = [values, {[1+2i, 3], single([1i; 2]), 5, 2i, 1:4, zeros(0, 3), ones(2, 1, 3), eye(2)}];
%! for f = {@api, @api_interleaved}
%!   for x = values
%!     expected = full (x{1})(:, :, :);
%!     for argument = {x{1}, gpuArray(x{1})}
%!       assert (f{1} ("to_host", argument{1}), expected);
%!       for command = {"share", "copy", "copy_value"}
%!         y = f{1} (command{1}, argument{1});
%!         assert (isgpuarray (y));
%!         assert (gather (y), expected);
%!       endfor
%!     endfor
%!   endfor
%! endfor

%!assert (api ("describe", gpuArray (ones (2, 3, 4, "single"))), [7, 0, 0, 24, 2, 3, 4])
%!assert (api ("describe", gpuArray ([1i, 2])), [6, 1, 0, 2, 1, 2])
%!assert (api ("describe", true), [3, 0, 0, 1, 1, 1])

## Complex stays complex with a zero imaginary part, or the code would overrun the array.
%!assert (api ("describe", api ("complex_zeros"))(2), 1)
%!assert (api ("describe", api_interleaved ("complex_zeros"))(2), 1)
%!assert (api ("describe", api ("complex", [1, 2], [0, 0]))(2), 1)

%!test
%! for i = 1:numel (classes)
%!   assert (gather (api ("create", [2, 3], 5 + i, 0)), zeros (2, 3, classes{i}));
%! endfor
%!assert (gather (api ("create", 3, 3, 0)), false (3, 1))
%!assert (api ("describe", api ("create", [2, 3, 1, 1], 7, 1)), [7, 1, 0, 6, 2, 3])
%!assert (size (api ("create", [], 6, 0)), [0, 0])
%!error <api: mxGPUCreateGPUArray: .*numeric or logical> api ("create", [1, 1], 4, 0)
%!error <must be single or double, not int8> api ("create", [1, 1], 8, 1)
%!error <mxGPUCreateGPUArray> api ("create", [-1, 2], 6, 0)
%!error id=parallel:gpu:array:OOM api ("create", [2^25, 2^25], 6, 0)
%!error <its class is cell> api ("share", {1})
%!error <its class is char> api ("share", "text")
%!error <is sparse> api ("share", speye (2))
%!error <gpuArray is sparse> api ("share", gpuArray (speye (2)))

%!assert (gather (api ("real", single ([1+2i, 3]))), single ([1, 3]))
%!assert (gather (api ("imag", [1+2i, 3])), [2, 0])
%!assert (gather (api ("real", int8 ([1, 2]))), int8 ([1, 2]))
%!assert (gather (api ("imag", int8 ([1, 2]))), int8 ([0, 0]))
%!assert (gather (api ("complex", [1, 2], [3, 4])), [1+3i, 2+4i])
%!error <but are 1x2 double and 1x1 double> api ("complex", [1, 2], 3)
%!error <but are 1x1 double and 1x1 single> api ("complex", 1, single (3))

%!test
%! x = gpuArray (1:6);
%! assert (gather (api ("reshape", x, [2, 3])), [1, 3, 5; 2, 4, 6]);
%! assert (gather (api ("reshape", x, [2, 2])), [1, 3; 2, 4]);
%! assert (gather (api ("reshape", x, [1, 1])), 1);
%! assert (size (api ("reshape", x, [0, 2])), [0, 2]);
%! assert (size (x), [1, 6]);
%!error <a 1x6 array cannot grow to 3x3> api ("reshape", 1:6, [3, 3])

## Sharing is by address, and a copy has its own.
%!test
%! x = gpuArray (1:5);
%! assert (api ("address", api ("share", x)), api ("address", x));
%! assert (api ("same", x, api ("share", x)));
%! for command = {"copy", "copy_value", "real"}
%!   y = api (command{1}, x);
%!   assert (api ("address", y) != api ("address", x));
%!   assert (! api ("same", x, y));
%! endfor
%!assert (api ("address", gpuArray ([])), 0)

%!assert (gather (api ("in_cell", {gpuArray([1, 2])}){1}), [1, 2])
%!assert (gather (api ("call_back", [-1, 2])), [1, 2])

## A write reaches the variables that share the array, and no expression that was made from it.
%!testif ; ! canUseGPU ()
%! x = gpuArray (1:3);
%! [alias, doubled, equal] = deal (x, 2 * x, x + 0);
%! api ("poke", x);
%! assert ({gather(x), gather(alias), gather(doubled), gather(equal)}, {[99, 2, 3], [99, 2, 3], [2, 4, 6], [1, 2, 3]});

%!error <mxGPUGet\w+: the mxGPUArray pointer is NULL> api ("null")
%!error <is not an mxGPUArray> api ("not_a_handle")
%!error <mxGPUGet\w+: .* already been destroyed> api ("use_destroyed", 1)
%!error <api: mxGPUDestroyGPUArray: .* already been destroyed> api ("destroy_twice", 1)

## A handle outlives a call, but not one that fails.
%!test
%! api ("keep", 1:3);
%! assert (gather (api ("kept")), 1:3);
%! fail ("api ('keep_and_fail', 4:6)", "failed on purpose");
%! fail ("api ('kept')", "released when the call that made it ended in an error");
%! api ("keep", 7:9);
%! assert (gather (api ("kept")), 7:9);

## Failing calls hold no memory.
%!test
%! assert_child (folder, ["setenv ('GPUMEX_MEMORY_LIMIT', '3e7'); x = ones (1e6, 1);" ...
%!                        "for i = 1:10, fail ('api (''reshape'', x, [2e6, 1])', 'cannot grow'); end"]);

## Arrays outlive the file that made them.
%!test
%! y = api ("copy", 1:3);
%! clear api;
%! assert (gather (y), 1:3);

%!test
%! x = gpuArray (1:3);
%! api ("keep", x);
%! reset (gpuDevice ());
%! assert (api ("kind", x), [1, 0]);
%! assert (failure_of (@() api ("share", x)).identifier, "parallel:gpu:array:InvalidData");
%! assert (failure_of (@() api ("kept")).identifier, "parallel:gpu:array:InvalidData");
