// Sound commands become cues, with the place of whoever gave them.
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/sound/sound_commands.hpp>
#include <orrery/rules/rules.hpp>

#include "portability/scene.hpp"

namespace portability::sound_scene {
using namespace orrery;

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.role("bird", every_tick("calls").when(chance(0.1)).then(self.does(Sound{"call"})));
}

void release_birds(Spawner spawner) {
  for (const float speed : {0.3F, 1.7F, -4.1F}) {
    spawner.spawn(Position{}, Velocity{speed, 1}, plays("bird"));
  }
}

const Scene scene("sound", [](Trail& trail) {
  const Stage wood = stage("wood")
                         .plugins([](Plugins& plugins) {
                           plugins.add<Motion>();
                           plugins.add<SoundCommands>();
                         })
                         .rules(define_rules)
                         .spawn(release_birds);
  RunningGame game = RunningGame::start(Game{{}, wood}).value();
  trail.play(
      game, 150, [](Tick) { return Input{}; },
      [&](const World&) {
        for (const GivenCue& cue : game.cues()) {
          trail.mark_value(*cue.value.view().as<Sound>());
          trail.count("calls");
        }
      });
  trail.require({{"calls", 20}});
});

}  // namespace portability::sound_scene
