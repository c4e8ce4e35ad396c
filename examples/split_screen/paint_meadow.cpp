// The two cameras, and what both see.
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/particles/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>

#include "race.hpp"

namespace race {
namespace {

constexpr Color sky = rgb(0xc4e6ee);
/// Metres from the eye at which the haze hides all. It begins at three fifths of that.
constexpr float sight = 34;
constexpr Staging staging{.sorting = Sorting::distance, .upright = true};

void aim(Painting& painting) {
  painting.current.query<const Runner, const OwnedBy>().each(
      [&](Entity hen, const Runner& runner, const OwnedBy& /*owner*/) {
        if (!Players::of(painting.current).owns(painting.feed.player, painting.current, hen))
          return;
        const auto* before = painting.previous.get<Runner>(hen);
        const float turned = before != nullptr ? wrap_angle(runner.bearing - before->bearing) : 0;
        const CameraRig isometric{
            .height = 15,
            .rotation = runner.bearing - turned * (1 - painting.fraction) - pi / 2,
            .tilt = degrees(55),
            .min_zoom = 0.5F};
        const CameraRig perspective{.height = 11,
                                    .vantage = Vantage::behind,
                                    .tilt = degrees(68),
                                    .field_of_view = degrees(60),
                                    .lift = 1.2F,
                                    .range = 1.3F * sight,
                                    .min_zoom = 0.6F};
        follow_entity(painting, hen, runner.turns_on_the_spot ? perspective : isometric);
      });
}

void paint_haze(Painting& painting) {
  const Camera& camera = painting.frame.camera();
  painting.frame.set_background(sky);
  if (camera.field_of_view == 0) return;
  painting.frame.sprite({.image = "haze",
                         .position = camera.eye().xy(),
                         .size = {4 * sight, 4 * sight},
                         .tint = sky,
                         .z = -0.25F});
}

/// Casts a shadow, and fades what is in the haze or about to cover the lens.
void stand(Appearance& appearance, Painting& painting) {
  Sprite& sprite = appearance.sprite;
  const Camera& camera = painting.frame.camera();
  const float width = 0.85F * sprite.size.x;
  painting.frame.sprite({.image = "spot",
                         .position = sprite.position,
                         .size = {width, width},
                         .tint = rgba(0x16382848),
                         .z = -0.5F});
  if (camera.field_of_view == 0) return;
  const float away = length(sprite.position - camera.eye().xy());
  sprite.tint = sprite.tint.faded(lesser((1 - away / sight) * 4, (away - sprite.size.y) / 2));
}

void bob(Appearance& appearance, Painting& painting, const Crystal& /*crystal*/,
         const Position& place) {
  appearance.sprite.elevation =
      0.3F + 0.12F * orrery::sin(2.5F * static_cast<float>(painting.seconds()) + place.x);
}

}  // namespace

void paint_ground(Painting& painting) {
  const Rect meadow = painting.space.bounds();
  painting.space.each_copy(meadow, painting.frame.visible(), [&](Vec2 shift) {
    painting.frame.sprite(
        {.image = "meadow", .position = meadow.center() + shift, .size = meadow.size(), .z = -1});
  });
}

Result<> add_meadow(Scenes& scenes) {
  scenes.feed({"left", {{0, 0}, {0.5F, 1}}});
  scenes.feed({"right", {{0.5F, 0}, {1, 1}}});
  camera_controls()(scenes);
  scenes.add(aim);
  scenes.add(paint_ground);
  scenes.add(paint_haze);
  selection({.staging = staging})(scenes);
  ORRERY_TRY(Looks(staging).animated(define_figures).each(stand).each(bob)(scenes));
  return scenes.add(particle_painter(define_particles, staging));
}

}  // namespace race
