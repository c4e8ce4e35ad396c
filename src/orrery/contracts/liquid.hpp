// The Liquid: standing and running water in a side view, with Y up. Take it as `Provided<Liquid>`.
// The Water plugin provides it and hears the events here; without one, all is dry.
#pragma once

#include <optional>

#include <orrery/contracts/provided.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

struct LiquidColumn {
  float level = 0;  ///< the Y of its surface
  float depth = 0;
  Vec3 flow;                  ///< metres a second
  std::optional<Rect> walls;  ///< of X and Z, if it is in a vessel
};

class Liquid {
 public:
  static constexpr float density = 1000;  ///< kilograms a cubic metre

  Liquid() = default;
  Liquid(const Liquid&) = default;
  Liquid& operator=(const Liquid&) = default;
  virtual ~Liquid() = default;

  /// Whether there is none anywhere, so that a caller may skip asking.
  [[nodiscard]] virtual bool is_dry() const { return true; }
  /// What the point is in or above.
  [[nodiscard]] virtual std::optional<LiquidColumn> at(Vec3 /*point*/) const {
    return std::nullopt;
  }
};

/// A hollow with a ragged shore, about an entity's Position. The Land digs it and lines it, and the
/// Water fills it once.
struct Pond {
  [[nodiscard]] Result<> check() const;
  /// 0 in its middle and 1 on its shore. The offset is along X and Z.
  [[nodiscard]] float reach(Vec2 offset) const;
  /// Its shore is within this, and so is the bank round it.
  [[nodiscard]] Rect room() const { return Rect::around({}, size * 2.2F); }

  Vec2 size{8, 4};  ///< along X and Z
  float depth = 1;
  float full = 0.85F;  ///< the share of that depth which has water at first
  std::uint64_t seed = 0;
};

/// What a thing takes up below the surface. Its owner keeps it, and it raises the level in a tub.
struct Immersion {
  float volume = 0;  ///< cubic metres
  float share = 0;   ///< of all its volume
};

// Events.

/// Something has struck the surface.
struct Splash {
  Vec3 point;
  float speed = 0;
  float radius = 0;
};

/// Water has been let go in the air. It falls as Drops, or without them joins what is below.
struct Spill {
  Vec3 point;
  Vec3 velocity;
  float litres = 0;
};

/// Water has come down: it joins the tub or the ground's water at that point.
struct Inflow {
  Vec3 point;
  float litres = 0;
  bool returns = false;  ///< it was the Water's before, and is not counted as given again
};

}  // namespace orrery
