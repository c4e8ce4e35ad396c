#include <orrery/plugins/timber/paint.hpp>

#include <map>

#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/plants/detail/paint_char.hpp>
#include <orrery/plugins/timber/timber.hpp>

namespace orrery {
namespace {

class TimberPainter {
 public:
  void operator()(Painting& painting) {
    const World& world = painting.current;
    const auto* herbarium = world.resource<Herbarium>();
    const auto* almanac = world.resource<Almanac>();
    std::erase_if(kept_,
                  [&](const auto& entry) { return world.get<Timber>(entry.first) == nullptr; });
    if (herbarium == nullptr || almanac == nullptr) return;
    const Time time = *world.resource<Time>();
    const double year = year_of(almanac->now(time));
    world.query<const Timber, const Fuel, const Position>().each(
        [&](Entity entity, const Timber& timber, const Fuel& fuel, const Position& at) {
          const Result<const Species*> species = herbarium->find(timber.species);
          if (!species || timber.shape.limbs.empty()) return;
          PixelLayer& layer = painting.frame.pixels();
          const Projection projection = layer.projection().parallel();
          const Vec3 foot = timber.shape.nodes[0].at;
          const bool bare = year > timber.year + 0.08 || detail::PlantChar::is_bare(fuel);
          const std::uint64_t key =
              hash_random(hash_value(ValueView::of(*species.value())),
                          hash_value(ValueView::of(timber.year)), hash_value(ValueView::of(foot)),
                          timber.seed, timber.shape.nodes.size(), bare)
                  .state;
          Kept& kept = kept_[entity];
          if (std::exchange(kept.key, key) != key || kept.projection != projection) {
            kept.projection = projection;
            kept.portrait = detail::woody_portrait({species.value(), timber.seed}, timber.shape,
                                                   timber.share_of_year, projection, {bare, true});
          }
          if (kept.portrait.parts.empty()) return;
          kept.burnt.follow(kept.portrait, key, fuel, foot);
          poses_.assign(kept.portrait.parts.size(), {});
          for (std::size_t i = 0; i < poses_.size(); ++i)
            poses_[i].upright = kept.portrait.parts[i].kind == detail::PlantPart::Kind::leaves;
          poses_[0].angle = painting.angle_of(entity);
          kept.burnt.hide(poses_);
          const Scars* own = world.get<Scars>(entity);
          Scars scars = own != nullptr ? *own : Scars{};
          for (Decal& decal : scars.decals) decal.at += foot;
          layer.draw(kept.scarred.of(kept.portrait.painting, projection, scars, time),
                     {.position = painting.position_of(entity, at) - foot,
                      .tint = kept.burnt.tint(),
                      .mark = entity.id()},
                     poses_);
        });
  }

 private:
  struct Kept {
    std::uint64_t key = 0;
    std::optional<Projection> projection;
    detail::Portrait portrait;
    detail::PlantChar burnt;
    ScarredPainting scarred;
  };
  std::map<Entity, Kept> kept_;
  std::vector<PartPose> poses_;
};

}  // namespace

Painter timber_painter() { return TimberPainter(); }

}  // namespace orrery
