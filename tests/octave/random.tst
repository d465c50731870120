## Seeds, whole numbers and permutations.

%!test  # a seed or a saved state repeats every kind of draw
%! draw = @() gather ([rand(1, 5, "gpuArray"), randn(1, 5, "gpuArray"), randi(99, 1, 5, "gpuArray"), randperm(5, "gpuArray")]);
%! gpurng (42);
%! first = draw ();
%! state = gpurng ();
%! second = draw ();
%! parallel.gpu.rng (42, "Philox4x32-10");
%! assert (draw (), first);
%! gpurng ("shuffle");
%! assert (! isequal (draw (), first) && ! isequal (first, second));
%! gpurng (state);
%! assert (draw (), second);
%! assert (gpurng ("default").Seed, 42);

%!test  # Both back ends start from Philox4x32-10's published first block for a key and counter of zero.
%! gpurng (0);
%! words = hex2dec ({"6627e8d5", "e169c58d", "bc57ac4c", "9b00dbd8"});
%! assert (gather (rand (4, 1, "single", "gpuArray")), single ((floor (words / 2^9) + 0.5) / 2^23));
%! gpurng (0);
%! assert (gather (randi ([0 65535], 2, 1, "gpuArray")), floor (words([1 3]) / 2^16));

%!error <SEED must be> gpurng (-1)
%!error <SEED must be> gpurng ("often")
%!error <GENERATOR must be> gpurng (1, "twister")

%!test
%! gpurng (1);
%! counts = histc (gather (gpuArray.randi ([-3 4], 80000, 1)), -3:4);
%! assert (sum (counts), 80000);
%! assert (sumsq (counts - 1e4) / 1e4 < 30);  # chi-squared with 7 degrees of freedom
%! assert (any (mod (gather (randi ([1 - flintmax, flintmax - 1], 99, 1, "gpuArray")), 2)));
%! for made = {randi(9, 2, 3, "uint8", "gpuArray"), feval(@randi, 9, [2 3], "like", gpuArray (uint8 (1)))}
%!   assert ({class(made{1}), underlyingType(made{1}), size(made{1})}, {"gpuArray", "uint8", [2 3]});
%! endfor
%! assert (size (randi (3, 0, 2, "gpuArray")), [0 2]);
%! assert ({class(randi (3, 2)), class(randi (gpuArray (3))), class(randperm (3))}, {"double", "double", "double"});

%!error <IMIN <= IMAX> randi (0, "gpuArray")
%!error <must be whole> randi (1.5, "gpuArray")
%!error <do not fit in int8> randi (200, 2, "int8", "gpuArray")
%!error <class 'logical'> randi (1, 2, "logical", "gpuArray")

%!test
%! gpurng (2);
%! for n = [0 1 2 1000 70001]
%!   assert (sort (gather (feval (@randperm, n, "gpuArray"))), 1:n);
%! endfor
%! for sizes = [100 100 1000 1e15; 90 25 1 5000]
%!   p = gather (gpuArray.randperm (sizes(1), sizes(2)));
%!   assert (size (unique (p)), [1 sizes(2)]);
%!   assert (all (p >= 1 & p <= sizes(1) & p == fix (p)));
%! endfor
%! assert (abs (corr (p(:), (1:5000)')) < 0.06);
%! [~, ~, which] = unique (cell2mat (arrayfun (@(~) gather (randperm (3, "gpuArray")), (1:600)', "UniformOutput", false)), "rows");
%! assert (sumsq (accumarray (which, 1, [6 1]) - 100) / 100 < 25);

%!error <from 0 to N> randperm (3, 4, "gpuArray")
