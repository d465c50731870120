## The iterations before a point leaves the Mandelbrot set's circle, and where it then is.
function [count, z] = escape_time (x, y, limit = 50)
  c = complex (x, y);
  z = c;
  count = 1;
  while (count <= limit && is_inside (z))
    count++;
    z = squared (z) + c;
  endwhile
endfunction

function inside = is_inside (z)
  inside = real (z) ^ 2 + imag (z) ^ 2 <= 4;
endfunction
