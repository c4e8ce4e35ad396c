#include "animation.hpp"

namespace platformer {

void define_figures(Figures& figures) {
  for (const char* name : {"fox", "blue fox"}) {
    AnimatedFigure& fox = figures.load(name, "hero.json").faces(Compass::east);
    fox.clip("run").paced(7).event(0, "step").event(3, "step");
    fox.clip("climb").paced(5);
  }
  figures.load("spinning coin", "coin.json");
}

void define_particles(ParticleStyles& styles) {
  ParticleStyle dust{.count = 2,
                     .life = {0.35F, 0.6F},
                     .spread = degrees(110),
                     .speed = {1, 2.5F},
                     .drag = 5,
                     .sizes = {0.22F, 0},
                     .colors = {rgba(0xfff3dccc)}};
  styles.add("dust", dust);
  dust.count = 10;
  dust.area = {0, 0.9F};
  dust.spread = degrees(175);
  dust.speed = {1.5F, 4};
  styles.add("thud", dust);

  ParticleStyle stars{.life = {0.45F, 0.6F},
                      .speed = {3, 6},
                      .drag = 5,
                      .images = {Name("star")},
                      .sizes = {0.45F, 0.3F, 0},
                      .tints = {rgb(0xfff3dc), rgb(0xffe06b)}};
  styles.add("sparkle", stars);
  stars.speed = {6, 10};
  stars.tints.back() = rgb(0x5fe0e6);
  styles.add("magic", stars);
}

void pose_hero(Resource<const Progress> progress,
               Query<Animator, const WalkerState, const Footing, With<Hero>> heroes) {
  heroes.each([&](Animator& animator, const WalkerState& stride, const Footing& footing) {
    const bool rising = dot(stride.velocity, stride.up) > 0;
    animator.state = stride.climbing                       ? Name("climb")
                     : !footing.standing                   ? (rising ? Name("jump") : Name("fall"))
                     : magnitude(stride.velocity.x) > 0.5F ? Name("run")
                     : progress->finished                  ? Name("cheer")
                                                           : Name("idle");
  });
}

void raise_dust(Events<FrameEvent> steps, Events<Leapt> leaps, Events<Landed> landings,
                Events<Flipped> flips, Query<const Box, const WalkerState, With<Hero>> heroes,
                Bursts burst) {
  heroes.each([&](Entity hero, const Box& box, const WalkerState& stride) {
    const auto at_feet = [&](Name style) {
      burst({{.style = style,
              .at = stride.up * -box.half().y,
              .heading = stride.up.xy(),
              .entity = hero}});
    };
    const auto is_own = [&](const auto& event) { return event.entity == hero; };
    const auto is_own_thud = [&](const Landed& landed) {
      return is_own(landed) && landed.speed > 6;
    };
    if (std::ranges::any_of(steps, is_own) && length(stride.velocity) > 5) at_feet("dust");
    if (std::ranges::any_of(leaps, is_own) || std::ranges::any_of(landings, is_own_thud))
      at_feet("thud");
    if (!flips.empty()) burst({{.style = "magic", .entity = hero}});
  });
}

}  // namespace platformer
