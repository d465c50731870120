## A sparse matrix that fills nine tenths of these diagonals, with values as for scattered ().
function A = on_diagonals (height, width, diagonals, kind = "real")
  [j, d] = ndgrid (1:width, diagonals);
  kept = j + d >= 1 & j + d <= height & rand (size (j)) < 0.9;
  values = nonzeros (scattered (1, ones (1, nnz (kept)), kind));
  A = sparse (j(kept) + d(kept), j(kept), values, height, width);
endfunction
