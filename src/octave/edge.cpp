#include "octave/edge.hpp"

#include <octave/Cell.h>

#include <cstdlib>

#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

octave_value_list run_gathered(const octave_value_list& args, const HostOperation& operation) {
  octave_value_list results = operation(gathered(args));
  bool takes_cells = false, takes_sparse = false;
  for (octave_idx_type i = 0; i < args.length(); ++i) {
    takes_cells |= args(i).iscell();
    takes_sparse |= args(i).issparse();
  }
  for (octave_idx_type i = 0; i < results.length(); ++i) {
    // The permutation of a large sparse factorization would not fit as a full matrix.
    const bool stays_compact = takes_sparse && is_structured(results(i));
    results(i) = stays_compact ? wrap(to_sparse_matrix(results(i))) : uploaded(results(i));
    // A cell array made from nothing but arrays, as by mat2cell, holds their pieces.
    if (takes_cells || !results(i).iscell()) continue;
    Cell pieces = results(i).cell_value();
    for (octave_idx_type k = 0; k < pieces.numel(); ++k) pieces(k) = uploaded(pieces(k));
    results(i) = pieces;
  }
  return results;
}

}  // namespace

void raise(const Error& error) { error_with_id(error.identifier(), "%s", error.what()); }

void note_fallback(const std::string& name) {
  const char* value = std::getenv("GPUMEX_FALLBACK");
  const std::string mode = value != nullptr && *value != '\0' ? value : "allow";
  if (mode == "warn") {
    warning_with_id(id::fallback, "%s: running on the host, since there is no device version for these arguments",
                    name.c_str());
  } else if (mode == "error") {
    throw Error(id::fallback, name + ": there is no device version for these arguments, and GPUMEX_FALLBACK is error");
  } else if (mode != "allow") {
    throw Error(id::invalid_argument, "GPUMEX_FALLBACK must be allow, warn or error, not '" + mode + "'");
  }
}

octave_value_list fall_back(const std::string& name, const octave_value_list& args, const HostOperation& operation) {
  note_fallback(name);
  return run_gathered(args, operation);
}

octave_value_list ask_host(const std::string& name, const octave_value_list& args, const HostOperation& operation) {
  octave_value_list results = run_gathered(args, operation);
  note_fallback(name);
  return results;
}

}  // namespace gpumex::binding
