// The solver's contacts, eight at a time. No two in a block, or in the blocks of one colour, share
// a body that moves, so neither threads nor the width of a vector change a result.
//
// A contact's direction and levers are kept for the whole tick. The impulses of one substep then
// have the same effect in the next, so warm-starting is a loop over bodies and not over contacts.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace orrery::detail::bodies {

/// A velocity, or a way that has been gone.
struct alignas(16) Twist {
  float x = 0;
  float y = 0;
  float angle = 0;
  float unused = 0;
};

/// How a constraint that is a damped spring acts in a substep.
struct Softness {
  static Softness of(float frequency, float damping, float substep);

  float rate = 0;   ///< at which an error is put right, each second
  float share = 1;  ///< of the rigid impulse
};

struct alignas(32) Block {
  static constexpr std::size_t lanes = 8;
  using Floats = std::array<float, lanes>;

  struct Point {
    // These come as the arms from each centre, x and y, and become their levers.
    Floats push_lever_a, rub_lever_a, push_lever_b, rub_lever_b;
    Floats first_gap, push, rub;
    Floats push_mass, rub_mass, gap, pushed;
  };

  /// In a heap that outgrows the cache, waiting for memory would take half of the time.
  void prefetch(std::size_t used_points) const {
    const auto* first = reinterpret_cast<const std::byte*>(this);
    for (std::size_t at = 0; at < sizeof(Block) - (2 - used_points) * sizeof(Point); at += 64)
      __builtin_prefetch(first + at);
  }

  std::array<std::uint32_t, lanes> a, b;
  Floats lightness_a, turning_a, lightness_b, turning_b;  ///< the inverses of mass and inertia
  Floats normal_x, normal_y, friction;
  std::array<Point, 2> points;
};

enum class Pass : std::uint8_t {
  prepare,  ///< and apply the last tick's impulses
  push,     ///< overlaps apart, before the bodies move
  relax,    ///< take that speed out again, and apply friction
};

struct PassInput {
  Twist* speeds;
  const Twist* ways;
  std::uint32_t movers;  ///< the bodies from here on are only read
  float substeps_a_second;
  Softness soft;
  float max_push;  ///< metres a second at which overlaps part
};

void run_pass(Pass pass, std::span<Block> blocks, int points, const PassInput& input);

}  // namespace orrery::detail::bodies
