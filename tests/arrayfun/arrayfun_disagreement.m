## As disagreement (), for arrayfun of F.  Inputs of different sizes are expanded for the host.
function text = arrayfun_disagreement (f, args, varargin)
  text = disagreement (@(varargin) mapped (f, varargin{:}), args, varargin{:});
  if (! isempty (text))
    text = [func2str(f), regexprep(text, '^.*? of ', " of ", "once")];
  endif
endfunction

function varargout = mapped (f, varargin)
  if (! any (cellfun (@isgpuarray, varargin)))
    whole = 0;
    for x = varargin
      whole = whole + zeros (size (x{1}));
    endfor
    varargin = cellfun (@(x) x(reshape (1:numel (x), size (x)) + whole), varargin, "UniformOutput", false);
    varargin = cellfun (@(x) reshape (x, size (whole)), varargin, "UniformOutput", false);
  endif
  [varargout{1:nargout}] = arrayfun (f, varargin{:});
endfunction
