## gpurng (SEED)
## gpurng (SEED, GENERATOR)
## gpurng ("default"), gpurng ("shuffle")
## STATE = gpurng (...)
## gpurng (STATE)
##
## Seed, save or restore the stream of rand, randn, randi and randperm for
## gpuArrays.  SEED is a whole number from 0 to flintmax; "default" is 0 and
## "shuffle" takes one from the clock.  STATE is the state before the call.
##
## The generator is always Philox4x32-10.  MATLAB's other names for GENERATOR
## are accepted, and the numbers differ from MATLAB's.
##
## Example:
##   gpurng (7);  x = rand (3, "gpuArray");
##   gpurng (7);  isequal (x, rand (3, "gpuArray"))
##
## See also: gpuArray, rng.

function before = gpurng (seed, generator)
  [current_seed, draws] = __gpumex__ ("random_state");
  if (nargout > 0 || nargin == 0)
    before = struct ("Type", "philox", "Seed", current_seed, "State", draws);
  endif
  if (nargin == 0)
    return;
  endif
  if (nargin == 2 && ! (ischar (generator) && any (strcmpi (generator, {"philox", "Philox4x32-10", "threefry", ...
                                                   "Threefry4x64-20", "combRecursive", "mrg32k3a"}))))
    error ("gpumex:invalidArgument", 'gpurng: GENERATOR must be "philox", "threefry" or "combRecursive"');
  endif
  if (isstruct (seed) && isscalar (seed) && all (isfield (seed, {"Seed", "State"})))
    state = {seed.Seed, seed.State};
  elseif (strcmpi (seed, "default"))
    state = {0, 0};
  elseif (strcmpi (seed, "shuffle"))
    state = {hex2dec(hash ("md5", sprintf ("%d %.6f", getpid (), time ()))(1:13)), 0};
  else
    state = {gather(seed), 0};
  endif
  if (! all (cellfun (@(x) isnumeric (x) && isreal (x) && isscalar (x) && x >= 0 && x <= flintmax () && x == fix (x), state)))
    error ("gpumex:invalidArgument", 'gpurng: SEED must be a whole number from 0 to flintmax, "default", "shuffle" or a saved state');
  endif
  __gpumex__ ("set_random_state", state{:});
endfunction
