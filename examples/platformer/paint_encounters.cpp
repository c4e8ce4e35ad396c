// Chests and monsters that their level gives no picture.
#include "paint.hpp"

namespace platformer {
namespace {

Image chest_art() {
  return pixel_art({"...################...", "..#yGllllllllllllyG#..", ".#wyGwwwwwwwwwwwwyGw#.",
                    "#wwyGwwwwwdwwwwwwyGwd#", "#wwyGwwdwwwwwwdwwyGwd#", "#ddyGddddddddddddyGdd#",
                    "#yyyyyyyy####yyyyyyyG#", "#GGGGGGG#cyyG#GGGGGGG#", "#########y##G#########",
                    "#wwyGwww#y##G#wwwyGwd#", "#wwyGwww#yGGG#wwwyGwd#", "#ddyGdddd####ddddyGdd#",
                    "#wwyGwwwwwwwwwwwwyGwd#", "#wwyGwwdwwwwwwdwwyGwd#", "#GGGGGGGGGGGGGGGGGGGG#",
                    "######################"},
                   {{'#', palette::ink},
                    {'c', palette::cream},
                    {'y', palette::gold},
                    {'G', rgb(0xd99a2b)},
                    {'l', rgb(0xc9794a)},
                    {'w', rgb(0x9c5234)},
                    {'d', rgb(0x6b3430)}});
}

/// It looks to the right.
Image slime_art() {
  return pixel_art({".......######.......", ".....##llllbb##.....", "....#llccllbbbb#....",
                    "...#llccllbbbbbb#...", "..#blllbbbbbbbbbb#..", "..#bllbb##bbbbb##b#.",
                    ".#bbbbbbb##bbb##bb#.", ".#bbbbbbcc#bbbcc#b#.", ".#bbbbbbc##bbbc##bb#",
                    "#bbbbbbbc##bbbc##bb#", "#dbbbbbbbbbbbbbbbbb#", "#dbbbbbbbb#####bbbb#",
                    "#ddbbbbbbb#c#c#bbbd#", "#dddbbbbbbbbbbbbddd#", "#dddddbbbbbbbdddddd#",
                    ".#dddddddddddddddd#.", "..################.."},
                   {{'#', palette::ink},
                    {'c', palette::cream},
                    {'l', rgb(0xa8f5ec)},
                    {'b', rgb(0x4cc9d6)},
                    {'d', rgb(0x2f86b3)}});
}

void paint_encounters(Painting& painting, const PlatformLevel& level) {
  painting.current.query<const Thing, const Position>().each([&](Entity entity, const Thing& thing,
                                                                 const Position& position) {
    if (thing.item >= level.items.size() || level.items[thing.item].gid) return;
    const Rect box = level.items[thing.item].box;
    const Vec2 at = painting.position_of(entity, position).xy();
    Sprite sprite{.position = at - Vec2{0, box.size().y / 2}, .pivot = pivots::bottom, .z = -0.5F};
    if (thing.role == LevelRole::chest) {
      sprite.image = "chest";
      sprite.size = Vec2{22, 16} * dot_size;
    } else if (thing.role == LevelRole::monster) {
      const float wobble = 0.06F * orrery::sin(seconds_since(painting, 0) * 7 + box.min.x);
      const Velocity* velocity = painting.current.get<Velocity>(entity);
      sprite.image = "slime";
      sprite.size = box.size() * Vec2{1 + wobble, 0.94F - wobble};
      if (velocity != nullptr && velocity->x < 0) sprite.flip = Flip::horizontal;
    }
    if (sprite.image) painting.frame.sprite(sprite);
  });
}

}  // namespace

Result<> add_encounters(Scenes& scenes) {
  ORRERY_TRY_ASSIGN(const auto level, level_of(scenes));
  scenes.atlas().add("chest", chest_art());
  scenes.atlas().add("slime", slime_art());
  scenes.add([level](Painting& painting) { paint_encounters(painting, *level); });
  return {};
}

}  // namespace platformer
