#include <orrery/plugins/voxels/detail/damage.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

class VoxelBreaker {
 public:
  VoxelBreaker(VoxelModel& model, VoxelDamage& damage) : model_(model), damage_(damage) {
    model.wear.resize(model.cells.size());
    for (std::uint32_t i = 0; i < model.cells.size(); ++i) {
      if (model.cells[i] != 0) solid_.push_back(i);
    }
  }

  /// The middle of the voxel that is nearest to a point, or that point if there is none.
  [[nodiscard]] Vec3 nearest_to(Vec3 point) const {
    const auto best = std::ranges::min_element(
        solid_, {}, [&](std::uint32_t i) { return length(center_of(i) - point); });
    return best != solid_.end() ? center_of(*best) : point;
  }

  /// `intensity` gives the joules on a square metre at a distance.
  void shake(Vec3 point, Vec3 way, FunctionRef<float(float)> intensity) {
    std::vector<std::uint32_t> dented;
    for (const std::uint32_t i : solid_) {
      if (model_.cells[i] == 0) continue;
      const float share = intensity(length(center_of(i) - point)) / substance_of(i).toughness;
      const bool yields = substance_of(i).dents;
      if (share < 0.06F) continue;
      if (!wear(i, yields ? share / 3 : share) && yields && share > 0.3F) dented.push_back(i);
    }
    dent(dented, way);
  }

  /// Takes out voxels in that order, for as long as the energy lasts.
  void spend(std::span<const std::pair<float, std::uint32_t>> order, float energy) {
    for (const auto& [rank, i] : order) {
      if (model_.cells[i] == 0) continue;
      const float whole = substance_of(i).toughness * model_.voxel * model_.voxel;
      const float cost = whole * (1 - static_cast<float>(model_.wear[i]) / 255);
      if (!wear(i, energy / whole)) return;
      energy -= cost;
    }
  }

  /// The voxels for which `is_hit` holds, from the first along `way`. It gets their offsets.
  [[nodiscard]] std::vector<std::pair<float, std::uint32_t>> along(
      Vec3 point, Vec3 way, FunctionRef<bool(Vec3)> is_hit) const {
    std::vector<std::pair<float, std::uint32_t>> order;
    for (const std::uint32_t i : solid_) {
      if (is_hit(center_of(i) - point)) order.emplace_back(dot(center_of(i) - point, way), i);
    }
    std::ranges::sort(order);
    return order;
  }

  /// The joules that a crack through all of it takes.
  [[nodiscard]] float toughness() const {
    float sum = 0;
    for (const std::uint32_t i : solid_)
      sum += model_.cells[i] != 0 ? substance_of(i).toughness : 0;
    return sum * model_.voxel * model_.voxel / static_cast<float>(std::ranges::max(model_.size));
  }

  /// Each voxel goes with the nearest of some that are drawn by lot. Wood is hard to part along X.
  void crack(float strain, Random random) {
    const auto count =
        std::min(static_cast<std::size_t>(lesser(1 + strain, 7)), solid_.size() / 16);
    if (count < 2) return;
    std::vector<Vec3> seeds;
    while (seeds.size() < count) {
      const Vec3 one = center_of(solid_[random.below(solid_.size())]);
      const Vec3 other = center_of(solid_[random.below(solid_.size())]);
      const auto room = [&](Vec3 point) {
        float least = 1e30F;
        for (const Vec3 seed : seeds) least = lesser(least, length((seed - point).xy()));
        return least;
      };
      seeds.push_back(room(one) > room(other) ? one : other);
    }
    damage_.fragments.assign(model_.cells.size(), 0);
    for (std::size_t i = 0; i < model_.cells.size(); ++i) {
      if (model_.cells[i] == 0) continue;
      const Vec3 scale = substance_of(i).dents ? Vec3{1, 1, 0.2F} : Vec3{0.6F, 1, 0.4F};
      const Vec3 at =
          center_of(i) +
          to_vec3(hash_random(random.state, model_.place_of(i)[1]).in_disc(1.5F * model_.voxel));
      const auto nearest = std::ranges::min_element(
          seeds, {}, [&](Vec3 seed) { return length((seed - at) * scale); });
      damage_.fragments[i] = static_cast<std::uint8_t>(nearest - seeds.begin());
    }
    damage_.changed = true;
  }

 private:
  [[nodiscard]] Vec3 center_of(std::size_t i) const { return model_.center_of(model_.place_of(i)); }
  [[nodiscard]] const Substance& substance_of(std::size_t i) const {
    return model_.palette[model_.cells[i] - 1].substance;
  }

  /// True if that breaks it.
  bool wear(std::uint32_t i, float share) {
    const float sum = static_cast<float>(model_.wear[i]) + 255 * share;
    damage_.changed = true;
    model_.wear[i] = sum < 255 ? static_cast<std::uint8_t>(sum) : 0;
    if (sum < 255) return false;
    damage_.lost.push_back({center_of(i), std::exchange(model_.cells[i], 0)});
    return true;
  }

  /// What faces the blow moves in by one, if there is room within a few voxels behind it.
  void dent(std::span<const std::uint32_t> dented, Vec3 way) {
    int axis = magnitude(way.x) > magnitude(way.y) ? 0 : 1;
    axis = magnitude(way.z) > magnitude(way[axis]) ? 2 : axis;
    const auto stepped = [&](VoxelPlace place, int steps) {
      place[axis] += way[axis] < 0 ? -steps : steps;
      return place;
    };
    std::vector<VoxelPlace> faces;
    for (const std::uint32_t i : dented) {
      if (model_.at(stepped(model_.place_of(i), -1)) == 0) faces.push_back(model_.place_of(i));
    }
    for (const VoxelPlace face : faces) {
      int room = 1;
      while (room < 4 && model_.at(stepped(face, room)) != 0) ++room;
      if (room == 4 || !model_.holds(stepped(face, room))) continue;
      for (; room > 0; --room) {
        const std::size_t from = model_.index_of(stepped(face, room - 1));
        const std::size_t to = model_.index_of(stepped(face, room));
        std::swap(model_.cells[from], model_.cells[to]);
        std::swap(model_.wear[from], model_.wear[to]);
      }
    }
  }

  VoxelModel& model_;
  VoxelDamage& damage_;
  std::vector<std::uint32_t> solid_;
};

}  // namespace

void take_blow(VoxelModel& model, const Blow& blow, float& strain, Random random,
               VoxelDamage& damage) {
  VoxelBreaker breaker(model, damage);
  const float energy = lesser(blow.energy, 1e12F);
  const Vec3 point = breaker.nearest_to(blow.point);
  const Vec3 way = normalized(blow.direction);
  const auto shake = [&](float share) {
    const float head = greater(clamp_number(blow.radius, 0, 100), 0.12F);
    breaker.shake(point, way, [&](float apart) {
      return share * energy / (tau * (apart + head) * (apart + head));
    });
  };
  float taken = 0;
  if (blow.kind == Blow::Kind::cut) {
    const Vec2 down = length(way.xy()) > 0.1F ? normalized(way.xy()) : Vec2{0, -1};
    const float kerf = 0.501F * model.voxel * (magnitude(down.x) + magnitude(down.y));
    const float reach = greater(clamp_number(blow.radius, 0, 100), 0.4F);
    const auto in_kerf = [&](Vec3 off) {
      return magnitude(cross(off.xy(), down)) < kerf && length(off) < reach;
    };
    // Where it was aimed, so that a second cut deepens the first.
    const auto aimed = breaker.along(to_vec3(blow.point.xy(), point.z), to_vec3(down), in_kerf);
    breaker.spend(aimed.empty() ? breaker.along(point, to_vec3(down), in_kerf) : aimed, energy);
    shake(0.05F);
  } else if (blow.kind == Blow::Kind::shot) {
    breaker.spend(breaker.along(point, way,
                                [&](Vec3 off) {
                                  return dot(off, way) > -model.voxel &&
                                         length(cross(off, way)) < 0.75F * model.voxel;
                                }),
                  0.6F * energy);
    shake(0.4F);
  } else if (blow.kind == Blow::Kind::strike) {
    shake(1);
    taken = energy / 2;
  } else {
    const auto intensity = [&](float apart) {
      return energy / (4 * pi * (apart * apart + 0.1F)) * greater(1 - apart / blow.radius, 0);
    };
    breaker.shake(blow.point, normalized(point - blow.point),
                  [&](float apart) { return intensity(apart) / 25; });
    const Vec3 size = model.bounds().size();
    const float shown = (size.x * size.y + size.y * size.z + size.z * size.x) / 3;
    taken = lesser(
        intensity((length(point - blow.point) + length(model.bounds().center() - blow.point)) / 2) *
            shown,
        energy / 2);
  }
  // Knocks that are far too weak do not add up.
  const float share = taken / greater(breaker.toughness(), 1e-6F);
  if (!(share > 0.15F)) return;
  strain += share;
  if (strain >= 1) breaker.crack(std::exchange(strain, 0), random);
}

}  // namespace orrery::detail
