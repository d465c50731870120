function y = squared (x)
  y = x * x;
endfunction
