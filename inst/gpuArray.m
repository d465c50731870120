## G = gpuArray (X)
##
## Copy the numeric or logical array X, full or sparse, to the GPU, or to the CPU
## back end where there is none.  Operators and functions of G run there and give
## gpuArrays; gather brings a result back.
##
## gpuArray.zeros (...) makes an array on the device, as do zeros (...,
## "gpuArray") and zeros (..., "like", G).  The same goes for ones, eye, rand,
## randn, Inf, NaN, true and false.
##
## Example:
##   x = gpuArray (1:4);
##   total = gather (sum (x .^ 2))
##
## See also: gather, isgpuarray, underlyingType, gpuDevice.

function g = gpuArray (x)
  if (nargin == 0)
    g = __gpumex__ ("constructors");
  else
    g = __gpumex__ ("upload", x);
  endif
endfunction
