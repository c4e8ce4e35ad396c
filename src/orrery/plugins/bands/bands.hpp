// Bands: a huge world ticks fully only around its anchors. The Space is cut into sectors, each of
// which ticks at every step, at every Nth, or sleeps. It marks entities Lagging or Dormant, and
// each system says whether it follows that. For an anchor on a camera, see paint.hpp.
#pragma once

#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// The entity ticks as its sector does. One without this always ticks.
struct Banded {};

/// The bands lie around its Position.
struct BandAnchor {};

struct TickBand {
  float radius = 0;         ///< metres from an anchor to the nearest point of a sector
  std::uint16_t every = 1;  ///< ticks from step to step
};

/// A resource and a knob. Beyond the last band, and everywhere if there is no anchor, all sleeps.
struct BandSettings {
  static constexpr int most_sectors = 1 << 16;
  static constexpr std::size_t most_bands = 16;

  std::vector<TickBand> bands{{50, 1}, {150, 4}};  ///< from the inside
  float sector = 16;                               ///< metres; read once, as the stage begins
  /// Metres by which a sector or an entity must be past a boundary to slow down, so that nothing
  /// flickers on one. Speeding up does not wait.
  float margin = 4;
  bool on = true;  ///< if not, everything ticks at every step
};

/// A resource that Bands keeps. Places beyond the Space count as in its nearest sector.
struct SectorMap {
  static constexpr std::uint8_t asleep = 255;

  Vec2 origin;
  Vec2 size;  ///< of one; a little under `sector`, so that they divide the Space
  Int2 count;
  std::vector<std::uint8_t> bands;  ///< of each, row by row

  [[nodiscard]] std::uint8_t band_at(Vec2 point) const {
    const Vec2 place = (point - origin) / size;
    const Vec2 last = to_vec2(count - Int2{1, 1});
    return bands[static_cast<int>(clamp_number(place.y, 0, last.y)) * count.x +
                 static_cast<int>(clamp_number(place.x, 0, last.x))];
  }
};

// Commands.

/// Each player has anchors of their own, which are no entities.
struct PlaceAnchor {
  static constexpr bool for_players = true;
  static constexpr std::uint32_t most_each = 8;

  std::optional<Vec2> place;  ///< none takes it away
  std::uint32_t number = 0;   ///< below `most_each`
};

struct SwitchBands {
  std::optional<bool> on;  ///< none toggles them
};

/// A resource that Bands keeps.
struct PlacedAnchors {
  struct Anchor {
    int player = 0;
    std::uint32_t number = 0;
    Vec2 place;
  };
  std::vector<Anchor> all;
};

// Moments. Dormant and Lagging are facts.

struct BecameDormant {
  Entity entity;
};

struct LeftDormancy {
  Entity entity;
};

/// For a system that follows the bands: `embers.each([](float dt, Heat& heat) { ... })` visits
/// those whose step is due, with its seconds. The function may take the Entity first.
template <class... Terms>
class BandedQuery {
  using Inner = Query<Optional<const Lagging>, Terms..., Without<Dormant>>;

 public:
  template <class Function>
  void each(Function&& function) const {
    query_.each([&](Entity entity, const Lagging* lagging, auto&&... components) {
      if (lagging != nullptr && lagging->ticks == 0) return;
      if constexpr (std::is_invocable_v<Function&, Entity, float, decltype(components)...>) {
        function(entity, step_of(dt_, lagging), components...);
      } else {
        function(step_of(dt_, lagging), components...);
      }
    });
  }

  class Source {
   public:
    explicit Source(Access& access) : query_(access), time_(access) {}
    [[nodiscard]] BandedQuery make(const SystemRun& run) const {
      return {query_.make(run), time_.make(run)->dt()};
    }

   private:
    typename Inner::Source query_;
    Resource<const Time>::Source time_;
  };

 private:
  BandedQuery(const Inner& query, float dt) : query_(query), dt_(dt) {}

  Inner query_;
  float dt_;
};

/// For a system that minds only what ticks at every step.
template <class... Terms>
using NearQuery = Query<Terms..., Without<Lagging>, Without<Dormant>>;

class Bands : public Plugin {
 public:
  explicit Bands(BandSettings settings = {}) : settings_(std::move(settings)) {}
  void install(Setup& setup) override;

 private:
  BandSettings settings_;
};

}  // namespace orrery
