## Sparse times full and full times sparse.  Each product is repeated, since the device changes its method on reuse.

%!function same_products (A, kind, counts, precision = @(x) x)
%!  forms = {@(A, x) A * x, @(A, x) A' * x, @(A, x) x.' * A, @(A, x) x' * A.'};
%!  lengths = [columns(A), rows(A), rows(A), columns(A)];
%!  for count = counts
%!    for f = 1:numel (forms)
%!      g = precision (gpuArray (A));
%!      x = samples (kind, lengths(f), count);
%!      expected = forms{f} (A, double (x));
%!      bound = forms{f} (abs (A), abs (double (x)));
%!      for use = 1:merge (count == 1, 4, 2)
%!        y = forms{f} (g, gpuArray (x));
%!        assert (isgpuarray (y) && ! issparse (y) && size_equal (y, expected));
%!        assert (classUnderlying (y), class (precision (1) * x(1)));
%!        assert (all (abs (double (gather (y)) - expected)(:) <= 50 * eps (classUnderlying (y)) * bound(:)));
%!      endfor
%!    endfor
%!  endfor
%!endfunction

%!test  # short, long and empty columns, within a tile and across several
%! rand ("state", 1);
%! same_products (scattered (7, [3 0 2]), "double", [1 2 300]);
%! same_products (scattered (9000, [zeros(1, 2500), 9000, 41, 40, randi([0 9], 1, 900), 5000, 5000, zeros(1, 30)]), "double", [1 3]);
%! same_products (scattered (50, randi ([0 90], 1, 300)), "double", [1 40]);

%!test  # banded, square and not
%! rand ("state", 2);
%! same_products (on_diagonals (2001, 2001, [-45 -1 0 1 45]), "double", [1 3]);
%! same_products (on_diagonals (500, 450, -9:9), "double", [1 33]);
%! same_products (on_diagonals (900, 1000, -4:4, "complex"), "complex double", 1);

%!test  # classes
%! rand ("state", 3);
%! lengths = randi ([0 60], 1, 150);
%! same_products (scattered (200, lengths, "complex"), "double", [1 32]);
%! same_products (scattered (200, lengths), "complex single", 1);
%! same_products (scattered (200, lengths, "logical"), "logical", 1);
%! same_products (scattered (200, lengths), "double", 1, @single);

%!test  # only stored elements meet an infinity
%! rand ("state", 4);
%! for A = {on_diagonals(2000, 2000, -2:2), scattered(2000, 3 * ones(1, 2000))}
%!   [g, x] = deal (gpuArray (A{1}), ones (2000, 1));
%!   x(1:50:end) = Inf;
%!   for use = 1:4
%!     assert (gather (g * gpuArray (x)), A{1} * x, 1e-14);
%!   endfor
%! endfor

%!test  # nothing to multiply
%! assert (gather (gpuArray (sparse (2, 3)) * gpuArray (ones (3, 2))), zeros (2));
%! assert (gather (gpuArray (sparse (2, 0)) * gpuArray (ones (0, 3))), zeros (2, 3));
%! assert (gather (gpuArray (ones (0, 2)) * gpuArray (sparse ([1 2; 3 4]))), zeros (0, 2));

%!error <nonconformant arguments \(op1 is 2x3, op2 is 2x1\)> gpuArray (sparse (2, 3)) * gpuArray ([1; 2])

%!test  # what is kept for a reused matrix gives way to arrays
%! [status, output] = run_child (strjoin ({
%!   "rand ('state', 5); A = scattered (3000, 20 * ones (1, 3000)); g = gpuArray (A); x = ones (3000, 1);"
%!   "for use = 1:4, assert (gather (g * x), A * x, 1e-13); end"
%!   "filler = zeros (5e6 / 8, 1, 'gpuArray');"
%!   "for use = 1:4, assert (gather (g * x), A * x, 1e-13); end"}, "\n"), "GPUMEX_MEMORY_LIMIT=6e6");
%! assert (status == 0, output);
