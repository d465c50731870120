## A host row of edges for the column X.  Only a few scalars leave the device.
function edges = choose_edges (x, options)
  limits = options.BinLimits;
  limited = ! isempty (limits);
  if (limited)
    x = x(x >= limits(1) & x <= limits(2));
  else
    limits = range_of (x);
    if (! all (isfinite (limits)) || (isempty (options.NumBins) && gather (any (isnan (x)))))
      x = x(isfinite (x));
      limits = range_of (x);
    endif
  endif
  [low, high] = deal (limits(1), limits(2));

  if (! isempty (options.NumBins))
    edges = counted_edges (low, high, options.NumBins, limited);
  elseif (! isempty (options.BinWidth))
    edges = spaced_edges (low, high, max (options.BinWidth, (high - low) / most_bins ()), limited);
  elseif (strcmp (options.BinMethod, "integers") || (strcmp (options.BinMethod, "auto") && has_few_integers (x, low, high)))
    edges = integer_edges (low, high, limited);
  elseif (low == high)
    edges = counted_edges (low, high, 1, limited);
  else
    width = max (advised_width (x, high - low, options.BinMethod), (high - low) / most_bins ());
    if (limited)
      edges = counted_edges (low, high, ceil ((high - low) / width), true);
    else
      edges = spaced_edges (low, high, round_width (width), false);
    endif
  endif
  if (strcmp (underlyingType (x), "single"))
    edges = single (edges);
  endif
endfunction

function count = most_bins ()
  count = 65536;
endfunction

function limits = range_of (x)
  limits = [0, 1];
  if (! isempty (x))
    limits = double ([gather(min (x)), gather(max (x))]);
  endif
endfunction

function yes = has_few_integers (x, low, high)
  yes = ! isempty (x) && high - low <= 50 && max (abs ([low, high])) < flintmax () / 2 && gather (all (x == round (x)));
endfunction

function width = advised_width (x, span, method)
  count = numel (x);
  if (count < 2)
    width = span;
  elseif (strcmp (method, "sturges"))
    width = span / ceil (1 + log2 (count));
  elseif (strcmp (method, "sqrt"))
    width = span / ceil (sqrt (count));
  elseif (strcmp (method, "fd"))
    ## An interquartile range of zero, as when most values are equal, would ask for endless bins.
    width = 2 * max (diff (gather (quantile (double (x), [0.25, 0.75]))), span / 10) / cbrt (count);
  else
    x = double (x);
    width = 3.5 * sqrt (gather (sumsq (x - mean (x))) / (count - 1)) / cbrt (count);
  endif
endfunction

## The nearest of 1, 2, 3, 5 and 10 times a power of ten.
function width = round_width (width)
  candidates = [1, 2, 3, 5, 10] * 10 ^ floor (log10 (width));
  [~, nearest] = min (abs (candidates - width));
  width = candidates(nearest);
endfunction

## With limits, the last bin may be narrower.
function edges = spaced_edges (low, high, width, limited)
  first = merge (limited, low, min (width * floor (low / width), low));
  edges = first + (0:max (ceil ((high - first) / width), 1)) * width;
  edges(end) = merge (limited, high, max (edges(end), high));
endfunction

function edges = integer_edges (low, high, limited)
  width = 10 ^ max (ceil (log10 ((high - low) / most_bins ())), 0);
  edges = (round (low / width) - 0.5:round (high / width) + 0.5) * width;
  if (limited)
    edges = [low, edges(edges > low & edges < high), high];
  endif
endfunction

function edges = counted_edges (low, high, count, limited)
  if (limited)
    edges = linspace (low, high, count + 1);
  elseif (low == high)
    edges = floor (low - count / 2 + 0.5) - 0.5 + (0:count);
    edges += edges(end) < high;
  else
    ## The left edge is a round number, and the width is the roundest that leaves the greatest value in the last bin.
    plain = (high - low) / count;
    unit = 10 ^ floor (log10 (plain));
    step = unit * floor (plain / unit);
    first = min (step * floor (low / step), low);
    least = (high - first) / count;
    unit = 10 ^ floor (log10 (least / max (count - 1, 1)));
    edges = first + (0:count) * unit * ceil (least / unit);
    edges(end) = max (edges(end), high);
  endif
endfunction
