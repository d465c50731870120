## Z = pagemtimes (X, Y)
## Z = pagemtimes (X, HOW_X, Y, HOW_Y)
##
## Multiply each page of X by the same page of Y, so that Z(:, :, k) is
## X(:, :, k) * Y(:, :, k).  Dimensions past the second broadcast.  HOW_X and
## HOW_Y are "none", "transpose" or "ctranspose", and apply to each page first.
## The arrays may be gpuArrays or host arrays, and must not be integers.
##
## Example:
##   x = rand (3, 3, 1000, "gpuArray");
##   z = pagemtimes (x, "transpose", x, "none");
##   size (z)
##
## See also: pagefun, pagetranspose, pagectranspose.

function z = pagemtimes (varargin)
  if (nargin == 2)
    [x, y] = varargin{:};
  elseif (nargin == 4)
    [x, y] = deal (flipped (varargin{1:2}), flipped (varargin{3:4}));
  else
    error ("gpumex:invalidArgument", "pagemtimes: takes two arrays, or two arrays each followed by a transposition");
  endif
  if (! all (cellfun (@(a) (isfloat (a) || islogical (a)) && ! issparse (a), {x, y})))
    error ("gpumex:invalidArgument", "pagemtimes: the arrays must be full, and double, single or logical");
  endif
  pages = gpumex.internal.pages.broadcast ("pagemtimes", {x, y});
  if (rows (x) * columns (x) == 1 || rows (y) * columns (y) == 1)
    z = x .* y;
  elseif (columns (x) != rows (y))
    error ("Octave:nonconformant-args", "pagemtimes: nonconformant arguments (op1 is %dx%d, op2 is %dx%d)", ...
           rows (x), columns (x), rows (y), columns (y));
  elseif (isempty (x) || isempty (y))
    z = zeros ([rows(x), columns(y), pages], class (x([]) .* y([])));
  elseif (rows (x) * numel (y(:, :, 1)) <= 1024)
    ## A step of the interpreter costs more than a small page, so this takes one for each term of the sum instead.
    z = 0;
    for k = 1:columns (x)
      z = z + reshape (x(:, k, :), [rows(x), 1, size(x)(3:end)]) .* reshape (y(k, :, :), [1, size(y)(2:end)]);
    endfor
  else
    z = gpumex.internal.pages.each (@mtimes, {x, y}, pages);
  endif
endfunction

function x = flipped (x, how)
  if (! ischar (how) || ! any (strcmpi (how, {"none", "transpose", "ctranspose"})))
    error ("gpumex:invalidArgument", 'pagemtimes: a transposition must be "none", "transpose" or "ctranspose"');
  elseif (! strcmpi (how, "none"))
    x = feval (["page" lower(how)], x);
  endif
endfunction
