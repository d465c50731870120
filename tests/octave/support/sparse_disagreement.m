## How F on gpuArrays differs from F on the host in sparsity, structure, value, class, size or error; empty if it does not.
##
## OPTIONS may hold:
##   tolerance  the error allowed in each element, relative to the larger of 1 and its size (default 0)
##   on_device  which ARGS are uploaded (default all)
##   outputs    how many outputs are compared (default 1)
function text = sparse_disagreement (f, args, varargin)
  options = struct ("tolerance", 0, "on_device", 1:numel (args), "outputs", 1);
  for i = 1:2:numel (varargin)
    options.(varargin{i}) = varargin{i + 1};
  endfor
  uploaded = args;
  uploaded(options.on_device) = cellfun (@gpuArray, args(options.on_device), "UniformOutput", false);
  [expected, host_error] = outcome (f, args, options.outputs);
  [actual, device_error] = outcome (f, uploaded, options.outputs);
  text = "";
  if (! strcmp (host_error, device_error))
    text = sprintf ("error '%s' instead of '%s'", device_error, host_error);
  elseif (isempty (host_error))
    for i = 1:options.outputs
      text = [text, difference(actual{i}, expected{i}, options.tolerance)];
    endfor
  endif
  if (! isempty (text))
    text = sprintf ("%s of %s: %s\n", func2str (f), strjoin (cellfun (@described, args, "UniformOutput", false), ", "), text);
  endif
endfunction

function text = described (x)
  text = sprintf ("%s%s%s %s", merge (issparse (x), "sparse ", ""), merge (iscomplex (x), "complex ", ""), class (x), mat2str (size (x)));
endfunction

function [outputs, message] = outcome (f, args, count)
  outputs = cell (1, count);
  message = "";
  try
    [outputs{:}] = f (args{:});
  catch failure
    ## Octave names a size error after whichever internal loop met it.
    message = regexprep (failure.message, '^.*(nonconformant)', "$1");
  end_try_catch
endfunction

function text = difference (on_device, expected, tolerance)
  text = "";
  if (! isgpuarray (on_device))
    text = "the result is not a gpuArray";
    return;
  endif
  actual = gather (on_device);
  if (issparse (actual) != issparse (expected) || ! strcmp (class (actual), class (expected)) || ! size_equal (actual, expected))
    text = sprintf ("%s instead of %s", described (actual), described (expected));
    return;
  endif
  if (issparse (actual))
    [places, actual] = entries (actual);
    if (any (diff (places) <= 0) || any (actual == 0))
      text = "the entries are out of order, or one is zero";
      return;
    endif
    [expected_places, expected] = entries (expected);
    ## The host sometimes stores zeros, and within a tolerance an entry may cancel on one side only.
    if (! isequal (places, expected_places))
      everywhere = union (places, expected_places);
      actual = full (sparse (lookup (everywhere, places), 1, actual, numel (everywhere), 1));
      expected = full (sparse (lookup (everywhere, expected_places), 1, expected, numel (everywhere), 1));
    endif
  endif
  right = actual == expected | (isnan (actual) & isnan (expected));
  right |= isfinite (expected) & abs (actual - expected) <= tolerance * max (abs (expected), 1);
  ## C leaves open which part of a complex overflow is Inf and which NaN.
  right |= (iscomplex (actual) || iscomplex (expected)) & ! isfinite (actual) & ! isfinite (expected);
  wrong = find (! right, 1);
  if (! isempty (wrong))
    text = sprintf ("%d wrong, such as %s instead of %s", nnz (! right), num2str (actual(wrong), 17), num2str (expected(wrong), 17));
  endif
endfunction

function [places, values] = entries (x)
  [i, j, values] = find (x);
  places = int64 (i(:)) + int64 (j(:) - 1) * rows (x);
  values = values(:);
endfunction
