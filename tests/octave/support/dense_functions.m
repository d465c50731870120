## The device functions that take full arrays, without those that make one from sizes and those behind syntax.
function names = dense_functions ()
  [names, families] = __gpumex__ ("functions");
  names = setdiff (names(! ismember (families, {"New arrays", "Random numbers", "Sparse matrices"})), {"subsref", "subsasgn"});
endfunction
