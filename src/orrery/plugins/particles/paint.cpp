#include <orrery/plugins/particles/paint.hpp>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/particles/flight.hpp>

namespace orrery {
namespace {

constexpr std::size_t most_drawn = 3'000'000;  ///< what every Vulkan device takes
constexpr std::size_t particles_in_a_job = 2048;

/// A Spray that may be in sight.
struct SeenSpray {
  std::tuple<Tick, std::uint64_t> order;
  Flight flight;
  std::size_t first = 0;  ///< how many particles come before its own
};

class ParticlePainter {
 public:
  ParticlePainter(std::shared_ptr<const ParticleStyles> styles, Staging staging)
      : styles_(std::move(styles)), staging_(staging) {}

  void operator()(Painting& painting) {
    const Placer placer(painting, staging_);
    const std::size_t total = gather(painting, placer);
    Frame& frame = painting.frame;
    if (placer.wraps()) {
      return each_sprite(frame.atlas(), 0, total, [&](std::size_t, Sprite sprite, Vec3 place) {
        place = to_vec3(painting.space.wrapped(place.xy()), place.z);
        placer.each_copy(place, reach_of(sprite), [&](Vec3 copy) {
          placer.place(sprite, copy);
          frame.sprite(sprite);
        });
      });
    }
    const SpriteSlots slots = frame.sprites(total);
    parallel_for((total + particles_in_a_job - 1) / particles_in_a_job, [&](std::size_t job) {
      const std::size_t first = job * particles_in_a_job;
      each_sprite(frame.atlas(), first, std::min(total, first + particles_in_a_job),
                  [&](std::size_t slot, Sprite sprite, Vec3 place) {
                    placer.place(sprite, place);
                    slots.set(slot, sprite);
                  });
    });
  }

 private:
  /// The oldest first, whatever rows despawning has moved. Gives how many particles they may have.
  std::size_t gather(const Painting& painting, const Placer& placer) {
    seen_.clear();
    const double seconds = painting.seconds();
    painting.current.query<const Spray>().each([&](const Spray& spray) {
      const ParticleStyle* style = styles_->find(spray.style);
      if (style == nullptr) return;
      const Flight flight(spray, *style, painting.current.resource<Time>()->rate, seconds);
      if (flight.size() == 0) return;
      const float widest = 4 * std::ranges::max(style->sizes) * style->scale.high;
      if (placer.may_see(flight.center(), flight.reach() + widest)) {
        seen_.push_back({{spray.since, spray.key}, flight});
      }
    });
    std::ranges::sort(seen_, {}, &SeenSpray::order);
    std::size_t total = 0;
    for (SeenSpray& spray : seen_) spray.first = std::exchange(total, total + spray.flight.size());
    if (total > most_drawn) notify_once("more than {} particles are in sight.", most_drawn);
    return std::min(total, most_drawn);
  }

  void each_sprite(const Atlas& atlas, std::size_t first, std::size_t end, auto visit) const {
    if (first == end) return;
    auto spray = std::ranges::upper_bound(seen_, first, {}, &SeenSpray::first) - 1;
    Name image;
    float aspect = 1;
    for (std::size_t slot = first; slot < end; ++slot) {
      if (slot == spray->first + spray->flight.size()) ++spray;
      const std::optional<Particle> one = spray->flight.particle(slot - spray->first);
      if (!one) continue;
      if (std::exchange(image, one->image) != one->image) {
        const Vec2 pixels = to_vec2(atlas.size_of(image));
        aspect = image && pixels.y > 0 ? pixels.x / pixels.y : 1;
      }
      visit(slot,
            Sprite{.image = image,
                   .size = {one->size * aspect, one->size},
                   .rotation = one->rotation,
                   .tint = one->color},
            one->place);
    }
  }

  std::shared_ptr<const ParticleStyles> styles_;
  Staging staging_;
  std::vector<SeenSpray> seen_;  ///< scratch
};

}  // namespace

ScenesPart particle_painter(ParticleStyles::Definition styles, Staging staging) {
  return [=](Scenes& scenes) -> Result<> {
    Mistakes mistakes;
    auto defined = std::make_shared<const ParticleStyles>(styles, mistakes);
    ORRERY_TRY(mistakes.outcome());
    scenes.expect_plugin("Particles", "particle_painter");
    scenes.add(ParticlePainter(std::move(defined), staging));
    return {};
  };
}

}  // namespace orrery
