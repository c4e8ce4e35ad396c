// Smooth noise that is the same on every platform: for weather, ground and pictures made in code.
#pragma once

#include <cstdint>

#include <orrery/core/vector.hpp>

namespace orrery {

/// From -1 to 1, and changing over about a unit. Each key gives another curve.
float smooth_noise(std::uint64_t key, double place);
/// The same in the plane, though it seldom passes 0.7. With a period, it repeats after that many
/// units along each axis.
float smooth_noise(std::uint64_t key, Vec2 place, int period = 0);
/// That, with layers on it that are each half the size and `roughness` times as strong.
float rough_noise(std::uint64_t key, Vec2 place, int layers, int period = 0,
                  float roughness = 0.5F);

}  // namespace orrery
