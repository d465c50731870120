## Stands in for a call of F in block BLOCK of one of Octave's own tests: uploads the arrays, calls, and gathers.
function varargout = via_device (block, f, varargin)
  global own_tests;
  is_array = cellfun (@(x) (isnumeric (x) || islogical (x)) && (own_tests.sparse || ! issparse (x)), varargin);
  is_text = cellfun ("isclass", varargin, "char");
  is_handle = cellfun ("isclass", varargin, "function_handle");
  ## Text is an option, except as the first argument or for a function that has no options.
  takes_only_data = any (strcmp (func2str (f), {"cat", "horzcat", "vertcat", "isequal", "isequaln", "merge", "ifelse"}));
  first = 1 + any (strcmp (func2str (f), {"arrayfun", "bsxfun"}));
  has_text_data = any (is_text) && (takes_only_data || is_text(min (first, end)));
  if (own_tests.on_device && any (is_array) && all (is_array | is_text | is_handle) && ! has_text_data)
    own_tests.reached(block) = true;
    varargin(is_array) = cellfun (@gpuArray, varargin(is_array), "UniformOutput", false);
  endif
  [varargout{1:nargout}] = f (varargin{:});
  ## gather makes an array real if it can be, which is not what these two are tested for.
  if (any (strcmp (func2str (f), {"complex", "cast"})) && isgpuarray (varargout{1}) && iscomplex (varargout{1}))
    varargout{1} = complex (gather (varargout{1}));
  else
    varargout = cellfun (@on_host, varargout, "UniformOutput", false);
  endif
endfunction

function x = on_host (x)
  if (isgpuarray (x))
    x = gather (x);
  elseif (iscell (x))
    x = cellfun (@on_host, x, "UniformOutput", false);
  endif
endfunction
