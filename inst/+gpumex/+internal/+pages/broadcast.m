## The extents from the third on that a cell array of ARRAYS broadcast to.  CALLER starts the error if they do not.
function pages = broadcast (caller, arrays)
  pages = ones (1, max (3, max (cellfun ("ndims", arrays))) - 2);
  for i = 1:numel (arrays)
    own = size (arrays{i}, 2 + (1:numel (pages)));
    if (any (own != pages & own != 1 & pages != 1))
      error ("Octave:nonconformant-args", "%s: the numbers of pages must be equal or 1 in each dimension", caller);
    endif
    pages(own != 1) = own(own != 1);
  endfor
endfunction
