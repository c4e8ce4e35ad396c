#include <orrery/plugins/plants/paint.hpp>

#include <cmath>
#include <unordered_map>

#include <orrery/core/hash.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/plants/detail/paint_portrait.hpp>
#include <orrery/plugins/plants/detail/paint_sway.hpp>
#include <orrery/plugins/plants/detail/plots.hpp>
#include <orrery/plugins/weather/winds.hpp>

namespace orrery {
namespace {

using detail::Portrait;

constexpr double portraits_a_year = 48;
constexpr std::uint64_t looks_of_a_herb = 8;

Portrait portrait_at(const Specimen& plant, double year, float share_of_year,
                     const Projection& projection, std::span<const LimbCut> cuts,
                     bool bare = false) {
  if (!plant.stands_in(year)) return {};
  if (!plant.species->is_woody()) return detail::herb_portrait(plant, share_of_year, projection);
  return detail::woody_portrait(plant, shape_of(plant, year, cuts), share_of_year, projection,
                                {.bare = bare});
}

Result<> check_scale(const Specimen& plant, const Projection& projection) {
  const Species& species = *plant.species;
  const float reach = species.growth.spread * 1.5F + species.look.clump * 2 +
                      species.growth.height * lesser(species.growth.splay, 1);
  if ((species.growth.height * 1.1F + 2 * reach) * projection.pixels_per_metre() < 3800) return {};
  return Error{ErrorCode::too_large,
               fmt::format("a plant of {} m is too large to paint at {} pixels a metre.",
                           species.growth.height, projection.pixels_per_metre())};
}

void paint_notches(const Pen& pen, const Prunings& prunings, double year) {
  for (const auto& [place, point, size, share] : prunings.notches) {
    if (place.year > year || year > place.year + 1) continue;
    const Vec3 edge = point + Vec3{-size, 0, 0.05F};
    const Vec3 open{0, 0.06F + size * share * 0.6F, 0};
    pen.triangle(edge - open, edge + Vec3{size * (0.6F + 1.4F * share), 0, 0}, edge + open,
                 rgb(0xe8c890));
  }
}

template <class T>
std::uint64_t hash_of(const T& value) {
  return hash_value(ValueView::of(value));
}

}  // namespace

class PlantPainter::Kept {
 public:
  Result<> paint(PixelLayer& layer, const World& world, float fraction) {
    const auto* almanac = world.resource<Almanac>();
    const auto* herbarium = world.resource<Herbarium>();
    if (almanac == nullptr || herbarium == nullptr) return {};
    const Time time = *world.resource<Time>();
    const Instant when = almanac->now(time);
    const auto* prunings = world.resource<Prunings>();
    cuts_ = prunings != nullptr ? prunings->cuts : std::span<const LimbCut>();
    year_ = year_of(when);
    site_ = when.site;
    ORRERY_TRY(take_stock(world, *herbarium, layer.projection().parallel()));
    ORRERY_TRY_ASSIGN(const std::vector<Specimen> plants, specimens_in(world, year_));

    for (const Specimen& plant : plants) ORRERY_TRY(check_scale(plant, layer.projection()));
    shown_.clear();
    fires_.gather(world, year_);
    for (const Specimen& plant : plants) {
      if (is_seen(layer, plant)) show(plant, own_copy_of(plant.species), nullptr);
    }
    for (std::size_t i = 0; i < undergrowth_.size(); ++i) {
      if (is_seen(layer, undergrowth_[i]) && !fires_.has_eaten(undergrowth_[i]))
        undergrowth_sittings_[i] =
            show(undergrowth_[i], undergrowth_[i].species, undergrowth_sittings_[i]);
    }
    {
      const ProfileZone zone("plants.portraits");
      parallel_for(stale_.size(), [&](std::size_t i) { repaint(*stale_[i], layer.projection()); });
      stale_.clear();
    }
    const ProfileZone zone("plants.sway");
    const WeatherAir air(world);
    sway_.begin(layer, air, time.seconds() + (fraction - 1) * time.dt());
    const auto* bark = world.resource<BarkScars>();
    for (const auto& [plant, sitting] : shown_) {
      const Fuel* fuel = fires_.fuel_of(*plant);
      if (fuel != nullptr) sitting->burnt.follow(sitting->portrait, sitting->key, *fuel);
      const PosedPainting* painting = &sitting->portrait.painting;
      if (bark != nullptr && !bark->marks.empty() && plant->species->is_woody())
        painting = &sitting->scarred.of(*painting, *projection_, bark->on(plant->id, year_), time);
      sway_.draw(*plant, sitting->portrait, *painting, fuel != nullptr ? &sitting->burnt : nullptr);
    }
    fires_.paint_scorched_ground(layer);
    if (prunings != nullptr) paint_notches(layer.pen(), *prunings, year_);
    constexpr std::uint64_t frames_kept = 64;
    if (++frame_ % frames_kept != 0) return {};
    std::ranges::fill(undergrowth_sittings_, nullptr);
    std::erase_if(sittings_,
                  [&](const auto& entry) { return entry.second.shown + frames_kept < frame_; });
    return {};
  }

 private:
  /// A portrait, and all that it was painted from.
  struct Sitting {
    Specimen plant;
    double year = 0;
    std::vector<LimbCut> cuts;
    std::uint64_t key = 0;
    std::uint64_t shown = 0;  ///< in that frame
    bool bare = false;
    Portrait portrait;
    detail::PlantChar burnt;
    ScarredPainting scarred;
  };

  Result<> take_stock(const World& world, const Herbarium& herbarium,
                      const Projection& projection) {
    const std::uint64_t species_key = hash_random(hash_of(herbarium), hash_of(site_)).state;
    if (species_key != species_key_ || projection_ != projection) {
      ORRERY_TRY(herbarium.check());
      sittings_.clear();
      herbarium_ = herbarium;
      undergrowth_key_ = 0;
    }
    species_key_ = species_key;
    projection_ = projection;
    own_species_.clear();
    auto own = herbarium_.species.begin();
    for (const auto& entry : herbarium.species)
      own_species_.emplace_back(&entry.second, &own++->second);

    const std::uint64_t key = detail::undergrowth_key(
        world.query<const Position, const Plant>(), world.query<const Position, const TreeStand>(),
        world.query<const Position, const Meadow>(), herbarium, cuts_, year_);
    if (key == undergrowth_key_) return {};
    const ProfileZone zone("plants.undergrowth");
    undergrowth_key_ = 0;
    ORRERY_TRY_ASSIGN(undergrowth_, undergrowth_in(world, year_));
    for (Specimen& plant : undergrowth_) {
      ORRERY_TRY(check_scale(plant, projection));
      plant.species = own_copy_of(plant.species);
      plant.seed %= looks_of_a_herb;
    }
    undergrowth_sittings_.assign(undergrowth_.size(), nullptr);
    undergrowth_key_ = key;
    return {};
  }

  /// The World's species move when it is written or rewound.
  [[nodiscard]] const Species* own_copy_of(const Species* species) const {
    return std::ranges::find(own_species_, species,
                             &std::pair<const Species*, const Species*>::first)
        ->second;
  }

  static bool is_seen(const PixelLayer& layer, const Specimen& plant) {
    const PlantGrowth& growth = plant.species->growth;
    const float side = growth.spread * 1.3F + growth.height * 0.6F + plant.species->look.clump;
    const Vec3 at = layer.projection().project(plant.position);
    const auto [corner, size] = layer.raster().area();
    const float scale = layer.projection().pixels_per_metre(at.z);
    const Rect room{at.xy() - Vec2{side, growth.height + side} * scale,
                    at.xy() + Vec2{side, side} * scale};
    return room.overlaps({to_vec2(corner), to_vec2(corner + size)});
  }

  /// `known` is its sitting, or null.
  Sitting* show(const Specimen& plant, const Species* species, Sitting* known) {
    const auto kind = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(species));
    Sitting& sitting =
        known != nullptr ? *known : sittings_[hash_random(kind, plant.seed, plant.id).state];
    shown_.emplace_back(&plant, &sitting);
    if (std::exchange(sitting.shown, frame_) == frame_) return &sitting;

    // Each has its own days for a new portrait, so that few fall in one frame.
    const Fuel* fuel = fires_.fuel_of(plant);
    const bool bare = fuel != nullptr && detail::PlantChar::is_bare(*fuel);
    const double early = hash_random(plant.seed).unit();
    const double step = std::floor(year_ * portraits_a_year + early);
    std::uint64_t key =
        hash_random(static_cast<std::int64_t>(step), hash_of(plant.sown), plant.ages, bare).state;
    const auto counts = [&](const LimbCut& cut) {
      return cut.plant == plant.id && cut.year <= year_;
    };
    for (const LimbCut& cut : cuts_) key += counts(cut) ? hash_of(cut) : 0;
    if (std::exchange(sitting.key, key) == key) return &sitting;
    sitting.plant = plant;
    sitting.bare = bare;
    sitting.plant.species = species;
    sitting.year = std::max((step - early + 0.5) / portraits_a_year, plant.sown);
    sitting.cuts.clear();
    for (const LimbCut& cut : cuts_) {
      if (counts(cut))
        sitting.cuts.push_back({cut.plant, cut.limb, cut.along, std::min(cut.year, sitting.year)});
    }
    return stale_.emplace_back(&sitting);
  }

  void repaint(Sitting& sitting, const Projection& projection) const {
    const Instant when{.orbit = (sitting.year - 2000) * real_year, .site = site_};
    sitting.portrait = portrait_at(sitting.plant, sitting.year, when.share_of_year(), projection,
                                   sitting.cuts, sitting.bare);
  }

  Herbarium herbarium_;
  std::uint64_t species_key_ = 0;
  std::optional<Projection> projection_;
  std::vector<Specimen> undergrowth_;
  std::vector<Sitting*> undergrowth_sittings_;  ///< null until it is looked up
  std::uint64_t undergrowth_key_ = 0;
  std::unordered_map<std::uint64_t, Sitting> sittings_;  ///< its order is never used
  std::uint64_t frame_ = 1;
  detail::PlantSway sway_;

  // Of this frame.
  double year_ = 0;
  EarthSite site_;
  std::span<const LimbCut> cuts_;
  std::vector<std::pair<const Species*, const Species*>> own_species_;
  std::vector<std::pair<const Specimen*, Sitting*>> shown_;
  detail::PlantFires fires_;
  std::vector<Sitting*> stale_;
};

PlantPainter::PlantPainter() : kept_(std::make_unique<Kept>()) {}
PlantPainter::~PlantPainter() = default;

Result<> PlantPainter::paint(PixelLayer& layer, const World& world, float fraction) {
  return kept_->paint(layer, world, fraction);
}

PosedPainting portrait_of(const Specimen& plant, double year, float share_of_year,
                          const Projection& projection, std::span<const LimbCut> cuts) {
  return portrait_at(plant, year, share_of_year, projection, cuts).painting;
}

ScenesPart plant_painter() {
  return [](Scenes& scenes) -> Result<> {
    scenes.expect_plugin(plugin_name<Plants>(), "plant_painter");
    scenes.add([painter = std::make_shared<PlantPainter>()](Painting& painting) {
      const Result<> drawn =
          painter->paint(painting.frame.pixels(), painting.current, painting.fraction);
      if (!drawn) notify_once("{}", drawn.error().text());
    });
    return {};
  };
}

}  // namespace orrery
