// Entities as meshes, and the cameras that go with them.
#include <meshes.snippets.hpp>

#include "models.hpp"

namespace orrery::testing {

TEST(MeshLooks,
     an_entity_is_drawn_between_its_ticks_with_its_clip_in_game_time_and_is_followed_at_an_offset) {
  RunningGame game = RunningGame::start(Game{{}, manual::meshes::yard()},
                                        {.asset_folder = source_path("examples/sprout/assets")})
                         .value();
  game.run(29, {.held = {{"right"}}}).value();
  const World before(game.world().snapshot());
  game.step({.held = {{"right"}}}).value();
  Presenter presenter;
  const Frame& frame = *presenter.paint(game, before, 0.5F, {64, 36}).value();
  const MeshList& list = frame.mesh_list();
  const auto posed = std::ranges::find_if(list.batches(), [&](const MeshBatch& batch) {
    return list[batch.first].pose != MeshInstance::at_rest;
  });
  ASSERT_NE(posed, list.batches().end());
  const Vec3 hero{3 * 29.5F / 60, 0, 0};
  EXPECT_TRUE(is_near(list[posed->first].position, hero));
  EXPECT_TRUE(is_near(frame.camera().eye(), hero + Vec3{0, -8, 5}, 1e-3F));
  EXPECT_EQ(list.view().shading.lamp_count, 1U);

  const ReadyMesh& mesh = *list.shelf().find("sprout");
  std::vector<float> wanted(mesh.rest.size());
  Poser().pose(mesh.mesh.rig, {mesh.clip("walk"), 29.5F / 60}, {}, 0, wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i)
    EXPECT_NEAR(list.poses()[list[posed->first].pose + i], wanted[i], 1e-5);
}

TEST(MeshLooks, a_camera_can_stand_still_and_look_at_a_point) {
  RunningGame game = RunningGame::start(Game{{},
                                             stage("s").scenes(look_at({3, 4, 5}, {1, 1, 1}),
                                                               manual::meshes::paint_still_life)})
                         .value();
  Presenter presenter;
  const Frame& frame = *presenter.paint(game, {100, 60}).value();
  EXPECT_TRUE(is_near(frame.camera().eye(), {3, 4, 5}));
  EXPECT_TRUE(is_near(to_vec3(frame.project({1, 1, 1}).value()), {50, 30, 0}, 1e-2F));
  EXPECT_FALSE(frame.mesh_list().empty());
}

}  // namespace orrery::testing
