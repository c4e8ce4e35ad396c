#include <orrery/plugins/plants/detail/paint_char.hpp>

#include <algorithm>

#include <orrery/core/random.hpp>
#include <orrery/plugins/plants/plants.hpp>

namespace orrery::detail {
namespace {

/// The mean of that substance's patches, or 0.
float burnt_share(const Fuel& fuel, std::uint8_t substance, float most) {
  float sum = 0;
  float count = 0;
  for (const FuelPatch& patch : fuel.patches) {
    if (patch.substance != substance) continue;
    sum += lesser(patch.burnt / most, 1);
    count += 1;
  }
  return sum / greater(count, 1);
}

}  // namespace

bool PlantChar::is_bare(const Fuel& fuel) { return burnt_share(fuel, leaf_fuel, 0.8F) > 0.8F; }

void PlantChar::follow(const Portrait& portrait, std::uint64_t key, const Fuel& fuel, Vec3 origin) {
  fuel_ = &fuel;
  for (const FuelPatch& patch : fuel.patches)
    key = key * 31 + patch.tag + static_cast<std::uint64_t>(pixel_holding(patch.at.xy() * 4096).y);
  if (std::exchange(key_, key) == key) return;
  patches_.clear();
  for (const PlantPart& part : portrait.parts) {
    const auto nearest = std::ranges::min_element(fuel.patches, {}, [&](const FuelPatch& patch) {
      return part.foliage && patch.substance == leaf_fuel
                 ? length(patch.at + origin - *part.foliage)
                 : 1e9F;
    });
    const bool goes =
        part.foliage && nearest != fuel.patches.end() && nearest->substance == leaf_fuel;
    patches_.push_back(goes ? static_cast<int>(nearest - fuel.patches.begin()) : -1);
  }
}

Color PlantChar::tint() const {
  const Color singed = mix(colors::white, rgb(0xb08060), burnt_share(*fuel_, leaf_fuel, 0.5F));
  return mix(singed, rgb(0x3c3436), burnt_share(*fuel_, stem_fuel, 0.5F));
}

void PlantChar::hide(std::span<PartPose> poses) const {
  for (std::size_t i = 0; i < std::min(poses.size(), patches_.size()); ++i)
    poses[i].hidden = patches_[i] >= 0 &&
                      fuel_->patches[patches_[i]].burnt > hash_random(i).between(0.35F, 0.95F);
}

void PlantFires::gather(const World& world, double year) {
  woody_.clear();
  eaten_.clear();
  scorched_.clear();
  world.query<const PlantFire, const Fuel>().each([&](const PlantFire& fire, const Fuel& fuel) {
    if (year < fire.year - 0.01) return;
    if (fire.plant != 0) return void(woody_.emplace_back(fire.plant, &fuel));
    for (const FuelPatch& patch : fuel.patches) {
      if (patch.burnt > 0.45F) eaten_.push_back(patch.tag);
      if (patch.burnt > 0.1F) scorched_.push_back(&patch);
    }
  });
  std::ranges::sort(woody_, {}, &std::pair<std::uint64_t, const Fuel*>::first);
  std::ranges::sort(eaten_);
}

const Fuel* PlantFires::fuel_of(const Specimen& plant) const {
  const auto found =
      std::ranges::lower_bound(woody_, plant.id, {}, &std::pair<std::uint64_t, const Fuel*>::first);
  return found != woody_.end() && found->first == plant.id ? found->second : nullptr;
}

bool PlantFires::has_eaten(const Specimen& herb) const {
  return !eaten_.empty() && std::ranges::binary_search(eaten_, herb_tag(herb.position));
}

void PlantFires::paint_scorched_ground(PixelLayer& layer) const {
  const Pen pen = layer.pen().facing({0, 1, 0});
  constexpr std::array ashes{rgb(0x686060), rgb(0x383030), rgb(0x2c2828)};
  std::array<Color, 256> row;
  std::array<float, 256> depths{};
  for (const FuelPatch* patch : scorched_) {
    const Vec3 foot = patch->at - Vec3{0, 0.1F, 0};
    const float reach = patch->radius * (0.7F + patch->burnt);
    const Vec3 middle = pen.locate(foot);
    const Vec3 near = pen.locate(foot + Vec3{0, 0, reach}) - middle;
    const float wide = reach * pen.projection().pixels_per_metre(middle.z);
    const int rows = static_cast<int>(clamp_number(magnitude(near.y), 0, 64));
    const Int2 pixel = pixel_holding(middle.xy());
    if (!holds({pen.visible().corner - Int2{32, 32}, pen.visible().size + Int2{64, 64}}, pixel))
      continue;
    for (int y = -rows; y <= rows; ++y) {
      const float share = static_cast<float>(y) / (near.y + 1e-3F);
      const int half = static_cast<int>(wide * square_root(greater(1 - 0.8F * share * share, 0)));
      const Int2 first = pixel + Int2{-half, y};
      const float depth = middle.z + near.z * share;
      const int count = std::min(2 * half + 1, static_cast<int>(row.size()));
      for (int x = 0; x < count; ++x) {
        const Texel under = layer.raster().at(first + Int2{x, 0});
        const std::uint32_t mixed =
            static_cast<std::uint32_t>(first.x + x + first.y * 1999) * 0x9e3779b1;
        const std::uint32_t lot = (mixed ^ mixed >> 15) * 0x85ebca6b >> 28;
        depths[x] = under.depth();
        const bool takes = under.finish() != PixelFinish::mirror &&
                           magnitude(depths[x] - depth) < 0.7F &&
                           (3 * std::abs(x - half) < 2 * half || lot < 8);
        row[x] = takes ? ashes[(lot + 7) / 8] : colors::clear;
      }
      pen.row(first, std::span(row).first(count), depths);
    }
  }
}

}  // namespace orrery::detail
