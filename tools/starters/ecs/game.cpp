// Walk with WASD. Change anything here while `orrery dev` runs, and save.
#include "game.hpp"

namespace game {

constexpr float speed = 5;  // metres a second

void populate(Spawner spawner) {
  spawner.spawn(Hero{}, Named{std::string("hero")}, Position{12, 6.75F},
                Look{.tint = rgb(0xe8604c)});
  for (const float x : {15.0F, 18.0F, 9.0F, 6.0F}) {
    spawner.spawn(Coin{}, Position{x, 6.75F}, Look{.size = {0.5F, 0.5F}, .tint = rgb(0xffd23c)});
  }
}

void walk(Time time, Actions actions, Query<Position, With<Hero>> heroes) {
  const Vec2 way = normalized(Vec2{actions.axis("left", "right"), actions.axis("down", "up")});
  heroes.each([&](Position& at) { at.set_xy(at.xy() + way * speed * time.dt()); });
}

void collect(Query<const Position, With<Hero>> heroes, Query<const Position, With<Coin>> coins,
             Spawner spawner, Resource<Score> score) {
  heroes.each([&](const Position& hero) {
    coins.each([&](Entity coin, const Position& at) {
      if (length(at.xy() - hero.xy()) > 0.7F) return;
      spawner.despawn(coin);
      ++score->coins;
    });
  });
}

void show_score(Painting& painting) {
  painting.frame.set_background(rgb(0x2b3a4a));
  painting.frame.overlay().text(
      "Coins: " + std::to_string(painting.current.resource<Score>()->coins), {20, 20},
      {.height = 30});
}

}  // namespace game

ORRERY_GAME {
  using namespace game;
  return Game{{.title = "starter"},
              stage("field")
                  .space({.size = {24, 13.5F}})
                  .spawn(populate)
                  .systems(walk, collect)
                  .controls(pure::usual_controls())
                  .scenes(paint_looks, show_score)};
}
