#include <orrery/plugins/plants/detail/paint_sway.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/plugins/weather/swaying.hpp>

namespace orrery::detail {

void PlantSway::begin(PixelLayer& layer, const Air& air, double seconds) {
  layer_ = &layer;
  air_ = &air;
  seconds_ = std::max(seconds, 0.0);
  breezes_ = {};
}

float PlantSway::wave(float frequency, float phase) const {
  const double turns = seconds_ * frequency + phase + 1;
  const float x =
      2 * static_cast<float>(turns - static_cast<double>(static_cast<std::int64_t>(turns))) - 1;
  return 4 * x * (1 - magnitude(x));
}

float PlantSway::breeze_at(float x) {
  constexpr float apart = 2;
  const int place = pixel_holding({x / apart, 0}).x;
  const auto at = [&](int index) {
    Breeze& kept = breezes_[static_cast<unsigned>(index) % breezes_.size()];
    if (!kept.known || kept.place != index)
      kept = {index, air_->wind({static_cast<float>(index) * apart, 0.5F, 0}).x, true};
    return kept.wind;
  };
  const float before = at(place);
  return mix(before, at(place + 1), x / apart - static_cast<float>(place));
}

void PlantSway::draw(const Specimen& plant, const Portrait& portrait, const PosedPainting& painting,
                     const PlantChar* burnt) {
  const Species& species = *plant.species;
  const PixelPlacing placing{.position = plant.position,
                             .tint = burnt != nullptr ? burnt->tint() : colors::white,
                             .mark = plant.id};
  if (painting.empty()) return;
  if (!species.is_woody()) {
    if (species.form == PlantForm::moss) return layer_->draw(painting, placing);
    // Waves run through the grass.
    const float wind = breeze_at(plant.position.x) / species.stiffness;
    const float push =
        wind *
        (0.055F + 0.04F * wave(0.8F, wrap((plant.position.z - plant.position.x) * 0.11F, 1)));
    const PartPose pose{.angle = -push / (1 + magnitude(push))};
    return layer_->draw(painting, placing, {&pose, 1});
  }

  // A beam swings more slowly the longer and the denser it is.
  const float frequency = square_root(species.stiffness * 600 / species.stems.density) * 1.6F /
                          square_root(1 + species.growth.height);
  const float wind =
      swayed(*air_, plant.position + Vec3{0, portrait.height * 0.7F, 0}, {frequency, 0.4F}, 6).x;
  const float push =
      wind / (1 + magnitude(wind) / 25) * mix(0.55F, 1, portrait.season.leaves) / species.stiffness;
  const float own = hash_random(plant.seed).unit();
  const float lean =
      push * (0.0042F + 0.0022F * wave(frequency, own)) * clamp(magnitude(wind) / 8, 1, 2);
  const float rustle = lesser(0.45F + magnitude(wind) * 0.075F, 1.7F);
  poses_.clear();
  for (const PlantPart& part : portrait.parts) {
    PartPose& pose = poses_.emplace_back(PartPose{.upright = part.kind == PlantPart::Kind::leaves});
    if (part.kind == PlantPart::Kind::stem) {
      pose.angle = -lean * part.lever;
    } else if (part.kind == PlantPart::Kind::limb) {
      pose.angle = push * (0.0075F * wave(frequency * (1.3F + part.phase), part.phase * 7) -
                           0.008F * part.lever);
    } else if (part.kind == PlantPart::Kind::leaves && wind != 0) {
      pose.shift = {static_cast<int>(rustle * 1.7F * wave(0.6F + part.phase, part.phase * 13)),
                    static_cast<int>(rustle * 1.1F * wave(1.1F + part.phase, part.phase * 29))};
    }
  }
  if (burnt != nullptr) burnt->hide(poses_);
  layer_->draw(painting, placing, poses_);
  if (!portrait.canopy) return;
  layer_->roof({portrait.canopy->area.moved({plant.position.x, plant.position.z}),
                plant.position.y + clamp(portrait.canopy->height, 2, 4),
                portrait.canopy->cover * mix(0.2F, 0.85F, portrait.season.leaves), true});
  if (!species.look.evergreen) shed_leaves(plant, portrait, wind);
}

void PlantSway::shed_leaves(const Specimen& plant, const Portrait& portrait, float wind) const {
  const PlantSeason& season = portrait.season;
  const float torn = season.leaves * clamp((magnitude(wind) - 8) / 4, 0, 2);
  const int count = static_cast<int>((season.shedding + torn) *
                                     lesser(portrait.canopy->area.size().x, 12) * 1.5F);
  constexpr float speed = 1.4F;
  const double period = plant.species->growth.height / speed + 1;
  const Color color = mix(season.leaf_color, plant.species->look.autumn, season.turned);
  const Pen pen = layer_->pen().finished(PixelFinish::bare);
  for (int leaf = 0; leaf < count; ++leaf) {
    const double turns = seconds_ / period + hash_random(plant.seed, leaf).unit();
    Random random = hash_random(plant.seed, leaf, static_cast<std::int64_t>(turns));
    const Vec2 start = random.within(portrait.canopy->area);
    const float height = random.between(portrait.canopy->height, portrait.height * 0.8F);
    const auto age = static_cast<float>((turns - std::floor(turns)) * period);
    if (age * speed > height) continue;
    const float phase = random.unit();
    const Vec3 from = plant.position + Vec3{start.x, height, start.y};
    Vec3 at = fallen(*air_, from, age, {speed, 0.45F, 0.35F, phase});
    at.y = greater(at.y, plant.position.y);
    const Vec3 pixel = pen.locate(at);
    const bool flat = wave(1.7F, phase) > 0;
    for (const Int2 part : {Int2{}, flat ? Int2{1, 0} : Int2{0, 1}})
      pen.put(pixel_holding(pixel.xy()) + part, pixel.z, toned(color, flat ? 0.8F : -0.4F));
  }
}

}  // namespace orrery::detail
