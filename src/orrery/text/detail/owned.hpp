// Ownership of a C library's objects.
#pragma once

#include <memory>

namespace orrery::detail {

template <auto release>
struct Release {
  void operator()(auto* object) const { release(object); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Release<release>>;

}  // namespace orrery::detail
