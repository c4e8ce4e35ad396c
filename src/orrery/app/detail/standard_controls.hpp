// The keys that every game has.
#pragma once

#include <orrery/input/bindings.hpp>

namespace orrery {

/// The stage's bindings, and after them the standard ones, less the controls that the stage uses.
Bindings with_standard_controls(const Bindings& own);
/// Whether one of the standard bindings gives it.
bool is_standard(const EncodedCommand& command);

}  // namespace orrery
