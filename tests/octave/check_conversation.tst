## A checked MEX file behaves as the same source does in process.

%!shared folder, cleanup, both
%! addpath ([gpumex_root() "/tests/check"]);
%! [folder, cleanup] = checked_folder ({"conversation.cpp", "-output", "checked"});
%! mexcuda (gallery_file ("conversation.cpp"), "-g", "-output", "ordinary", "-outdir", folder);
%! both = {"checked", "ordinary"};

%!function values = every_kind ()
%!  values = {[], zeros(0, 3), pi, 1:5, eye(3), eye(3)(:, [2, 1, 3]), rand(2, 3, 4), single([1i, 2]), 2i, ...
%!            complex(1, 0), ...
%!            int8(-3), intmax("uint64"), true, [true, false], "", "text", ["ab"; "cd"], speye(3), 1i * speye(2, 3), ...
%!            speye(2) > 0, sparse(3, 0), sparse(2, 2), {}, {1, {"a", {}}}, struct(), ...
%!            struct("b", {1, "x"}, "a", []), ...
%!            struct("a", {}), rand(300)};
%!endfunction

%!test
%! for value = every_kind ()
%!   [actual, expected] = deal (checked ("duplicate", value{1}), ordinary ("duplicate", value{1}));
%!   assert (actual, expected);
%!   assert ({class(actual), issparse(actual), iscomplex(actual)},
%!           {class(expected), issparse(expected), iscomplex(expected)});
%!   assert (evalc ("checked ('describe', value{1})")(8:end), evalc ("ordinary ('describe', value{1})")(9:end));
%! endfor
%!test
%! for value = {gpuArray(speye (2, 3)), single(gpuArray (1i * speye (2))), gpuArray(sparse (0, 2) > 0)}
%!   for f = both
%!     returned = feval (f{1}, "duplicate", value{1});
%!     assert ({underlyingType(returned), gather(returned)}, {underlyingType(value{1}), gather(value{1})});
%!   endfor
%! endfor
%!assert (fieldnames (checked ("duplicate", struct ("b", 1, "a", 2))), {"b"; "a"})

%!test
%! for value = {[1, 2; 3, 4], single(1i), int16([]), true(2, 1, 3), complex([1, 2], 0)}
%!   [alone, nested] = checked ("duplicate", gpuArray (value{1}), {struct("x", gpuArray (value{1}))});
%!   results = {alone, nested{1}.x, checked("on_gpu", value{1})};
%!   assert (cellfun (@isgpuarray, results));
%!   assert (cellfun (@iscomplex, results) == iscomplex (value{1}));
%!   assert (cellfun (@(result) isequal (gather (result), value{1}), results));
%! endfor

%!test
%! assert (evalc ("checked ('describe', @sin)"), "checked function_handle 1x1 001");
%! checked ("remember", {@(x) 2 * x});
%! assert (checked ("remember"){1} (4), 8);
%! assert (checked ("property", containers.Map ("a", 1), "KeyType"), "char");
%!test
%! checked ("duplicate", onCleanup (@() disp ("released")));
%! assert (evalc ("clear ans; checked ('process');"), "released\n");

%!test
%! for name = both
%!   failure = failure_of (@() feval (name{1}, "fail"));
%!   assert ({failure.identifier, failure.message}, {"own:id", [name{1} ": 100% of it, 2.5"]});
%!   assert (failure_of (@() feval (name{1}, "fail_plainly")).message, [name{1} ": plain %d"]);
%!   evalc ("feval (name{1}, 'warn')");
%!   [message, identifier] = lastwarn ();
%!   assert ({message, identifier}, {[name{1} ": 7% and 2.5"], "own:warning"});
%!   assert_matches (evalc ("feval (name{1}, 'warn_plainly')"), "^warning: plain %d\n");
%! endfor
%!test assert_matches (assert_child (folder, "checked print; disp four"), "one 1\ntwo\nthree\nfour\n");

%!test
%! offset = 10;
%! [low, at] = checked ("call", @(x) min (x + offset), [3, 1, 2]);
%! assert ([low, at], [11, 2]);
%! assert (gather (checked ("call", "sum", gpuArray ([1, 2]))), 3);
%! assert (checked ("call", @(x) checked ("call", "plus", x, 1), 1), 2);
%! assert (failure_of (@() checked ("call", "error", "inner:id", "inner")).identifier, "inner:id");
%! assert (checked ("trap", "inner").message, ordinary ("trap", "inner").message);

%!function check_workspaces (f)
%!  local = 1;
%!  assert (f ("get", "caller", "local"), 1);
%!  assert (f ("get", "caller", "absent"), "none");
%!  f ("put", "caller", "local", 2);
%!  assert ([f("evaluate", "local += 1;"), f("evaluate", "error ('no')"), local], [0, 1, 3]);
%!  for space = {"base", "global"}
%!    f ("put", space{1}, "check_variable", space);
%!    assert (f ("get", space{1}, "check_variable"), space);
%!  endfor
%!endfunction
%!test check_workspaces (@checked);
%!test check_workspaces (@ordinary);

%!test
%! assert ([checked("count"), checked("count")], [1, 2]);
%! checked ("hook");
%! checked ("lock");
%! clear checked;
%! assert (checked ("count"), 3);
%! checked ("unlock");
%! assert (evalc ("clear checked"), "goodbye\n");
%! assert (checked ("count"), 1);
%!test
%! for ending = {"1", "clear all", "checked lock"}
%!   assert_matches (assert_child (folder, ["checked hook; " ending{1} ";"]), "goodbye");
%! endfor

%!test
%! before = cd (folder);
%! back = onCleanup (@() cd (before));
%! assert (checked ("folder"), ordinary ("folder"));

%!test
%! deep = 1;
%! for level = 1:300
%!   deep = {deep};
%! endfor
%! assert_matches (failure_of (@() checked ("duplicate", deep)).message, "nested more than 256 deep");

## Each message is malformed a little further on than the one before.
%!test
%! bytes = @(type, varargin) typecast (cast ([varargin{:}], type), "uint8");
%! header = @(kind) [uint8("chck"), kind, bytes("int32", 0, 0), bytes("int64", 0)];
%! one = [header(0), bytes("int64", 1)];
%! cell_of_one = [5, bytes("int64", 2, 1, 1)];
%! messages = {uint8("stray output"), "no message"
%!             [header(0)(1:end-8), bytes("int64", -1)], "length of text"
%!             [header(99), bytes("int64", 0)], "unknown request"
%!             [header(0), bytes("int64", 2^60)], "impossible size"
%!             [one, 1, bytes("int64", 2^40)], "number of dimensions"
%!             [one, 1, bytes("int64", 2, 2^40, 2^40)], "impossible size"
%!             [one, 1, bytes("int64", 2, 2^25, 2^25), 0], "impossible size"
%!             [one, 1, bytes("int64", 2, 1, 1), 77], "unknown class"
%!             [one, 3, bytes("int64", 2, 1, 1), 0, bytes("int64", 1, 0, 1, 5, 0)], "bad sparse matrix"
%!             [one, 7, bytes("int64", 2, 1, 1, 12345, 0)], "unknown object"
%!             [one, repmat(cell_of_one, 1, 300)], "nested too deeply"};
%! for row = messages'
%!   assert_fault (@() checked ("scribble", row{1}), "crash", ["checked: the checker's worker sent .*" row{2}]);
%! endfor
