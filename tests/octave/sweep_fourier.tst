## Fourier transforms against host Octave.

%!function text = differs (f, x)
%!  ## The error is relative to the size of the whole result.
%!  text = disagreement (f, {x}, "ulps", 32, "scale", @(x) max ([abs(double (f (x)))(:); 0]));
%!endfunction

%!test  # one dimension: powers of two, primes, odd batches, and strides that are looped over or moved
%! rand ("state", 1);
%! found = "";
%! for kind = my_share ({"double", "complex single", "single", "complex double", "logical", "int16"})
%!   for shape = {[0 0], [3 0 2], [1 1], [1 2], [7 1], [5 3 2], [4 6 9], [3 1 5], [256 3], [1031 2], [33 257], [6 5 4 3]}
%!     x = samples (kind{1}, shape{1});
%!     for options = {{}, {4}, {1}, {0}, {[], 2}, {11, 2}, {[], 3}, {[], 5}, {-1}, {NaN}}
%!       found = [found, differs(@(x) fft (x, options{1}{:}), x), differs(@(x) ifft (x, options{1}{:}), x)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # several dimensions, more than a library takes at once among them
%! rand ("state", 2);
%! found = "";
%! for kind = my_share ({"double", "complex single", "single", "complex double", "uint8"})
%!   for shape = {[0 0], [1 1], [1 6], [7 1], [2 2], [5 4], [8 3 2], [1 4 5], [3 1 1 4], [6 5 4 3], [2 3 2 3 2 3 2], [65 130]}
%!     x = samples (kind{1}, shape{1});
%!     for f = {@fft2, @ifft2, @fftn, @ifftn, @(x) fft2(x, 4, 7), @(x) ifft2(x, 3), @(x) fft2(x, 0, 2), @(x) fftn(x, size (x) + 1), @(x) ifftn(x, [2 3])}
%!       found = [found, differs(f{1}, x)];
%!     endfor
%!   endfor
%! endfor
%! assert_none (found);

%!test  # large slabs, and more plans than are kept
%! rand ("state", 3);
%! assert_none (differs (@(x) fft (x, [], 2), samples ("complex single", [8192 64 5])));
%! assert_none (differs (@(x) ifft (x, [], 2), samples ("double", [300 301])));
%! for n = [2:40, 2:4]
%!   assert_none (differs (@fft, rand (n, 1)));
%! endfor

%!test  # the spectrum of real columns is exactly symmetric, and the operand is left alone
%! x = rand (30, 2, "gpuArray");
%! before = gather (x);
%! spectrum = fft (x);
%! kept = gather (spectrum);
%! assert (kept(2:15, :), conj (kept(end:-1:17, :)));
%! assert (gather (ifft (spectrum, "symmetric")), before, 8 * eps);
%! assert ({gather(x), gather(spectrum)}, {before, kept});

%!test  # "symmetric" gives real results, and does not read the second half
%! rand ("state", 4);
%! for kind = {"double", "single"}
%!   for shape = {[1 1], [2 1], [1 9], [8 3], [7 6 5], [4 1 6], [3 4 2 5]}
%!     x = samples (kind{1}, shape{1});
%!     back = {ifft(gpuArray (fft (x)), "symmetric"), ifft(gpuArray (fft (x, [], 2)), [], 2, "symmetric"), ...
%!             ifft2(gpuArray (fft2 (x)), "symmetric"), ifftn(gpuArray (fftn (x)), "symmetric"), real(ifft (gpuArray (fft (x)), "nonsymmetric"))};
%!     for y = back
%!       assert (isreal (y{1}));
%!       assert (gather (y{1}), x, 32 * eps (kind{1}));
%!     endfor
%!   endfor
%! endfor
%! assert (gather (ifft (gpuArray ([4+9i, 1+2i, 2-5i, NaN]), "symmetric")), ifft ([4, 1+2i, 2, 1-2i]), 4 * eps);
%! assert (gather (ifft (gpuArray ([4+9i, 1+2i, 2-5i]), 5, "symmetric")), real (ifft ([4, 1+2i, 2-5i, 2+5i, 1-2i])), 4 * eps);
