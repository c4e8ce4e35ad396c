// Trees, shrubs and vines: their wood, and where their leaves go.
#include <orrery/plugins/plants/detail/paint_leaves.hpp>

namespace orrery::detail {
namespace {

class BarkBrush {
 public:
  BarkBrush(const Specimen& plant, const PlantShape& shape)
      : look_(&plant.species->look),
        key_(plant.seed),
        height_(plant.species->growth.height * shape.size),
        mossy_(clamp(2 * shape.age - 0.6F, 0, 1) * height_ * 0.12F) {
    for (std::size_t i = 0; i < tones_.size(); ++i) {
      const Color living = i < 4 ? look_->bark : look_->upper_bark;
      tones_[i] = toned(mix(living, rgb(0x8c8478), lesser(4 * shape.decay, 0.7F)),
                        static_cast<float>(i % 4) * 0.95F - 2.1F);
    }
  }

  Color operator()(const Dab& dab) const {
    const auto [x, y] = dab.pixel;
    const auto roll = [&](int across, int down) {
      return hash_random(key_, across * 8192 + down).unit();
    };
    const float rise = dab.point.y / height_;
    const float streak = roll(x, (y + 4096 + x * x * 3) / 4);
    float level = 2.05F - 1.5F * dab.facing.x + 0.7F * dab.facing.y;
    bool upper = rise + 0.25F * streak > 0.5F;
    switch (look_->marks) {
      case BarkMarks::furrowed: level += streak < 0.3F ? -1.0F : streak > 0.85F ? 0.7F : 0; break;
      case BarkMarks::plated:
        level += roll((x + 4096) / 2, (y + 4096 + x / 2) / 3) < 0.3F ? -0.9F : 0;
        break;
      case BarkMarks::banded:
        // The lower bark shows as dashes in the upper, and takes over at the foot.
        upper = roll((x + 4096 + y * y) / 3, y) > 0.15F && streak * 0.13F < rise + 0.02F;
        break;
      default: level += streak < 0.12F ? 0.8F : 0;
    }
    const Color color = tones_[(upper ? 4 : 0) + static_cast<int>(clamp(level, 0, 3))];
    return dab.point.y < mossy_ * (streak + dab.facing.x * 0.6F) ? mix(color, rgb(0x4c7030), 0.6F)
                                                                 : color;
  }

 private:
  const PlantLook* look_;
  std::uint64_t key_;
  float height_;
  float mossy_;  ///< metres up the stem
  std::array<Color, 8> tones_;
};

class WoodyPainter {
 public:
  WoodyPainter(const Specimen& plant, const PlantShape& shape, Portrait& portrait, Easel& easel)
      : plant_(plant),
        look_(plant.species->look),
        shape_(shape),
        portrait_(portrait),
        easel_(easel),
        bark_(BarkBrush(plant, shape)),
        leaves_(look_, portrait.season, shape.crown.value_or(Bounds{}), shape.size > 0.35F),
        clump_(look_.clump * mix(0.3F, 1, shape.size)),
        first_parts_(shape.limbs.size()) {}

  void paint() {
    std::optional<Pen> pen;
    for (std::size_t i = 0; i < shape_.limbs.size(); ++i) {
      const Limb& limb = shape_.limbs[i];
      const std::span<const LimbNode> nodes = shape_.nodes_of(limb);
      const bool has_own_part = limb.order <= 1;
      if (has_own_part) pen = begin_limb(limb, parent_part_of(limb), nodes.front().at);
      first_parts_[i] = easel_.latest();
      if (limb.order == Limb::twig && portrait_.season.leaves > 0.9F && shape_.decay == 0) continue;
      for (std::size_t node = 1; node < nodes.size(); ++node) {
        if (limb.order == 0 && node > 1 && (node - 1) % nodes_a_part == 0)
          pen = begin_limb(limb, easel_.latest(), nodes[node - 1].at);
        paint_stretch(*pen, limb, nodes[node - 1], nodes[node], node + 1 == nodes.size());
      }
    }
    if (shape_.decay > 0 || look_.leaves == LeafShape::sprays) return;
    for (std::size_t i = 0; i < shape_.limbs.size(); ++i) paint_clumps(i);
    paint_litter();
  }

 private:
  static constexpr std::size_t nodes_a_part = 5;  ///< of a stem

  [[nodiscard]] int part_at(std::size_t index, float along) const {
    const Limb& limb = shape_.limbs[index];
    if (limb.order > 0) return first_parts_[index];
    const std::span<const LimbNode> nodes = shape_.nodes_of(limb);
    std::size_t node = 0;
    while (node + 2 < nodes.size() && nodes[node + 1].along < along) ++node;
    return first_parts_[index] + static_cast<int>(node / nodes_a_part);
  }
  [[nodiscard]] int parent_part_of(const Limb& limb) const {
    return limb.parent < 0 ? Easel::no_part : part_at(limb.parent, limb.forks_at);
  }

  Pen begin_limb(const Limb& limb, int parent, Vec3 joint) {
    const Vec3 way = normalized(shape_.nodes_of(limb).back().at - joint);
    const bool clings = plant_.species->form == PlantForm::vine && limb.order == 0;
    portrait_.parts.push_back({clings            ? PlantPart::Kind::still
                               : limb.order == 0 ? PlantPart::Kind::stem
                                                 : PlantPart::Kind::limb,
                               hash_random(limb.id).unit(),
                               limb.order > 0             ? way.y
                               : parent == Easel::no_part ? 0.3F
                                                          : 1});
    const bool is_spray =
        limb.order > 0 && look_.leaves == LeafShape::sprays && portrait_.season.leaves > 0;
    if (is_spray)
      portrait_.parts.back().foliage = mix(joint, shape_.nodes_of(limb).back().at, 0.7F);
    return easel_.part(parent, joint, is_spray);
  }

  void paint_stretch(const Pen& pen, const Limb& limb, const LimbNode& from, const LimbNode& to,
                     bool is_last) {
    const float pixels = from.radius * pen.projection().pixels_per_metre();
    if (pixels < (limb.order == 0 ? 0.3F : 0.5F)) {
      pen.line(from.at, to.at, toned(look_.twigs, limb.order == Limb::twig ? 0.5F : -0.3F));
    } else {
      // A stroke's round end would reach past a cut.
      const LimbNode& end = shape_.nodes_of(limb).back();
      const float room = limb.is_cut && pixels > 1.2F ? end.along - end.radius : end.along;
      const Pen round = pen.facing({0.2F, 0, 1});
      if (from.along < room)
        round.stroke(from.at, from.radius, shape_.along(limb, lesser(to.along, room)).at, to.radius,
                     bark_);
      if (to.along > room) round.cone(from.at, from.radius, to.at, to.radius, bark_);
    }
    const std::uint64_t key = hash_random(limb.id, static_cast<int>(from.along * 100)).state;
    if (is_last && limb.is_cut && shape_.decay == 0) {
      const Color wood = mix(rgb(0xe8c890), rgb(0x787068), lesser(limb.years_cut / 4, 1));
      const Vec3 face =
          to.at + normalized(to.at - from.at) * (0.7F / pen.projection().pixels_per_metre());
      pen.cone(to.at, to.radius * 0.9F, face, to.radius * 0.9F, wood);
      pen.dot(face, wood);
    }
    if (limb.order == 0) paint_fungi(pen, from, to, hash_random(key));
    if (look_.leaves != LeafShape::sprays || portrait_.season.leaves == 0 ||
        limb.order == Limb::twig)
      return;
    if (limb.order > 0 || (is_last && !limb.is_cut)) {
      const float length = shape_.nodes_of(limb).back().along;
      leaves_.paint_spray(pen, from.at, to.at,
                          lesser(clump_, 0.4F + 0.4F * length) * (is_last ? 0.6F : 1), key);
    }
  }

  void paint_fungi(const Pen& pen, const LimbNode& from, const LimbNode& to, Random random) const {
    const float scale = pen.projection().pixels_per_metre();
    if (look_.fungi.a == 0 || from.radius * scale < 1.3F ||
        from.along > 0.4F * portrait_.height + 1 ||
        !random.chance(shape_.age * 1.5F - 1 + 2 * shape_.decay))
      return;
    const int side = random.chance(0.5F) ? -1 : 1;
    const Vec3 at =
        pen.locate(mix(from.at, to.at, 0.5F) +
                   Vec3{static_cast<float>(side) * to.radius * 0.7F, 0, from.radius * 1.2F});
    for (int shelf = 0; shelf < 2; ++shelf) {
      const int width = static_cast<int>(scale * random.between(0.2F, 0.34F)) + 1 - shelf;
      for (int x = 0; x < width; ++x) {
        const Int2 pixel = pixel_holding(at.xy()) + Int2{side * x, shelf * 3};
        pen.put(pixel, at.z, look_.fungi, {0, 1, 0.4F});
        if (x + 1 < width) pen.put(pixel + Int2{0, 1}, at.z, toned(look_.fungi, -2));
      }
    }
  }

  void paint_clumps(std::size_t index) {
    const Limb& limb = shape_.limbs[index];
    const PlantSeason& season = portrait_.season;
    if (limb.order == Limb::twig || season.leaves + season.flowers + season.fruit == 0) return;
    const float length = shape_.nodes_of(limb).back().along;
    // A short side limb is within the bunch of the one that bears it.
    if (limb.order == 2 && length < clump_ * 0.55F && !limb.is_shoot) return;
    const float leafy =
        limb.order == 0 && plant_.species->form == PlantForm::tree ? 0 : look_.leafy;
    for (int i = limb.is_cut ? 1 : 0; static_cast<float>(i) * clump_ * 1.3F <= leafy * length;
         ++i) {
      if (easel_.latest() >= PosedPainting::most_parts - 2) return;
      const float along = length - static_cast<float>(i) * clump_ * 1.3F;
      Random random = hash_random(limb.id, 6, i);
      const Vec3 center = shape_.along(limb, along).at;
      const float radius = lesser(clump_ * random.between(0.7F, 1.15F), 0.15F + length * 0.8F);
      portrait_.parts.push_back({PlantPart::Kind::leaves, random.unit(), 0, center});
      leaves_.paint_clump(easel_.part(part_at(index, along), center, true), center, radius,
                          random.bits());
    }
  }

  /// Fallen leaves and fruit.
  void paint_litter() {
    const PlantSeason& season = portrait_.season;
    if (!shape_.crown || look_.evergreen || season.shedding == 0) return;
    portrait_.parts.emplace_back();
    const Pen pen = easel_.part().facing({0, 1, 0});
    const Vec3 size = shape_.crown->size();
    const float scale = pen.projection().pixels_per_metre();
    Random random = hash_random(plant_.seed, 11);
    const int count = static_cast<int>(size.x * size.z * scale * scale * 0.035F * season.shedding);
    for (int i = 0; i < count; ++i) {
      const Vec2 off = random.in_disc(0.6F);
      const Vec3 at{off.x * size.x, 0.6F / scale, off.y * size.z};
      const Color color = toned(look_.autumn, random.chance(0.5F) ? -1.2F : -0.3F);
      pen.line(at, at + Vec3{1 / scale, 0, 0},
               i % 16 == 0 && season.fruit > 0 ? look_.fruit.color : color);
    }
  }

  const Specimen& plant_;
  const PlantLook& look_;
  const PlantShape& shape_;
  Portrait& portrait_;
  Easel& easel_;
  Brush bark_;
  LeafPainter leaves_;
  float clump_;
  std::vector<int> first_parts_;  ///< by limb
};

}  // namespace

Portrait woody_portrait(const Specimen& plant, const PlantShape& shape, float share_of_year,
                        const Projection& projection, PortraitOptions options) {
  Portrait portrait;
  if (shape.decay == 0 && !options.bare) portrait.season = season_of(plant, share_of_year);
  if (options.fallen) portrait.season.shedding = 0;
  Specimen at_origin = plant;
  at_origin.position = {};
  portrait.canopy = canopy_of(at_origin, shape);
  Vec3 reach;
  for (const LimbNode& node : shape.nodes) {
    reach = {greater(reach.x, magnitude(node.at.x)), greater(reach.y, node.at.y),
             greater(reach.z, magnitude(node.at.z))};
  }
  portrait.height = reach.y;
  const Species& species = *plant.species;
  const float margin =
      species.look.clump * 1.9F + species.growth.girth * 2 + 4 / projection.pixels_per_metre();
  const Bounds room{{-reach.x - margin, -margin, -reach.z}, reach + Vec3{margin, margin, 0}};
  // Leaves move by a pixel or two against each other, so those deep in the crown never show.
  portrait.painting = {
      projection, room, [&](Easel& easel) { WoodyPainter(plant, shape, portrait, easel).paint(); },
      portrait.season.leaves < 0.5F                                                        ? 0
      : species.look.leaves == LeafShape::broad || species.look.leaves == LeafShape::tufts ? 2
                                                                                           : 1};
  return portrait;
}

}  // namespace orrery::detail
