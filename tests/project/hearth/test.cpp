// The whole game, with no window and no clock.
#include <cstdio>

#include <orrery/testing.hpp>

#include "game.hpp"

namespace hearth {
namespace {

int failures = 0;

void expect(bool holds, const char* claim) {
  if (holds) return;
  std::printf("Not so: %s.\n", claim);
  ++failures;
}

RunningGame start() {
  return RunningGame::start(define_game(), {.asset_folder = ORRERY_ASSETS}).value();
}

const Night& night_of(const RunningGame& game) { return *game.world().resource<Night>(); }

void play(RunningGame& game, const Script& script, Tick until) {
  while (game.tick() < until) game.step(script.at(game.tick())).value();
}

bool shows(RunningGame& game, std::string_view label) {
  Play screen(game, {});
  screen.paint({1280, 720}).value();
  return screen.locate(label).has_value();
}

void idle_wardens_lose() {
  RunningGame game = start();
  expect(shows(game, "Continue"), "play begins at the title");
  game.run(3600, {.commands = {command(EnterStage{"night"})}}).value();
  expect(night_of(game).outcome == Outcome::lost, "idle wardens lose within a minute");
  expect(night_of(game).wave == 2, "the fifth ember outlasts the first wave's four wolves");
  expect(night_of(game).scared == 0, "unlit hay scares no wolf");
  expect(shows(game, "The hearth is cold"), "a loss is shown");
}

void the_demo_wins_across_a_save() {
  RunningGame game = start();
  const Script demo = load_script("demo.yaml", game).value();
  constexpr Tick saved_at = 700;
  play(game, demo, saved_at);
  expect(!game.world().resource<Blazes>()->all.empty(), "hay burns at the save");
  expect(!game.world().query<const Wolf>().empty(), "a wolf is out at the save");
  save_game(game, "hearth-test.save").value();
  RunningGame loaded = start();
  load_game(loaded, "hearth-test.save").value();
  expect(loaded.tick() == saved_at, "a load goes to the tick of the save");

  play(game, demo, demo.end());
  play(loaded, demo, demo.end());
  expect(night_of(game).outcome == Outcome::won, "the demo wins");
  // Four packs from one den, five from two and six from four.
  expect(night_of(game).scared + most_embers - night_of(game).embers == 4 + 10 + 24,
         "each wolf is scared off or takes one ember");
  expect(loaded.fingerprint() == game.fingerprint(), "a loaded game has the same future");
  expect(shows(game, "Dawn"), "a win is shown");
}

}  // namespace
}  // namespace hearth

int main() {
  hearth::idle_wardens_lose();
  hearth::the_demo_wins_across_a_save();
  return hearth::failures == 0 ? 0 : 1;
}
