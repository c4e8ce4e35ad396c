// Roll with WASD, and jump with Space. Change anything here while `orrery dev` runs, and save.
#include "game.hpp"

namespace game {

constexpr float speed = 5;  // metres a second
constexpr float jump = 7;
constexpr float gravity = 18;

Model init(const pure::Config& /*config*/) {
  Model model;
  for (const float x : {3.0F, 6.0F, -3.0F, -6.0F}) model.coins.push_back({x, 0, 0});
  return model;
}

Model roll(Model model, const pure::Input& input, float dt) {
  model.ball += to_vec3(input.direction() * speed * dt);
  return model;
}

Model fall(Model model, const pure::Input& input, float dt) {
  if (model.ball.z == 0) model.climb = input.pressed("jump") ? jump : 0;
  model.climb -= gravity * dt;
  model.ball.z = greater(model.ball.z + model.climb * dt, 0);
  return model;
}

Model collect(Model model) {
  const auto is_touched = [&](Vec3 coin) { return length(coin - model.ball) < 0.8F; };
  model.score += static_cast<int>(std::erase_if(model.coins, is_touched));
  return model;
}

Model step(Model model, const pure::Input& input, float dt) {
  return pure::pipeline(roll, fall, collect)(std::move(model), input, dt);
}

pure::Scene view(const Model& model) {
  constexpr Vec3 lift{0, 0, 0.5F};
  pure::Scene scene{.camera = pure::Camera::following(to_vec3(model.ball.xy()), {0, -9, 6})};
  scene.draws.push_back(
      {.mesh = "cube", .position = -lift, .scale = {20, 12, 1}, .tint = rgb(0x7fb069)});
  scene.draws.push_back(
      {.id = 1, .mesh = "sphere", .position = model.ball + lift, .tint = rgb(0xe8604c)});
  for (const Vec3 coin : model.coins) {
    scene.draws.push_back({.mesh = "sphere",
                           .position = coin + lift,
                           .scale = {0.6F, 0.15F, 0.6F},
                           .tint = rgb(0xffd23c)});
  }
  scene.captions.push_back({"Coins: " + std::to_string(model.score)});
  return scene;
}

}  // namespace game

ORRERY_GAME { return pure_game({.title = "starter"}, game::init, game::step, game::view); }
