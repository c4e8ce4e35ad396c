#include <orrery/plugins/plants/growth.hpp>

#include <algorithm>
#include <limits>

#include <orrery/core/random.hpp>

namespace orrery {
namespace {

constexpr std::size_t most_limbs = 6000;
constexpr int most_steps = 40;  ///< of one limb

/// The share of its full size that a plant has after that share of its years of growth.
float grown_share(float time) {
  const float left = exp(-2.6F * greater(time, 0));
  return (1 - left) * (1 - 0.45F * left);
}

/// The outline to which one stem's limbs grow.
struct Crown {
  /// Metres by which a point is within it, for a limb of that vigour.
  [[nodiscard]] float room_at(Vec3 point, float vigour) const {
    const float share = (point.y - bottom) / (top - bottom);
    const float widest = form->widest;
    float width = 0;
    if (share < widest) {
      const float down = lesser((widest - share) / widest, 1);
      width = mix(1, 0.55F, down * down);
    } else {
      const float up = (share - widest) / (1 - widest);
      width = mix(1 - up, up < 1 ? square_root(1 - up * up) : 1 - up, form->dome);
    }
    const Vec2 off{point.x - axis.x, (point.z - axis.z) / greater(form->thickness, 0.02F)};
    return lesser(radius * vigour * width - length(off), point.y - 0.03F * top);
  }

  const Branching* form;
  Vec3 axis;
  float bottom;
  float top;
  float radius;
};

/// What a limb begins with.
struct Bud {
  std::uint64_t id = 0;
  int parent = -1;
  int order = 0;
  float forks_at = 0;
  Vec3 at;
  Vec3 way;
  float length = 0;  ///< at most
  float radius = 0;  ///< likewise
  bool is_shoot = false;
};

class Grower {
 public:
  Grower(const Specimen& plant, double year, std::span<const LimbCut> cuts, int finest)
      : finest_(finest),
        year_(year),
        growth_(plant.species->growth),
        form_(plant.species->branching),
        living_until_(std::min(year, plant.death())),
        step_(clamp(growth_.height / 18, 0.1F, 2)) {
    const auto age = static_cast<float>(living_until_ - plant.sown);
    shape_.size = grown_share(age / growth_.years);
    if (plant.ages) {
      shape_.age = age / static_cast<float>(plant.death() - plant.sown);
      shape_.decay = static_cast<float>((year - living_until_) / (plant.gone() - plant.death()));
    }
    for (const LimbCut& cut : cuts) {
      if (cut.plant == plant.id && cut.year <= year) cuts_.push_back(cut);
    }
    // A stem goes on thickening after it has stopped rising.
    girth_ = growth_.girth * shape_.size * mix(0.45F, 1.2F, grown_share(age / growth_.years / 3));
    stature_ = hash_random(plant.seed, 1).between(0.85F, 1.08F);
    for (int stem = 0; stem < growth_.stems; ++stem) add_stem(plant.seed, stem);
  }

  PlantShape take() { return std::move(shape_); }

 private:
  void add_stem(std::uint64_t seed, int stem) {
    Random random = hash_random(seed, 2, stem);
    const float side =
        growth_.stems == 1
            ? random.between(-1, 1)
            : mix(-1, 1,
                  (static_cast<float>(stem) + random.unit()) / static_cast<float>(growth_.stems));
    const Vec3 way =
        normalized(Vec3{tan(side * growth_.splay), 1, 0} +
                   Vec3{0, 0, random.between(-1, 1) * growth_.splay * form_.thickness});
    const float vigour = growth_.stems == 1 ? 1 : random.between(0.7F, 1);
    const float apart = growth_.stems == 1 ? 0 : side * growth_.spread * 0.2F;
    grow({.id = random.bits(),
          .at = {apart, 0, 0},
          .way = way,
          .length = greater(growth_.height * stature_ * shape_.size * vigour, 0.05F),
          .radius = girth_ * vigour},
         nullptr);
  }

  /// Its path is the same at every age, and only its end moves. Gives its length.
  float walk(const Bud& bud, const Crown* crown, Random random) {
    const float vigour = random.between(1 - form_.ragged, 1.05F);
    const float step = step_ * (bud.order == 0 ? 1 : bud.order == 1 ? 0.8F : 0.5F);
    const float bend = bud.order == 0   ? 0.25F / step_
                       : bud.order == 1 ? form_.bend
                                        : form_.twig_bend;
    const float crook = form_.crook * (bud.order == 0 ? 0.55F : 1);
    LimbNode node{bud.at};
    Vec3 way = bud.way;
    shape_.nodes.push_back(node);
    for (int i = 0; i < most_steps && node.along < bud.length; ++i) {
      float stride = lesser(step, bud.length - node.along);
      bool leaves_crown = false;
      if (crown != nullptr && bud.order <= 2) {
        const float before = greater(crown->room_at(node.at, vigour), 0);
        const float after = crown->room_at(node.at + way * stride, vigour);
        leaves_crown = after < 0;
        if (leaves_crown) stride *= greater(before / (before - after), i == 0 ? 0.3F : 0);
      }
      node = {node.at + way * stride, 0, node.along + stride};
      shape_.nodes.push_back(node);
      if (leaves_crown) break;
      const Vec3 wander = random.within_bounds({{-1, -1, -1}, {1, 1, 1}}) * crook;
      way = normalized(way + Vec3{wander.x, wander.y + bend * step, wander.z * form_.thickness});
    }
    return node.along;
  }

  /// Where it ends, for a cut or for rot.
  [[nodiscard]] float end_of(const Bud& bud, float whole) const {
    const float rot = bud.order == 0
                          ? 1.6F * shape_.decay - 0.6F
                          : shape_.decay * static_cast<float>(bud.order * bud.order) * 1.5F;
    float end = whole * (1 - clamp(rot, 0, 1));
    for (const LimbCut& cut : cuts_) {
      if (cut.limb == bud.id) end = lesser(end, cut.along);
    }
    return end;
  }

  void grow(const Bud& bud, const Crown* crown) {
    if (shape_.limbs.size() == most_limbs || !(bud.length > 0)) return;
    const auto first = static_cast<std::uint32_t>(shape_.nodes.size());
    const float whole = walk(bud, crown, hash_random(bud.id, 1));
    const float end = end_of(bud, whole);
    if (!(end > 0)) return shape_.nodes.resize(first);
    float radius = bud.radius;
    if (bud.order > 0)
      radius = lesser(radius, girth_ * form_.stoutness * whole / (growth_.height * shape_.size));
    for (LimbNode& node : std::span(shape_.nodes).subspan(first)) {
      const float left = 1 - node.along / whole;
      node.radius =
          radius * (bud.order == 0 ? left * (0.6F + 0.4F * left) + 0.03F : 0.9F * left + 0.1F);
    }
    if (bud.parent < 0) shape_.nodes[first].radius *= 1.3F;

    Limb limb{bud.id,       bud.parent,  bud.order,
              bud.forks_at, first,       static_cast<std::uint32_t>(shape_.nodes.size()) - first,
              end < whole,  bud.is_shoot};
    const Vec3 tip = shape_.nodes.back().at;
    if (limb.is_cut) {
      for (const LimbCut& cut : cuts_) {
        if (cut.limb == bud.id && cut.along == end)
          limb.years_cut = greater(limb.years_cut, static_cast<float>(year_ - cut.year));
      }
      const LimbNode last = shape_.along(limb, end);
      while (shape_.nodes.back().along >= end) shape_.nodes.pop_back();
      shape_.nodes.push_back(last);
      limb.count = static_cast<std::uint32_t>(shape_.nodes.size()) - first;
    } else if (shape_.decay == 0) {
      const Bounds old = shape_.crown.value_or(Bounds{tip, tip});
      shape_.crown = Bounds{to_vec3(lesser(old.min.xy(), tip.xy()), lesser(old.min.z, tip.z)),
                            to_vec3(greater(old.max.xy(), tip.xy()), greater(old.max.z, tip.z))};
    }
    const int index = static_cast<int>(shape_.limbs.size());
    shape_.limbs.push_back(limb);
    if (bud.order == 0) {
      add_limbs(index, bud.at, tip, whole, end);
    } else if (bud.order < finest_) {
      add_side_limbs(index, whole, end, crown);
    }
    add_shoots(index, whole, end);
  }

  void add_limbs(int index, Vec3 foot, Vec3 tip, float whole, float end) {
    const Limb stem = shape_.limbs[index];
    const float size = lesser(whole / growth_.height, 1);
    const float lowest = whole * form_.bare * mix(0.5F, 1, size);
    Crown crown{&form_,
                {},
                foot.y + lowest,
                greater(tip.y, foot.y + lowest + 0.01F),
                growth_.spread * stature_ * size * mix(1.3F, 1, size)};
    float along = 0;
    float turn = hash_random(stem.id, 2).unit() * tau;
    for (int place = 0;; ++place) {
      Random random = hash_random(stem.id, 3, place);
      along += form_.spacing * (0.4F + 0.8F * along / growth_.height) * random.between(0.8F, 1.2F);
      if (along >= end) return;
      turn += 2.4F;  // the golden angle
      if (along < lowest) continue;
      const LimbNode node = shape_.along(stem, along);
      crown.axis = node.at;
      const float rise = mix(form_.low_rise, form_.high_rise, (along - lowest) / (whole - lowest));
      for (int i = 0; i < form_.whorl; ++i) {
        const Vec2 out = direction(turn + tau * (static_cast<float>(i) + random.between(0, 0.3F)) /
                                              static_cast<float>(form_.whorl));
        const Vec2 up = direction(rise + random.between(-0.12F, 0.12F));
        grow({random.bits(), index, 1, along, node.at,
              normalized(Vec3{out.x * up.x, up.y, out.y * up.x * form_.thickness}),
              // It needs the time in which the stem has grown past it.
              (whole - along) * 1.4F + 0.02F * whole, node.radius * 0.8F},
             &crown);
      }
    }
  }

  void add_side_limbs(int index, float whole, float end, const Crown* crown) {
    const Limb limb = shape_.limbs[index];
    const float spacing = step_ * (limb.order == 1 ? 0.85F : 0.42F);
    for (int place = 0;; ++place) {
      Random random = hash_random(limb.id, 4, place);
      const float along = spacing * (static_cast<float>(place) + random.between(0.7F, 1.3F));
      if (along >= end) return;
      if (along < 0.25F * whole) continue;
      const LimbNode node = shape_.along(limb, along);
      const Vec3 way = normalized(node.at - shape_.along(limb, along - 0.1F * step_).at);
      const float side = (place % 2 == 0 ? 1.0F : -1.0F) * random.between(0.6F, 1.1F);
      const Vec3 aside{-way.y * side + way.z * side, way.x * side * (0.3F + 0.7F * form_.dome),
                       random.between(-0.8F, 0.8F) * form_.thickness};
      const float room = lesser((whole - along) * 2, spacing) + (whole - along) + 0.25F * whole;
      grow({random.bits(), index, limb.order + 1, along, node.at, normalized(way + aside),
            room * form_.side_limbs * random.between(0.7F, 1.1F), node.radius * 0.7F},
           crown);
    }
  }

  void add_shoots(int index, float whole, float end) {
    const Limb limb = shape_.limbs[index];
    for (const LimbCut& cut : cuts_) {
      // A cut may be made again in an earlier year.
      const auto is_its_twin = [&](const LimbCut& other) {
        return other.limb == cut.limb && other.along == cut.along && other.year < cut.year;
      };
      if (cut.limb != limb.id || std::ranges::any_of(cuts_, is_its_twin) ||
          cut.year >= living_until_ || cut.along > whole)
        continue;
      // The roots of a whole plant feed them, so they grow quickly.
      const float share =
          grown_share(static_cast<float>(living_until_ - cut.year) / growth_.years * 2.5F);
      for (int shoot = 0; shoot < form_.shoots; ++shoot) {
        Random random = hash_random(limb.id, 5, shoot, static_cast<int>(cut.along * 1000));
        const float along =
            cut.along - lesser(cut.along * 0.5F, step_ * 0.5F) * random.between(0.15F, 1);
        if (along >= end) continue;
        const LimbNode node = shape_.along(limb, along);
        const float side = mix(
            -1, 1, (static_cast<float>(shoot) + random.unit()) / static_cast<float>(form_.shoots));
        const Vec3 way = normalized(node.at - shape_.nodes[limb.first].at) * 0.5F +
                         Vec3{side * 0.9F, 0.7F, random.between(-0.4F, 0.4F) * form_.thickness};
        grow({random.bits(), index, limb.order, along, node.at, normalized(way),
              (whole - along) * share * random.between(0.55F, 0.8F), node.radius * 0.5F * share,
              true},
             nullptr);
      }
    }
  }

  int finest_;  ///< the last order that it grows
  double year_;
  const PlantGrowth& growth_;
  const Branching& form_;
  double living_until_;
  float step_;  ///< metres between a stem's nodes
  float girth_ = 0;
  float stature_ = 1;
  std::vector<LimbCut> cuts_;
  PlantShape shape_;
};

}  // namespace

double Specimen::death() const {
  if (!ages) return std::numeric_limits<double>::infinity();
  return sown + species->growth.lifespan * hash_random(seed, 3).between(0.75F, 1.25F);
}

double Specimen::gone() const {
  return death() + (species->is_woody() ? lesser(0.12F * species->growth.lifespan, 20) : 0);
}

LimbNode PlantShape::along(const Limb& limb, float metres) const {
  const std::span<const LimbNode> own = nodes_of(limb);
  for (std::size_t i = 1; i < own.size(); ++i) {
    if (own[i].along < metres) continue;
    const float share =
        clamp_number((metres - own[i - 1].along) / (own[i].along - own[i - 1].along), 0, 1);
    return {mix(own[i - 1].at, own[i].at, share), mix(own[i - 1].radius, own[i].radius, share),
            greater(metres, 0)};
  }
  return own.back();
}

PlantShape shape_of(const Specimen& plant, double year, std::span<const LimbCut> cuts) {
  if (!plant.species->is_woody() || !plant.stands_in(year)) return {};
  // One that has too many limbs goes without its finest.
  for (int finest = Limb::twig;; --finest) {
    PlantShape shape = Grower(plant, year, cuts, finest).take();
    if (shape.limbs.size() < most_limbs || finest == 1) return shape;
  }
}

PlantShape severed_from(const PlantShape& shape, const LimbCut& cut) {
  PlantShape part{.size = shape.size, .age = shape.age, .decay = shape.decay};
  std::vector<int> numbers(shape.limbs.size(), -1);
  for (std::size_t i = 0; i < shape.limbs.size(); ++i) {
    Limb limb = shape.limbs[i];
    const bool is_first = limb.id == cut.limb && shape.nodes_of(limb).back().along > cut.along;
    const int parent = limb.parent < 0 ? -1 : numbers[limb.parent];
    if (!is_first && (parent < 0 || (parent == 0 && limb.forks_at <= cut.along))) continue;
    const auto first = static_cast<std::uint32_t>(part.nodes.size());
    if (is_first) part.nodes.push_back(shape.along(limb, cut.along));
    for (const LimbNode& node : shape.nodes_of(limb)) {
      if (!is_first || node.along > cut.along) part.nodes.push_back(node);
    }
    limb.parent = parent;
    limb.order = is_first ? std::min(limb.order, 1) : limb.order;
    limb.first = first;
    limb.count = static_cast<std::uint32_t>(part.nodes.size()) - first;
    numbers[i] = static_cast<int>(part.limbs.size());
    part.limbs.push_back(limb);
  }
  if (!part.limbs.empty()) part.crown = shape.crown;
  return part;
}

std::optional<LimbPlace> nearest_limb(const PlantShape& shape, Vec3 point) {
  std::optional<LimbPlace> best;
  for (const Limb& limb : shape.limbs) {
    const std::span<const LimbNode> nodes = shape.nodes_of(limb);
    for (std::size_t i = 1; i < nodes.size() && limb.order < Limb::twig; ++i) {
      const Vec3 way = nodes[i].at - nodes[i - 1].at;
      const float share = clamp_number(dot(point - nodes[i - 1].at, way) / dot(way, way), 0, 1);
      const LimbNode node{nodes[i - 1].at + way * share,
                          mix(nodes[i - 1].radius, nodes[i].radius, share),
                          mix(nodes[i - 1].along, nodes[i].along, share)};
      const float distance = length(point - node.at) - node.radius;
      if (!best || distance < best->distance) best = LimbPlace{limb.id, node, distance};
    }
  }
  return best;
}

PlantSeason season_of(const Specimen& plant, float share_of_year) {
  const PlantLook& look = plant.species->look;
  const float share = wrap(share_of_year + hash_random(plant.seed, 4).between(-0.012F, 0.012F), 1);
  const auto [from, to] = look.in_leaf;
  const float ripe = clamp((share - from - 0.07F) / 0.08F, 0, 1);
  PlantSeason season{.leaves = 1,
                     .flowers = look.flowers.season.at(share, 0.02F),
                     .fruit = look.fruit.season.at(share, 0.04F),
                     .leaf_color = mix(look.fresh, look.summer, ripe)};
  if (look.evergreen) {
    season.leaf_color = mix(look.summer, look.fresh, YearSpan{from, from + 0.25F}.at(share, 0.08F));
    return season;
  }
  season.leaves = look.in_leaf.at(share, 0.07F);
  season.turned = share < from ? 1 : clamp((share - to + 0.2F) / 0.11F, 0, 1);
  season.shedding = YearSpan{to - 0.16F, to}.at(share, 0.05F);
  return season;
}

}  // namespace orrery
