#include <orrery/plugins/plants/species.hpp>

#include <vector>

#include <orrery/core/name.hpp>

namespace orrery {

Result<> Species::check() const {
  struct Range {
    std::string_view field;
    float value;
    float low;
    float high;
  };
  const auto count = [](int number) { return static_cast<float>(number); };
  for (const Range& range : std::initializer_list<Range>{
           {"growth.height", growth.height, 0.01F, 60},
           {"growth.spread", growth.spread, 0.01F, 20},
           {"growth.girth", growth.girth, 0.001F, 3},
           {"growth.years", growth.years, 0.1F, 10'000},
           {"growth.lifespan", growth.lifespan, 1, 100'000},
           {"growth.shade", growth.shade, 0, 1},
           {"growth.stems", count(growth.stems), 1, 32},
           {"growth.splay", growth.splay, 0, 1.5F},
           {"branching.bare", branching.bare, 0, 0.95F},
           {"branching.widest", branching.widest, 0.01F, 0.95F},
           {"branching.dome", branching.dome, 0, 1},
           {"branching.ragged", branching.ragged, 0, 0.9F},
           {"branching.thickness", branching.thickness, 0, 1},
           {"branching.spacing", branching.spacing, growth.height / 100, 100},
           {"branching.whorl", count(branching.whorl), 1, 8},
           {"branching.low_rise", branching.low_rise, -1.5F, 1.5F},
           {"branching.high_rise", branching.high_rise, -1.5F, 1.5F},
           {"branching.bend", branching.bend, -10, 10},
           {"branching.twig_bend", branching.twig_bend, -10, 10},
           {"branching.crook", branching.crook, 0, 1},
           {"branching.stoutness", branching.stoutness, 0, 4},
           {"branching.side_limbs", branching.side_limbs, 0, 1},
           {"branching.shoots", count(branching.shoots), 0, 8},
           {"stems.density", stems.density, 1, 30'000},
           {"stems.toughness", stems.toughness, 0, 1e12F},
           {"stiffness", stiffness, 0.01F, 1000},
           {"look.clump", look.clump, is_woody() ? growth.height / 100 : 0, 4},
           {"look.leafy", look.leafy, 0, 1},
           {"look.flowers.amount", look.flowers.amount, 0, 1},
           {"look.flowers.size", look.flowers.size, 0, 1},
           {"look.flowers.spike", look.flowers.spike, 0, 1},
           {"look.fruit.amount", look.fruit.amount, 0, 1},
           {"look.fruit.size", look.fruit.size, 0, 1}}) {
    if (!(range.value >= range.low && range.value <= range.high)) {
      return Error{ErrorCode::malformed,
                   fmt::format("give `{}` from {} to {}, not {}.", range.field, range.low,
                               range.high, range.value)};
    }
  }
  if (is_woody() &&
      count(growth.stems * branching.whorl) * growth.height / branching.spacing > 1000)
    return Error{ErrorCode::too_large,
                 "it would have over 1000 limbs on its stems. Give a greater `branching.spacing`."};
  for (const YearSpan span : {look.in_leaf, look.flowers.season, look.fruit.season}) {
    if (!(span.from >= 0 && span.from <= span.to && span.to <= 1)) {
      return Error{ErrorCode::malformed,
                   fmt::format("a span of the year runs forwards within 0 to 1, not from {} to {}.",
                               span.from, span.to)};
    }
  }
  return {};
}

Result<const Species*> Herbarium::find(const std::string& name) const {
  if (const auto found = species.find(name); found != species.end()) return &found->second;
  std::vector<std::string> known;
  known.reserve(species.size());
  for (const auto& entry : species) known.push_back(entry.first);
  return Error{ErrorCode::not_found, unknown_name("species", name, known)};
}

Result<> Herbarium::check() const {
  for (const auto& [name, one] : species) {
    if (const Result<> sound = one.check(); !sound)
      return Error{ErrorCode::malformed,
                   fmt::format("species \"{}\": {}", name, sound.error().message)};
  }
  return {};
}

}  // namespace orrery
