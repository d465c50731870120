## Its nested function changes the parent's variables, which belong to one element.
function total = digit_sum (n)
  total = 0;

  function take_digit ()
    total += mod (n, 10);
    n = floor (n / 10);
  endfunction

  while (n > 0)
    take_digit ();
  endwhile
endfunction
