// Stars for a sky: the real ones, or seeded ones.
#pragma once

#include <filesystem>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/frame/sky.hpp>

namespace orrery {

/// Where Debian's package xplanet puts the Bright Star Catalogue.
inline constexpr std::string_view bright_star_catalogue = "/usr/share/xplanet/stars/BSC";

/// A line for each star: its declination in degrees, its right ascension in hours and its
/// magnitude. What follows those, and a line that begins with #, does not count. It may have 16
/// MiB.
Result<std::vector<SkyStar>> load_stars(const std::filesystem::path& file);

/// As many of each magnitude as the real sky has.
std::vector<SkyStar> seeded_stars(std::uint64_t seed, int count = 9000);

}  // namespace orrery
