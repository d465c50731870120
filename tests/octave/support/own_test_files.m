## The installed files that hold Octave's own tests of these functions.
function files = own_test_files (names)
  files = arrayfun (@(found) found.file, __which__ (names{:}), "UniformOutput", false);
  built_in = strncmp (files, "libinterp", 9);
  files(built_in) = strcat (__octave_config_info__ ("octtestsdir"), "/", files(built_in), "-tst");
  files = unique (files(cellfun (@isfile, files) & ! strncmp (files, fileparts (which ("gpuArray")), numel (fileparts (which ("gpuArray"))))));
endfunction
