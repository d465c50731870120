## The text of a function [a, b] = NAME (x, y) with random branches and loops, from the host's generator.
## With MIXED, variables take different classes on different paths.
function text = random_function (name, mixed)
  text = sprintf ("function [a, b] = %s (x, y)\na = x; b = 1; c = y;\n%s%s%sendfunction", name, ...
                  statement (0, false, mixed), statement (0, false, mixed), statement (0, false, mixed));
endfunction

function choice = one_of (varargin)
  choice = varargin{randi (nargin)};
endfunction

function text = expression (mixed)
  operand = @() one_of ("a", "b", "c", "x", "y", "2", "3");
  forms = {"%s + %s", "%s - %s", "mod (%s * %s, 17)", "max (%s, %s) / 2", "%s + (%s > 3)"};
  if (mixed)
    forms = [forms, {"int16 (%s) - %s", "single (%s) / 3 + %s", "double (%s) + double (%s)"}];
  endif
  text = one_of (operand (), sprintf (one_of (forms{:}), operand (), operand ()), sprintf (one_of (forms{:}), "x", operand ()));
endfunction

function text = condition (mixed)
  simple = @() sprintf ("%s %s %s", expression (mixed), one_of ("<", ">=", "!="), one_of ("a", "b", "y", "4"));
  text = one_of (simple (), [simple(), one_of(" && ", " || "), simple()]);
endfunction

function text = statement (depth, in_loop, mixed)
  block = @(in_loop) [statement(depth + 1, in_loop, mixed), statement(depth + 1, in_loop, mixed)];
  counter = sprintf ("k%d", depth);
  switch (merge (depth < 3, randi (9 - 3 * (depth == 0)), randi ([6, 9])))
    case 1
      text = sprintf ("if (%s)\n%selseif (%s)\n%send\n", condition (mixed), block (in_loop), condition (mixed), block (in_loop));
    case 2
      text = sprintf ("for %s = 1:mod (%s, 4)\n%sc += %s;\nend\n", counter, one_of ("x", "y", "3"), block (true), counter);
    case 3
      text = sprintf ("%s = 0;\nwhile (++%s < 4 && (%s))\n%send\n", counter, counter, condition (mixed), block (true));
    case 4
      text = sprintf ("%s = x;\ndo\n%s -= 4;\n%suntil (%s < 0)\n", counter, counter, block (true), counter);
    case 5
      text = sprintf ("switch (mod (%s, 3))\ncase 0\n%sotherwise\n%send\n", one_of ("x", "y"), block (in_loop), block (in_loop));
    case 6
      text = sprintf ("if (%s), %s; end\n", condition (mixed), merge (in_loop, one_of ("break", "continue", "return"), "return"));
    case 7
      text = "[a, b, c] = deal (b, c, a);\n";
    otherwise
      text = sprintf ("%s = %s;\n", one_of ("a", "b", "c"), expression (mixed));
  endswitch
endfunction
