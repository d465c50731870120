## Y = pagefun (F, X1, X2, ...)
## [Y1, Y2, ...] = pagefun (F, X1, X2, ...)
##
## Call the function F on each page of the arrays, so that Y(:, :, k) is
## F (X1(:, :, k), X2(:, :, k), ...).  Dimensions past the second broadcast, and
## each result must have the same size on every page.  The arrays may be
## gpuArrays or host arrays.
##
## On gpuArrays, all pages are done at once for the element-wise functions,
## mtimes, transpose, ctranspose, fliplr, flipud, rot90, tril and triu, and for
## mldivide, mrdivide and inv of square pages.  Any other function is called once
## for each page.
##
## Example:
##   a = rand (4, 4, 1000, "gpuArray") + full (4 * eye (4));
##   x = pagefun (@mldivide, a, ones (4, 1));
##   size (x)
##
## See also: pagemtimes, pagetranspose, pagectranspose, arrayfun.

function varargout = pagefun (f, varargin)
  if (nargin < 2 || ! is_function_handle (f))
    error ("gpumex:invalidArgument", "pagefun: needs a function handle and at least one array");
  endif
  pages = gpumex.internal.pages.broadcast ("pagefun", varargin);
  at_once = for_whole_arrays (f, varargin);
  if (nargout <= 1 && ! isempty (at_once))
    varargout = {at_once(varargin{:})};
  else
    [varargout{1:max(nargout, 1)}] = gpumex.internal.pages.each (f, varargin, pages);
  endif
endfunction

## A function that does to whole arrays what F does to each page, or [].
function at_once = for_whole_arrays (f, args)
  persistent unary = ostrsplit (["abs acos acosh angle arg asin asinh atan atanh ceil complex conj cos cosh cot coth csc csch " ...
                                 "double erf erfc erfcinv erfcx erfinv exp expm1 fix fliplr flipud floor gamma gammaln imag " ...
                                 "int8 int16 int32 int64 isfinite isinf isnan log log10 log1p log2 logical not real round " ...
                                 "sec sech sign sin single sinh sqrt tan tanh uint8 uint16 uint32 uint64 uminus uplus"], " ");
  persistent binary = ostrsplit (["and atan2 eq ge gt hypot ldivide le lt max min minus mod ne or plus power rdivide rem " ...
                                  "times xor"], " ");
  name = func2str (f);
  one = numel (args) == 1;
  with_option = one || (numel (args) == 2 && isscalar (args{2}));
  at_once = [];
  if (one && any (strcmp (name, unary)) || numel (args) == 2 && any (strcmp (name, binary)) || with_option && strcmp (name, "rot90"))
    at_once = f;
  elseif (one && any (strcmp (name, {"transpose", "ctranspose"})))
    at_once = str2func ({"pagetranspose", ["page" name]}{1 + iscomplex(args{1})});
  elseif (numel (args) == 2 && strcmp (name, "mtimes") && ! isinteger (args{1}) && ! isinteger (args{2}))
    at_once = @pagemtimes;
  elseif (with_option && any (strcmp (name, {"tril", "triu"})))
    at_once = @(x, varargin) only_where (f (true (rows (x), columns (x)), cellfun (@gather, varargin, "UniformOutput", false){:}), x);
  endif
endfunction

function x = only_where (kept, x)
  shape = size (x);
  x = reshape (x, numel (kept), prod (shape(3:end)));
  x(! kept, :) = false;
  x = reshape (x, shape);
endfunction
