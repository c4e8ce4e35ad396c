// Options under which any message of the validation layer fails the running test.
#pragma once

#include <gtest/gtest.h>

#include <orrery/gpu/options.hpp>

namespace orrery::testing {

inline GpuOptions checked_options() {
  return {.validate = true,
          .on_validation_message = [](std::string_view message) { ADD_FAILURE() << message; }};
}

}  // namespace orrery::testing
