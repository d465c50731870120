#include "octave/order/parts.hpp"

namespace gpumex::binding {

void install_order(Methods& methods) {
  install_scans(methods);
  install_sorting(methods);
  install_searching(methods);
  install_filter(methods);
  for (const char* name : {"union", "intersect", "setdiff", "setxor", "cumtrapz", "prctile", "histcounts"}) {
    methods.on_device_as_written(name);
  }
}

}  // namespace gpumex::binding
