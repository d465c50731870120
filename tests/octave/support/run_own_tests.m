## Runs Octave's own tests in FILE, with each call of a function in NAMES sent through gpuArray.
##
## COUNT is how many blocks pass on the host and reach the device.  FAILURES has the text and the message of each of
## those that fails there.  Sparse arguments are uploaded only if WITH_SPARSE is true; otherwise their calls stay on the host.
function [count, failures] = run_own_tests (file, names, with_sparse = false)
  global own_tests;
  body = strjoin (regexp (fileread (file), '(?<=^%!).*$', "match", "lineanchors", "dotexceptnewline"), "\n");
  originals = regexp (body, '\n(?=\S)', "split");
  blocks = originals;
  call = ['(?<![\w.@])(' strjoin(names, "|") ')( ?)\((?!\s*\))'];
  for i = find (! cellfun ("isempty", regexp (blocks, '^(assert|error|warning|fail|test)', "once")))
    blocks{i} = regexprep (blocks{i}, call, sprintf ("via_device$2(%d, @$1, ", i));
  endfor
  ## The others may set shared variables.
  unused = strcmp (blocks, originals) & ! cellfun ("isempty", regexp (blocks, '^(assert|error|warning|fail|demo)', "once"));
  rewritten = tempname ();
  unwind_protect
    id = fopen (rewritten, "w");
    fputs (id, ["%!" strrep(strjoin (blocks(! unused), "\n"), "\n", "\n%!") "\n"]);
    fclose (id);
    own_tests = struct ("on_device", true, "sparse", with_sparse, "reached", false (size (blocks)));
    [failed, messages] = failed_blocks (rewritten);
    own_tests.on_device = false;
    if (! isempty (failed))
      own_tests.reached(failed_blocks (rewritten)) = false;
    endif
  unwind_protect_cleanup
    unlink (rewritten);
  end_unwind_protect
  count = nnz (own_tests.reached);
  counts = own_tests.reached(failed);
  failures = struct ("block", originals(failed(counts))(:), "message", messages(counts)(:));
endfunction

function [numbers, messages] = failed_blocks (file)
  log = evalc ("[~, ~] = test (file, 'quiet', stdout);");
  reports = regexp (log, '\*{5} ', "split");
  found = regexp (reports, 'via_device ?\((\d+),.*?\n!{5} (.*?)(?:\nshared variables|$)', "tokens", "once");
  found = [cell(2, 0), cellfun(@(pair) pair(:), found(! cellfun ("isempty", found)), "UniformOutput", false){:}];
  [numbers, messages] = deal (str2double (found(1, :)), found(2, :));
endfunction
