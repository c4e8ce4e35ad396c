// Which vector instructions the engine's kernels use. The choice never changes a result.
#pragma once

namespace orrery {

enum class Simd {
  none,    ///< portable code only
  native,  ///< the widest that this processor has, chosen at run time
};

/// For the whole process. Call it while no tick is running. With ORRERY_SIMULATION_ONLY it reaches
/// only the hash, because the other kernels are then compiled for one instruction set.
void set_simd(Simd choice);
Simd simd();

namespace detail {
/// The choice is `native`, and the processor has AVX2.
extern bool use_avx2;
}  // namespace detail

}  // namespace orrery
