#include <orrery/core/simd.hpp>

#include <hwy/targets.h>

namespace orrery {
namespace {

Simd chosen_simd = Simd::native;

bool has_avx2() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

}  // namespace

bool detail::use_avx2 = has_avx2();

void set_simd(Simd choice) {
  chosen_simd = choice;
  detail::use_avx2 = choice == Simd::native && has_avx2();
#if !defined(HWY_COMPILE_ONLY_STATIC)
  // Calling hwy::SupportedTargets after this would undo it.
  hwy::DisableTargets(choice == Simd::none ? ~(HWY_SCALAR | HWY_EMU128) : 0);
#endif
}

Simd simd() { return chosen_simd; }

}  // namespace orrery
