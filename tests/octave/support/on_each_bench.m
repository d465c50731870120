## The disagreements that CHECK (KIND) finds for each floating-point kind, first with small matrices worked on host
## copies and then with all on the device.
function found = on_each_bench (check, kinds = {"double", "single", "complex double", "complex single"})
  found = "";
  for order = {"", "0"}
    for kind = my_share (kinds)
      rand ("state", 1);
      found = [found, with_setting("GPUMEX_HOST_ORDER", order{1}, @() check (kind{1}))];
    endfor
  endfor
endfunction
