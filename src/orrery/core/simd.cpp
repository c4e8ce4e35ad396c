#include <orrery/core/simd.hpp>

#include <hwy/targets.h>

namespace orrery {
namespace {
Simd chosen_simd = Simd::native;
}

void set_simd(Simd choice) {
  chosen_simd = choice;
  // Calling hwy::SupportedTargets after this would undo it.
  hwy::DisableTargets(choice == Simd::none ? ~(HWY_SCALAR | HWY_EMU128) : 0);
}

Simd simd() { return chosen_simd; }

}  // namespace orrery
