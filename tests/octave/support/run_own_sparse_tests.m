## Runs one of Octave's own test files with every sparse matrix that it makes moved to the device, so that operators and
## indexing are tested too.  COUNT and PASSED are numbers of blocks, ON_HOST names the functions that fell back, and LOG
## tells of the failures.  Where a block wants equal floats, ULPS of the largest of them are allowed.
function [passed, count, on_host, log] = run_own_sparse_tests (file, ulps = 0)
  text = regexprep (fileread (file), '^%!assert( <[^>]*>)?', "%!test$1 assert", "lineanchors");
  text = regexprep (text, '(?<![\w.@"])assert ?\(', "assert_gathered (");
  text = regexprep (text, '(?<![\w.@"])(sparse|speye|spdiags|sprandn?|spalloc)( ?)\((?!\s*\))', "made_on_device$2(@$1, ");
  helpers = ["%!function [x, varargout] = made_on_device (f, varargin)\n", ...
             "%!  [x, varargout{1:nargout - 1}] = f (varargin{:});\n", ...
             "%!  if (issparse (x)) x = gpuArray (x); endif\n%!endfunction\n", ...
             "%!function assert_gathered (varargin)\n", ...
             "%!  [varargin{:}] = gather (varargin{:});\n", ...
             "%!  if (nargin == 2 && isfloat (varargin{2}) && " num2str(ulps) ")\n", ...
             "%!    finite = nonzeros (varargin{2})(isfinite (nonzeros (varargin{2})));\n", ...
             "%!    varargin{3} = " num2str(ulps) " * eps (max ([abs(finite(:)); 0]));\n%!  endif\n", ...
             "%!  assert (varargin{:});\n%!endfunction\n"];
  rewritten = tempname ();
  remove = onCleanup (@() unlink (rewritten));
  id = fopen (rewritten, "w");
  fputs (id, [helpers, text]);
  fclose (id);
  before = getenv ("GPUMEX_FALLBACK");
  restore = onCleanup (@() setenv ("GPUMEX_FALLBACK", before));
  setenv ("GPUMEX_FALLBACK", "warn");
  log = evalc ("[passed, count] = test (rewritten, 'quiet', stdout);");
  on_host = unique (regexp (log, '\w+(?=: running on the host)', "match"));
  log = strjoin (regexp (log, '\*{5} .*?\n!{5} [^\n]*\n[^\n]*', "match"), "\n");
endfunction
