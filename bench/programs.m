## Times three whole programs, written as for the host, and checks each against the host at a small size.
## bench/run.py runs them beside the same programs in programs_peers.py.
1;

## The heat equation by the 7-point stencil.
function u = diffuse (u, steps)
  for step = 1:steps
    u(2:end-1, 2:end-1, 2:end-1) = 0.4 * u(2:end-1, 2:end-1, 2:end-1) + 0.1 * ( ...
      u(1:end-2, 2:end-1, 2:end-1) + u(3:end, 2:end-1, 2:end-1) + u(2:end-1, 1:end-2, 2:end-1) ...
      + u(2:end-1, 3:end, 2:end-1) + u(2:end-1, 2:end-1, 1:end-2) + u(2:end-1, 2:end-1, 3:end));
  endfor
endfunction

## The Gross-Pitaevskii equation by Strang splitting.
function psi = propagate (psi, potential, kinetic, steps)
  for step = 1:steps
    psi = psi .* exp (-0.005i * (potential + abs (psi) .^ 2));
    psi = ifft2 (kinetic .* fft2 (psi));
    psi = psi .* exp (-0.005i * (potential + abs (psi) .^ 2));
  endfor
endfunction

## An Asian call on geometric Brownian motion.
function price = asian_call (spot, steps, varargin)
  total = zeros (size (spot), varargin{:});
  for step = 1:steps
    spot = spot .* exp (0.03 / steps + 0.2 / sqrt (steps) * randn (size (spot), varargin{:}));
    total = total + spot;
  endfor
  price = gather (exp (-0.05) * mean (max (total / steps - 100, 0)));
endfunction

function stencil (n)
  u = rand (n, n, n, "gpuArray");
  time_row (sprintf ("stencil %d^3", n), 5, "diffuse (u, 20)");
  u = u(1:40, 1:41, 1:42);
  assert (gather (diffuse (u, 20)), diffuse (gather (u), 20));
endfunction

function split_step (n)
  [psi, potential, kinetic] = deal (rand (n, "like", gpuArray (1i)), rand (n, "gpuArray"), exp (1i * rand (n, "gpuArray")));
  time_row (sprintf ("split step %d^2", n), 5, "propagate (psi, potential, kinetic, 20)");
  small = cellfun (@(x) x(1:64, 1:64), {psi, potential, kinetic}, "UniformOutput", false);
  assert (gather (propagate (small{:}, 20)), propagate (cellfun (@gather, small, "UniformOutput", false){:}, 20), 1e-11);
endfunction

function monte_carlo (log2_paths)
  spot = 100 * ones (2^log2_paths, 1, "gpuArray");
  price = time_row (sprintf ("Monte Carlo 2^%d", log2_paths), 5, "asian_call (spot, 50, 'gpuArray')");
  ## The payoff's deviation is about 8, so this is five standard errors.
  assert (price, asian_call (100 * ones (2^18, 1), 50), 0.11);
endfunction

on_gpu = canUseGPU ();
stencil (merge (on_gpu, 384, 64));
split_step (merge (on_gpu, 2048, 128));
monte_carlo (merge (on_gpu, 24, 18));
