// xxHash picks its instructions at compile time, so this file is built with -mavx2 on x86-64.
#include <orrery/core/detail/hash_kernels.hpp>

const orrery::detail::HashKernels orrery::detail::avx2_hash_kernels{hash_kernel, odd_float_kernel};
