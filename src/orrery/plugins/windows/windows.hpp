// Windows: framed panes that face the viewer. Blows crack them, and too many burst them into
// shards.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/core/color.hpp>
#include <orrery/plugins/bodies/bodies.hpp>

namespace orrery {

/// About the entity's Position. It stops no body.
struct WindowPane {
  /// Of its glass: the main sheet, and the one over the transom, which may be empty.
  [[nodiscard]] std::array<Rect, 2> sheets() const;

  Vec2 size{2, 1.5F};
  float transom = 0;   ///< metres from the top to a bar across it; 0 for none
  float bears = 1500;  ///< joules, after which a sheet bursts
  Color frame = rgb(0x483830);
};

struct PaneCrack {
  Vec2 at;
  float reach = 0;
  std::uint32_t seed = 0;
};

/// Running state, by sheet.
struct PaneDamage {
  struct Sheet {
    std::vector<PaneCrack> cracks;  ///< it has burst about the last
    float energy = 0;
    bool burst = false;
  };
  std::array<Sheet, 2> sheets;
};

/// For the engine. What becomes of a sheet. Together they are all of it.
struct PaneBurst {
  std::vector<Convex> shards;
  std::vector<Convex> remains;  ///< in the frame
};
/// For the engine.
PaneBurst burst_of(const Rect& sheet, const PaneCrack& crack);

/// A body until it comes to the ground, where it lies flat for a while.
struct PaneShard {
  Convex shape;
  Tick until = 0;
  bool lies = false;
};

// Moments.

struct PaneCracked {
  Entity entity;
  Entity other;  ///< who dealt the Blow
  Vec3 point;
};

struct PaneShattered {
  Entity entity;
  Entity other;
  Vec3 point;
};

class WindowPanes : public Plugin {
 public:
  /// A shot cracks a pane that it has come through within this many metres of its end.
  static constexpr float shot_reach = 4;

  explicit WindowPanes(Bodies& /*needed*/) {}
  void install(Setup& setup) override;
};

}  // namespace orrery
