## Its nested function changes a variable that all elements share.
function totals = running_total (x)
  total = 0;

  function y = add (value)
    total += value;
    y = total;
  endfunction

  totals = arrayfun (@add, x);
endfunction
