// Octave's function files that are written in operations which run on the device.
#include <octave/unwind-prot.h>

#include "core/elementwise.hpp"
#include "octave/arguments.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

bool in_library = false;

// Such a file makes arrays of `class (x)` and asks `isa (x, "single")`, so it is told the class of the elements.
Function asking_class(const char* name) {
  return [name](octave_value_list args, int nargout) {
    if (in_library && is_gpu_array(args(0)) && !args(0).issparse() && running_octaves_own())
      args(0) = host_array(to_array(args(0)).type(), {0, 0}, [](void*) {});
    return call(ordinary_function(name), args, nargout);
  };
}

// It also expects a complex result to have been narrowed.
Function asking_complexity(bool answer_if_complex) {
  return [answer_if_complex](Args args, int) {
    if (args.length() != 1) print_usage(answer_if_complex ? "iscomplex" : "isreal");
    const bool narrows = in_library && args(0).iscomplex() && !args(0).issparse() && running_octaves_own();
    return ovl(answer_if_complex == (narrows ? is_complex(narrow(to_array(args(0))).type()) : args(0).iscomplex()));
  };
}

}  // namespace

Function as_written(const std::string& name) {
  return [name](Args args, int nargout) {
    const octave_value function = ordinary_function(name);
    if (function.is_undefined()) error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
    if (!is_octaves_own(function)) return call(function, args, nargout);
    const octave::unwind_protect_var<bool> restore(in_library, true);
    octave_value_list results = call(function, args, nargout);
    for (octave_idx_type i = 0; i < results.length(); ++i) results(i) = uploaded(results(i));
    return results;
  };
}

void install_library(Methods& methods) {
  for (const char* name : {"class", "isa"}) methods.other(name, asking_class(name));
  methods.other("iscomplex", asking_complexity(true));
  methods.other("isreal", asking_complexity(false));
  const auto family = [&](const char* heading, std::initializer_list<const char*> names) {
    methods.family(heading);
    for (const char* name : names) methods.on_device(name, as_written(name));
  };
  family("Element-wise", {"sind",     "cosd",     "tand",     "secd",     "cscd",     "cotd",   "asind",  "acosd",
                          "atand",    "atan2d",   "asecd",    "acscd",    "acotd",    "sinpi",  "cospi",  "sinc",
                          "realsqrt", "reallog",  "realpow",  "nthroot",  "nextpow2", "beta",   "betaln", "factorial",
                          "cart2pol", "pol2cart", "cart2sph", "sph2cart", "polyval",  "rescale"});
  family("Numbers and bits", {"bitcmp", "bitget", "bitset", "idivide", "lcm"});
  family("Statistics", {"bounds", "range", "center", "meansq", "moment", "skewness", "kurtosis", "zscore", "cov",
                        "corr", "gradient", "del2", "cross", "unwrap"});
  family("Indexing, joining and moving", {"postpad", "prepad", "rotdim", "shift"});
  methods.on_device_as_written("common_size");
  family("Structured arrays", {"blkdiag", "vander", "logspace"});
  family("Fourier transforms", {"fftconv", "fftfilt", "interpft"});
}

}  // namespace gpumex::binding
