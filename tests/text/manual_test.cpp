// The code and the YAML of docs/text.md and docs/dialog.md.
#include <orrery/app/presenter.hpp>

#include "dialog.snippets.hpp"
#include "support/files.hpp"
#include "text.snippets.hpp"

namespace orrery::testing {
namespace {

std::string yaml_of_page(std::string_view page) {
  const std::string text = *read_file(source_path(page));
  const std::size_t start = text.find("```yaml\n") + 8;
  return text.substr(start, text.find("```", start) - start);
}

TEST(TextManual, its_ferryman_takes_offence) {
  const Scratch assets;
  assets.write("ferry.yaml", yaml_of_page("docs/dialog.md"));
  RunningGame game =
      RunningGame::start(Game{{}, manual::dialog::landing()}, {.asset_folder = assets / ""})
          .value();
  game.run(6, {.held = {{"talk"}}}).value();
  game.run(6, {.commands = {command(GiveAnswer{"Robber!"})}}).value();
  EXPECT_EQ(game.world().resource<Conversations>()->all.at(0).shown.text, "Swim.");
  EXPECT_TRUE(bears(game.world(), game.world().named("Ivo"), "angry"));
}

TEST(TextManual, its_font_and_table_load_from_the_assets) {
  const Scratch assets;
  assets.write("text/pl.yaml", yaml_of_page("docs/text.md"));
  const Game game{{}, stage("a").scenes(manual::text::load_text, manual::text::paint_names)};
  RunningGame running = RunningGame::start(game, {.asset_folder = assets / ""}).value();
  assets.write("fonts/runes.ttf", "no font");
  EXPECT_TRUE(contains(Presenter().paint(running, {64, 64}).error().text(),
                       R"(runes.ttf: the font "runes" cannot be used)"));
  assets.write("fonts/runes.ttf", *read_file(ORRERY_FONT_BROAD));
  Presenter presenter;
  presenter.paint(running, {64, 64}).value();
  presenter.shared<Preferences>().change("Language", std::string("pl")).value();
  EXPECT_EQ(presenter.shared<Strings>()("{count} coins", {{"count", 22}}), "22 monety");
}

}  // namespace
}  // namespace orrery::testing
