// A stone wall, as data and as functions of it: its stones, what age takes of them, and their fall.
#pragma once

#include <vector>

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/substance.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// Along X, with the middle of its foot at the entity's Position.
struct StoneWall {
  static constexpr float most_stones = 4000;
  [[nodiscard]] Result<> check() const;
  /// From 0 when it is built to 1 when only its foot is left.
  [[nodiscard]] float age_in(double year) const {
    return clamp_number(static_cast<float>((year - built) / lifespan), 0, 1);
  }

  Vec3 size{6, 3, 0.5F};
  Vec2 stone{0.5F, 0.25F};  ///< the usual one
  std::uint64_t seed = 0;
  double built = 2000;  ///< a year. Before it, the wall is as new
  float lifespan = 800;
  Color color = rgb(0x98948c);
  Substance substance = substances::stone;  ///< its mortar has a twentieth of the toughness
};

struct WallStone {
  Rect rect;
  int course = 0;
  float lost_at = 2;  ///< the age. None outlasts what it lies on
};

/// By courses from the foot, and from left to right. The wall must pass its check.
std::vector<WallStone> stones_of(const StoneWall& wall);

/// From the wall's Position.
struct StonePose {
  Vec3 at;
  float angle = 0;
};

/// The ways of all loose stones from the last Blow until they lie still.
struct WallFall {
  static constexpr float frames_per_second = 24;
  struct Track {
    std::uint32_t stone = 0;
    std::uint32_t first = 0;  ///< of the poses
    std::uint32_t count = 0;
  };
  struct Thud {
    float seconds = 0;
    Vec3 at;
    float energy = 0;
  };

  /// At any time since it began.
  [[nodiscard]] StonePose pose_of(const Track& track, float seconds) const;
  [[nodiscard]] float seconds_at(Time time) const {
    return static_cast<float>(time.tick - began) * time.dt();
  }

  Tick began = 0;
  float lasts = 0;
  std::vector<Track> tracks;  ///< in order of stone
  std::vector<StonePose> poses;
  std::vector<Thud> thuds;  ///< in order of time
};

/// Running state.
struct WallDamage {
  [[nodiscard]] bool is_loose(std::size_t stone) const {
    return stone < strain.size() && strain[stone] >= 1;
  }

  std::vector<float> strain;  ///< by stone
  WallFall fall;
  float fitted_age = 0;  ///< that its RigidBody shows
};

/// For the engine. Each unbroken stretch of a course that still stands.
std::vector<Rect> standing_runs(std::span<const WallStone> stones, const WallDamage& damage,
                                float age);

/// For the engine. Where a wall is, and what its stones fall by.
struct WallSite {
  Vec3 at;
  const Ground& ground;  ///< unless it is a side view's, they land level with the wall's foot
  Vec2 pull{0, -9.81F};
  float age = 0;
};

/// For the engine. Loosens what the Blows break and what that leaves hanging, and works out the
/// whole fall from this tick on. Gives the number of stones that it has loosened.
std::size_t batter(const StoneWall& wall, WallDamage& damage, const WallSite& site,
                   std::span<const Blow> blows, Time time);

extern template const Type& type_of<StoneWall>();

}  // namespace orrery
