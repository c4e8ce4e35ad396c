// The ground's water and the tubs', for a system that changes them.
#pragma once

#include <orrery/plugins/water/water.hpp>

namespace orrery::detail {

inline Bounds room_of(const Tub& tub, const Position& at) {
  return {at.xyz() - Vec3{tub.size.x / 2, 0, tub.size.z / 2},
          at.xyz() + Vec3{tub.size.x / 2, tub.size.y, tub.size.z / 2}};
}

/// Whether a point is in a tub or above it.
inline bool is_over(const Bounds& room, Vec3 point) {
  return point.x >= room.min.x && point.x <= room.max.x && point.z >= room.min.z &&
         point.z <= room.max.z && point.y >= room.min.y - Tub::glass;
}

struct Basin {
  /// In the sheet's own metres.
  [[nodiscard]] Vec2 place_of(Vec3 point) const {
    return {point.x - room.min.x, point.z - room.min.z};
  }
  [[nodiscard]] std::optional<float> level_at(Vec3 point) const {
    const std::optional<LiquidColumn> column = sheet->at(place_of(point));
    if (!column) return std::nullopt;
    return room.min.y + column->level + (tub != nullptr ? tub->raised : 0);
  }

  WaterSheet* sheet = nullptr;
  Bounds room;
  TubWater* tub = nullptr;
  Entity entity;
};

class Basins {
 public:
  using Tubs = Query<TubWater, const Tub, const Position>;

  Basins(GroundWater& ground, const Tubs& all) : ground_{&ground.sheet} {
    all.each([&](Entity entity, TubWater& water, const Tub& tub, const Position& at) {
      tubs.push_back({&water.sheet, room_of(tub, at), &water, entity});
    });
  }

  /// The highest tub that the point is in or above, or else the ground's.
  [[nodiscard]] const Basin& at(Vec3 point) const {
    const Basin* best = &ground_;
    for (const Basin& tub : tubs) {
      if (is_over(tub.room, point) && (best == &ground_ || tub.room.min.y > best->room.min.y))
        best = &tub;
    }
    return *best;
  }

  std::vector<Basin> tubs;

 private:
  Basin ground_;
};

}  // namespace orrery::detail
