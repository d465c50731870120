## A random sparse matrix of KIND "real", "complex" or "logical". It has empty rows and columns, and if it is large enough
## a dense row and a dense column besides. Its values are small multiples of a half, so sums are exact and often cancel.
function x = sparse_sample (kind, shape, density = 0.3)
  values = @() floor (rand (shape) * 13 - 6) / 2;
  pattern = rand (shape) < density;
  if (min (shape) > 4)
    pattern(randi (shape(1)), :) = true;
    pattern(:, randi (shape(2))) = true;
    if (rand () < 0.5)
      pattern(randi (shape(1), 1, 2), :) = false;
      pattern(:, randi (shape(2), 1, 2)) = false;
    endif
  endif
  switch (kind)
    case "real"
      x = sparse (pattern .* values ());
    case "complex"
      x = sparse (pattern .* complex (values (), values ()));
    case "logical"
      x = sparse (pattern);
  endswitch
endfunction
