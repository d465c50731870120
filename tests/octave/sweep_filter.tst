## filter against host Octave.

## The output and the final state are compared in norm, with the host's in double precision as the truth.  They may be
## off by a few times what the host's own are, or by a few roundings.
%!function check (b, a, x, dim)
%!  shape = size (x);
%!  shape(dim) = [];
%!  initial = cast (rand ([max(numel (a), numel (b)) - 1, shape]), class (x));
%!  for state = {[], initial}
%!    [host, truth, device] = deal (cell (1, 2));
%!    [host{:}] = filter (b, a, x, state{1}, dim);
%!    [truth{:}] = filter (double (cast (b, class (x))), double (cast (a, class (x))), double (x), double (state{1}), dim);
%!    [device{:}] = filter (b, a, gpuArray (x), state{1}, dim);
%!    assert (! gather (any ((filter (b, a, gpuArray (x), state{1}, dim) != device{1})(:))));
%!    for i = 1:2
%!      got = gather (device{i});
%!      assert ({class(got), size(got)}, {class(host{i}), size(host{i})});
%!      allowed = 4 * norm ((host{i} - truth{i})(:)) + 200 * eps (class (x)) * norm (truth{i}(:));
%!      assert (norm ((got - truth{i})(:)) <= allowed, "orders %d and %d on %s %s: output %d is off by %g, not %g", ...
%!              numel (b) - 1, numel (a) - 1, class (x), mat2str (size (x)), i, norm ((got - truth{i})(:)), allowed);
%!    endfor
%!  endfor
%!endfunction

%!test
%! rand ("state", 1);
%! filters = {{3, 2}, {[1 2 3], 2}, {rand(1, 40), 1}, {rand(1, 600), 1}, {[1 0.5], [2 -1 0.3]}, {1, [1 -1]}, ...
%!            {rand(1, 50), [1 -0.5]}, {[1 1], [1, rand(1, 40) / 50]}};
%! for each = my_share (filters)
%!   for kind = {"double", "single", "complex double"}
%!     for signal = {{[1 1], 1}, {[7 300], 1}, {[3 20 2], 2}, {[5001 2], 1}}
%!       check (each{1}{:}, samples (kind{1}, signal{1}{1}), signal{1}{2});
%!     endfor
%!   endfor
%! endfor

%!test  # a Butterworth high-pass at a fiftieth of the Nyquist rate, whose state is ill-conditioned
%! rand ("state", 2);
%! s = tan (pi / 100) * exp (1i * pi * [2 3 4] / 3);
%! a = real (poly ((1 + s) ./ (1 - s)));
%! check ([1 -3 3 -1], a, single (rand (1e5, 4)), 1);

%!test  # NaN reaches only as far as it does on the host, and an unstable filter still runs
%! x = ones (3000, 1);
%! x(1500) = NaN;
%! found = "";
%! for f = my_share ({@(x) filter([1 2 3], 1, x), @(x) filter(1:40, 1, x), @(x) filter(1, [1 -0.5], x), @(x) filter(1, [1 -2 1], x)})
%!   found = [found, disagreement(f{1}, {x}, "ulps", 4)];
%! endfor
%! assert_none (found);

%!test  # classes, operands on the device, and errors
%! cases = {{[1 1], 1, int8(1:4)}, {single([1 1]), [1 2], 1:4}, {[1 1i], 1, true(1, 3)}, {[1 1], [2 1], 1:4, 5}, {[], 1, 1:3}, ...
%!          {[1 1], 1, zeros(0, 3)}, {1, [0 1], 1:3}, {[1 1], 1, 1:3, [1 2]}, {1, 1, 1:3, [], 3}, {1, 1}};
%! found = cellfun (@(args) disagreement (@filter, args, "outputs", 2), my_share (cases), "UniformOutput", false);
%! assert_none ([found{:}]);
