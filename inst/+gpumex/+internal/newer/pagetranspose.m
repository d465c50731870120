## Y = pagetranspose (X)
##
## Transpose each page of X, so that Y(:, :, k) is X(:, :, k).'.  X may be a
## gpuArray or a host array.
##
## Example:
##   y = pagetranspose (rand (2, 3, 100, "gpuArray"));
##   size (y)
##
## See also: pagectranspose, pagemtimes, pagefun.

function y = pagetranspose (x)
  if (nargin != 1)
    error ("gpumex:invalidArgument", "pagetranspose: needs one array");
  endif
  y = permute (x, [2, 1, 3:ndims(x)]);
endfunction
