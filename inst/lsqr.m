## X = lsqr (A, B)
## X = lsqr (A, B, TOL, MAXIT, M1, M2, X0, ...)
## [X, FLAG, RELRES, ITER, RESVEC, LSVEC] = lsqr (...)
##
## Find the X that minimises norm (B - A * X), by the LSQR iteration of Paige and
## Saunders.  It runs on the device.  The outputs are gpuArrays if any input is.
##
## A is a full or sparse matrix of any shape, or a function such that
## A (X, "notransp", ...) is A * X and A (X, "transp", ...) is A' * X.
## B is a column.  For the other inputs [] means the default:
##   TOL     the tolerance; 1e-6
##   MAXIT   the most iterations; the least of 20 and the sizes of A
##   M1, M2  square matrices whose product M preconditions on the right, or
##           functions that give M1 \ X for "notransp" and M1' \ X for "transp"
##   X0      the first guess; zeros
##
## FLAG is 0 if RELRES, which is norm (B - A * X) / norm (B), or the scaled error
## in the normal equations has reached TOL.  Otherwise it is 1 if MAXIT was reached,
## 2 if M is singular, 3 if X stopped changing, or 4 if a scalar overflowed.
## ITER counts the iterations.  RESVEC estimates the residual's norm before the first
## and after each; LSVEC estimates that scaled error after each.
##
## Example:
##   A = gpuArray (sprand (400, 100, 0.1));
##   [x, flag] = lsqr (A, ones (400, 1), 1e-10, 100);
##
## See also: pcg, bicgstab, gmres, gpuArray.

## Calls with a gpuArray go to the method instead.
function varargout = lsqr (A, b, varargin)
  if (nargin < 2)
    print_usage ();
  endif
  args = [{A, gpuArray(b)}, varargin];
  for i = intersect ([1, 5, 6], 1:nargin)
    f = args{i};
    if (! isnumeric (f) && ! isempty (f))
      args{i} = @(x, varargin) feval (f, gather (x), varargin{:});
    endif
  endfor
  [varargout{1:max (nargout, 1)}] = lsqr (args{:});
  [varargout{:}] = gather (varargout{:});
endfunction
