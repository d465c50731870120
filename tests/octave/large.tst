## More elements than 32 bits can count.

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 30e9 && memory ().MemAvailableAllArrays > 12e9
%! [m, n] = deal (65537, 32771);
%! count = m * n;
%! assert (count > 2^31);
%! [column, row] = deal (uint8 (mod ((1:m)', 101)), uint8 (mod (1:n, 97)));
%! g = gpuArray (column) + gpuArray (row);
%! at = [1, 2^31, 2^31 + 1, count - 70000, count];
%! expected = column(mod (at - 1, m) + 1)' + row(ceil (at / m));
%! assert (gather (g(at)), expected);
%! assert (gather (g(gpuArray (at))), expected);
%! assert (gather (g(end:-1:end - 2, end)), column(end:-1:end - 2) + row(end));
%! assert (gather (sum (g(:))), n * sum (double (column)) + m * sum (double (row)));
%! g(at(3:4)) = [250 255];
%! assert (gather (find (g > 240))', at(3:4));
%! assert (gather (g(g > 240))', uint8 ([250 255]));
%! [greatest, where] = max (g(:));
%! assert (gather ([double(greatest), where]), [255, at(4)]);
%! assert (gather (g'(end, end - 1)), column(end - 1) + row(end));
%! h = gather (g(2:end) - 1);
%! assert (size (h), [1, count - 1]);
%! assert (h(at(2:end) - 1), [expected(2), 250, 255, expected(5)] - 1);
%! assert (sum (h(end - m + 1:end) != column' + row(end) - 1), 0);
