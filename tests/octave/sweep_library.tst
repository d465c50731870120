## Octave's function files that run on the device as they are written, against the host.

%!function text = compare (rows, kinds)
%!  text = "";
%!  for row = my_share (num2cell (rows, 2))
%!    [names, make] = row{1}{:};
%!    for name = names(cellfun (@exist, names) > 0)
%!      for kind = kinds
%!        args = make (@(varargin) samples (kind{1}, varargin{:}));
%!        f = str2func (name{1});
%!        text = [text, disagreement(f, args, "ulps", 256, "scale", @(varargin) max (abs (f (varargin{:})), 1), "on_device", find (cellfun ("numel", args) > 1))];
%!      endfor
%!    endfor
%!  endfor
%!endfunction

%!test
%! rand ("state", 1);
%! assert_none (compare ({
%!   {"sind", "cosd", "tand", "secd", "cscd", "cotd"}, @(r) {[round(90 * r(7, 5)); 0 90 180 270 -360]}
%!   {"asind", "acosd", "atand", "acotd", "sinpi", "cospi", "pow2", "nextpow2", "rescale"}, @(r) {r(7, 5) / 2}
%!   {"asecd", "acscd", "realsqrt", "reallog"}, @(r) {r(7, 5) + 4}
%!   {"realsqrt", "factorial"}, @(r) {r(7, 5)}
%!   {"factorial"}, @(r) {round(r(7, 5) + 4)}
%!   {"atan2d", "realpow", "beta", "betaln"}, @(r) {r(7, 5) + 3, r(7, 5) + 3}
%!   {"pow2"}, @(r) {r(7, 5), round(9 * r(7, 5))}
%!   {"nthroot"}, @(r) {r(7, 5), 5}
%!   {"polyval"}, @(r) {r(1, 4), r(7, 5)}
%!   {"bounds", "range", "center", "meansq", "skewness", "kurtosis", "zscore", "cov", "corr", "trapz", "gradient", "del2"}, @(r) {r(9, 5)}
%!   {"moment", "postpad", "prepad", "rotdim", "shift", "interpft"}, @(r) {r(9, 5), 3}
%!   {"postpad", "prepad", "interpft"}, @(r) {r(1, 9), 12}
%!   {"unwrap"}, @(r) {3 * r(40, 2)}
%!   {"cross", "blkdiag"}, @(r) {r(3, 5), r(3, 5)}
%!   {"vander"}, @(r) {r(6, 1)}
%!   {"fftconv", "fftfilt"}, @(r) {r(1, 5), r(1, 40)}
%! }, {"double", "single"}));

%!test
%! rand ("state", 2);
%! assert_none (compare ({
%!   {"bitcmp"}, @(r) {abs(r(7, 5))}
%!   {"bitget", "bitset"}, @(r) {abs(r(7, 5)), 3}
%!   {"idivide"}, @(r) {r(7, 5), abs(r(7, 5)) + 1}
%!   {"lcm"}, @(r) {r(7, 5) / 10, r(7, 5) / 10}
%! }, {"uint8", "int32"}));

%!test
%! rand ("state", 3);
%! args = {rand(5, 3), rand(5, 3), rand(5, 3)};
%! for f = {@cart2pol, @pol2cart, @cart2sph, @sph2cart}
%!   assert_none (disagreement (f{1}, args, "outputs", 3, "ulps", 8));
%! endfor
%! assert_none (disagreement (@logspace, {0, 3, 7}, "ulps", 16));

%!test
%! [mismatch, a, b] = feval (@common_size, gpuArray (2), gpuArray ([1 2]));
%! assert ({mismatch, gather(a), gather(b)}, {0, [2 2], [1 2]});

%!assert (gather (feval (@sinc, gpuArray ([0 0.3 -2.5]))), sinc ([0 0.3 -2.5]), -8 * eps)
%!assert (gather (realpow (gpuArray (1i), 2)), -1)

%!test  # only Octave's own files are told the class of the elements
%! g = gpuArray (uint8 (1:3));
%! fail ("bitget (g, 99)");
%! assert ({class(g), isa(g, "gpuArray"), isa(g, "uint8"), isa(g, "integer")}, {"gpuArray", true, false, true});
