## parallel.gpu.rng (...)
##
## MATLAB's older name for gpurng.
##
## Example:
##   parallel.gpu.rng (7);
##
## See also: gpurng.

function varargout = rng (varargin)
  [varargout{1:nargout}] = gpurng (varargin{:});
endfunction
