// Entities leave empty tables behind as they gain and lose components, and each costs every tick a
// little.
#pragma once

namespace orrery::detail {

class Storage;

/// A restore keeps so many tables that its snapshot lacks, since play is likely to need them again.
inline constexpr long most_spare_tables = 128;

/// If there are many, and far more than are in use. It changes no value and no order, but counts as
/// a restore.
void shed_empty_tables(Storage& storage);

}  // namespace orrery::detail
