## Calls F on each page of a cell array of ARRAYS, which broadcast to the extents PAGES, and stacks the results.
function varargout = each (f, arrays, pages)
  count = prod (pages);
  sources = cell (size (arrays));
  for i = 1:numel (arrays)
    own = size (arrays{i}, 2 + (1:numel (pages)));
    sources{i} = reshape (1:prod (own), [own, 1]) + zeros ([pages, 1]);
  endfor
  results = cell (max (nargout, 1), max (count, 1));
  one_page = arrays;
  stacked = find (cellfun ("ndims", arrays) > 2);
  for k = 1:columns (results)
    for i = stacked
      if (count > 0)
        one_page{i} = arrays{i}(:, :, sources{i}(k));
      else
        ## With no pages, a regular matrix stands in to show the size and class of the results.
        one_page{i} = resize (arrays{i}, rows (arrays{i}), columns (arrays{i}), 1) + full (eye (size (arrays{i}, 1:2)));
      endif
    endfor
    [results{:, k}] = f (one_page{:});
  endfor
  for i = 1:rows (results)
    if (! size_equal (results{i, :}) || ndims (results{i, 1}) > 2)
      error ("gpumex:invalidArgument", "pagefun: each result must be a matrix, of the same size on every page");
    endif
    varargout{i} = reshape (cat (3, results{i, :})(:, :, 1:count), [size(results{i, 1}), pages]);
  endfor
endfunction
