// The code of docs/aseprite.md and docs/ldtk.md.
#include "aseprite.snippets.hpp"
#include "ldtk.snippets.hpp"
#include "support/files.hpp"

namespace orrery::testing {
namespace {

TEST(ImportManual, a_tag_gives_its_sprites) {
  const Scratch folder;
  save_png(folder / "hero.png", Image({2, 1})).value();
  folder.write("hero.json", R"({"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}},
{"frame":{"x":1,"y":0,"w":1,"h":1}}],
"meta":{"frameTags":[{"name":"walk","from":0,"to":1,"direction":"reverse"}]}})");
  Assets assets(folder / "");
  Atlas atlas;
  EXPECT_EQ(::manual::aseprite::load_walk(assets, atlas).value(),
            (std::vector<std::string>{"hero/1", "hero/0"}));
  EXPECT_TRUE(atlas.contains("hero/1"));
}

TEST(ImportManual, the_ldtk_sample_has_ladders_and_a_mob_in_its_cellar) {
  ORRERY_NEEDS_DATA("ldtk");
  namespace page = ::manual::ldtk;
  const std::filesystem::path file = data_path("ldtk/Typical_2D_platformer_example.ldtk");
  EXPECT_EQ(page::find_ladders(file)->size(), 21U + 7 + 11 + 3);
  const RunningGame game = RunningGame::start(Game{{}, page::cellar(file)}).value();
  std::vector<page::Mob> mobs;
  game.world().query<const page::Mob>().each([&](const page::Mob& mob) { mobs.push_back(mob); });
  ASSERT_EQ(mobs.size(), 1U);
  EXPECT_EQ(mobs[0].loot, std::vector{page::Loot::healing_plant});
  EXPECT_EQ(mobs[0].patrol, (std::vector<Vec2>{{11.5F, 5.5F}}));
}

}  // namespace
}  // namespace orrery::testing
