function area = disc_area (radius)
  area = pi * radius ^ 2;
endfunction
