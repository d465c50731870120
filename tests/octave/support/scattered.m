## A sparse matrix whose column j has about LENGTHS(j) nonzeros in random rows.  KIND is "real", "complex", "logical", or
## "signs" for values of 1 and -1, whose sums cancel.
function A = scattered (height, lengths, kind = "real")
  j = repelems (1:numel (lengths), [1:numel(lengths); lengths(:)'])';
  i = randi (height, size (j));
  switch (kind)
    case "real"
      v = rand (size (j)) - 0.5;
    case "complex"
      v = complex (rand (size (j)) - 0.5, rand (size (j)) - 0.5);
    case "logical"
      v = true (size (j));
    case "signs"
      v = 2 * (rand (size (j)) < 0.5) - 1;
  endswitch
  A = sparse (i, j, v, height, numel (lengths), "unique");
endfunction
