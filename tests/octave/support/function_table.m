## The manual's table of the functions that run on the device.
function text = function_table ()
  [names, families] = __gpumex__ ("functions");
  text = sprintf ("These %d functions run on the device. `tools/list-functions` writes the table.\n\n| Family | Functions |\n|---|---|\n", numel (names));
  for family = unique (families)'
    text = [text, "| ", family{1}, " |", sprintf(" `%s`", names{strcmp(families, family{1})}), " |\n"];
  endfor
endfunction
