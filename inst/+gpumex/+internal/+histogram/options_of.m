## The options of histcounts, checked and on the host, from its arguments after the first.
function options = options_of (args)
  options = struct ("NumBins", [], "BinEdges", [], "BinWidth", [], "BinLimits", [], "BinMethod", "auto", ...
                    "Normalization", "count");
  if (! isempty (args) && ! ischar (args{1}))
    args = [{merge(isscalar (args{1}), "NumBins", "BinEdges")}, args];
  endif
  demand (mod (numel (args), 2) == 0 && iscellstr (args(1:2:end)), "options must be pairs of a name and a value");

  for i = 1:2:numel (args)
    name = one_of (args{i}, fieldnames (options));
    value = gather (args{i + 1});
    numbers = (isnumeric (value) || islogical (value)) && isreal (value) && ! any (isnan (value(:)));
    switch (name)
      case "NumBins"
        demand (numbers && isscalar (value) && isfinite (value) && value >= 1 && value == fix (value),
                "NBINS must be a positive integer");
      case "BinEdges"
        demand (numbers && isvector (value) && numel (value) >= 2 && issorted (value),
                "EDGES must be at least two numbers that never decrease");
      case "BinWidth"
        demand (numbers && isscalar (value) && isfinite (value) && value > 0, "BinWidth must be a positive number");
      case "BinLimits"
        demand (numbers && numel (value) == 2 && all (isfinite (value)) && value(1) <= value(2),
                "BinLimits must be two finite numbers, the lower first");
      case "BinMethod"
        value = one_of (value, {"auto", "scott", "fd", "integers", "sturges", "sqrt"});
      case "Normalization"
        value = one_of (value, {"count", "probability", "percentage", "countdensity", "pdf", "cumcount", "cdf"});
    endswitch
    if (numbers && (! strcmp (name, "BinEdges") || islogical (value)))
      value = double (value);
    endif
    options.(name) = value(:).';
  endfor

  rules = ! [isempty(options.NumBins), isempty(options.BinEdges), isempty(options.BinWidth), strcmp(options.BinMethod, "auto")];
  demand (nnz (rules) <= 1, "give only one of NumBins, BinEdges, BinWidth and BinMethod");
  demand (isempty (options.BinEdges) || isempty (options.BinLimits), "BinLimits cannot be given with EDGES");
endfunction

function word = one_of (given, words)
  demand (ischar (given) && any (strcmpi (given, words)), ["expected one of " strjoin(words(:).', ", ")]);
  word = words{strcmpi (given, words)};
endfunction

function demand (condition, message)
  if (! condition)
    error ("gpumex:invalidArgument", "histcounts: %s", message);
  endif
endfunction
