## Conway's game, with a nested function that reads its parent's grid.  UPLOAD makes the arrays.
function grid = game_of_life (grid, generations, upload)
  n = rows (grid);
  grid = upload (grid);
  [row_numbers, column_numbers] = deal (upload (repmat ((1:n)', 1, n)), upload (repmat (1:n, n, 1)));

  function inside = clamped (k)
    inside = max (1, min (n, k));
  endfunction

  function alive = next_state (row, column)
    neighbours = -grid(row, column);
    for down = -1:1
      for across = -1:1
        neighbours += grid(clamped (row + down), clamped (column + across));
      endfor
    endfor
    alive = (grid(row, column) & neighbours == 2) | neighbours == 3;
  endfunction

  for generation = 1:generations
    grid = arrayfun (@next_state, row_numbers, column_numbers);
  endfor
endfunction
