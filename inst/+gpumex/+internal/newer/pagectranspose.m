## Y = pagectranspose (X)
##
## Transpose and conjugate each page of X, so that Y(:, :, k) is X(:, :, k)'.
## X may be a gpuArray or a host array.
##
## Example:
##   y = pagectranspose (1i * rand (2, 3, 100, "gpuArray"));
##   size (y)
##
## See also: pagetranspose, pagemtimes, pagefun.

function y = pagectranspose (x)
  if (nargin != 1)
    error ("gpumex:invalidArgument", "pagectranspose: needs one array");
  endif
  y = conj (pagetranspose (x));
endfunction
