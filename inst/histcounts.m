## [N, EDGES, BIN] = histcounts (X)
## [N, EDGES, BIN] = histcounts (X, NBINS)
## [N, EDGES, BIN] = histcounts (X, EDGES)
## [N, EDGES, BIN] = histcounts (..., NAME, VALUE)
##
## Count the elements of the real array X, on the host or a gpuArray, in bins.
## N(k) counts those with EDGES(k) <= X < EDGES(k + 1), and the last bin also
## takes its right edge.  BIN says which bin each element is in, or 0 for none.
##
## Options:
##   "NumBins", "BinEdges"  as NBINS and EDGES
##   "BinWidth"             the width of every bin, widened if it would give more
##                          than 65536
##   "BinLimits"            [LOW, HIGH], the first and last edge
##   "BinMethod"            "auto", "scott", "fd", "integers", "sturges" or "sqrt"
##   "Normalization"        "count", "probability", "percentage", "countdensity",
##                          "pdf", "cumcount" or "cdf"
##
## Edges that are not given cover the finite elements and lie on round numbers,
## which need not be those that MATLAB would choose.
##
## Example:
##   [n, edges] = histcounts (randn (1e6, 1, "gpuArray"), "BinWidth", 0.5)
##
## See also: histc, lookup.

function [n, edges, bin] = histcounts (x, varargin)
  if (nargin < 1 || ! (isnumeric (x) || islogical (x)) || ! isreal (x))
    error ("gpumex:invalidArgument", "histcounts: X must be a real array");
  endif
  options = gpumex.internal.histogram.options_of (varargin);
  values = x(:);
  if (islogical (x))
    values = uint8 (values);
  endif
  edges = options.BinEdges;
  if (isempty (edges))
    edges = gpumex.internal.histogram.choose_edges (values, options);
  endif
  bins = numel (edges) - 1;

  if (isempty (x))
    n = zeros (1, bins + 1);
    bin = [];
  elseif (nargout > 2)
    [n, bin] = histc (values, edges, 1);
  else
    n = histc (values, edges, 1);
  endif
  ## histc counts the elements that equal the last edge apart.
  n = reshape (n, 1, []);
  n = normalized (n(1:bins) + n(end) * ((1:bins) == bins), edges, numel (x), options.Normalization);
  if (nargout > 2)
    bin = reshape (min (bin, bins), size (x));
  endif

  if (isgpuarray (x))
    n = gpuArray (n);
    if (nargout > 1)
      edges = gpuArray (edges);
    endif
    if (nargout > 2)
      bin = gpuArray (bin);
    endif
  endif
endfunction

function n = normalized (n, edges, total, normalization)
  switch (normalization)
    case "probability"
      n /= total;
    case "percentage"
      n = 100 * n / total;
    case "countdensity"
      n ./= diff (double (edges));
    case "pdf"
      n ./= total * diff (double (edges));
    case "cumcount"
      n = cumsum (n);
    case "cdf"
      n = cumsum (n) / total;
  endswitch
endfunction
