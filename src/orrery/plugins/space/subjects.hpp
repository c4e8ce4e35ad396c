// Neighbours as the subjects of sentences: `nearby(1.5F).playing("bale").bears("ablaze")`.
#pragma once

#include <orrery/rules/language/subject.hpp>

namespace orrery::language {

/// The others whose Positions are within that many metres of that of `self` in the plane, also
/// across a wrapping edge. Nearest first; ties go to the lower entity. It needs no plugin.
Subject nearby(float radius);

}  // namespace orrery::language
