## As disagreement (), allowing ULPS of the largest finite element of the host's first output, or of 1 if that is more.
function text = far_from_host (f, args, ulps = 200, varargin)
  text = disagreement (f, args, "ulps", ulps, "scale", @(varargin) largest (f (varargin{:})), varargin{:});
endfunction

function size = largest (x)
  size = max ([1; abs(double (x(isfinite (x))(:)))]);
endfunction
