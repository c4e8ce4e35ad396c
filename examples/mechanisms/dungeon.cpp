// The kinds, and what no rule can say: steering the hero, and entering a level.
#include "dungeon.hpp"

#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

namespace mechanisms {
namespace {

struct GateRow {
  std::optional<float> width;
  std::optional<Vec2> size;
  float rotation = 0;
};
struct GuardRow {
  float speed = 3.5F;
};

Result<Steering> steering_of(const GuardRow& row) {
  if (!(row.speed >= 0 && row.speed <= 20)) return Error{.message = "give a speed from 0 to 20."};
  return Steering{row.speed, 30};
}

Result<> check_unturned(float rotation) {
  if (rotation == 0) return {};
  return Error{.message = "it cannot be turned. Give it no rotation."};
}

Result<std::tuple<Box, Fixture>> bars_of(const GateRow& row) {
  ORRERY_TRY(check_unturned(row.rotation));
  const float width = row.width.value_or(row.size ? row.size->x : 2);
  if (!(width >= 1 && width <= largest_space.x)) {
    return Error{.message = fmt::format("give a width from 1 to {}.", largest_space.x)};
  }
  if (row.size && *row.size != Vec2{width, 1}) {
    return Error{.message = fmt::format("its size must be [{}, 1]: its width, by 1 metre.", width)};
  }
  return std::tuple(Box{{width, 1}}, Fixture{{width, 1}});
}

void steer_hero(Actions actions, Query<Course, With<Hero>> heroes) {
  heroes.each([&](Course& course) {
    course.direction = {actions.axis("left", "right"), actions.axis("down", "up")};
  });
}

void play_on(Commands<PlayOn> asked, Resource<const Options> options,
             Resource<const Briefing> briefing, Query<const Effects, With<Hero>> heroes,
             Stages stages) {
  if (asked.empty()) return;
  Options next = *options;
  heroes.each([&](const Effects& effects) {
    if (effects.has("rich") && !briefing->next.empty()) next.level = briefing->next;
  });
  stages.enter("dungeon", next);
}

}  // namespace

void define_kinds(Kinds& kinds) {
  constexpr Box body{{0.7F, 0.7F}};
  kinds.section<Briefing>("briefing");

  kinds
      .add("hero", Hero{}, body, Mobility{}, Collider{}, Steering{5, 50},
           Rotation::from_angle(-pi / 2))
      .plays("heavy")
      .needs("at");
  kinds
      .add<GuardRow>("guard", Guard{}, body, Mobility{}, Collider{}, Rotation::from_angle(-pi / 2),
                     steering_of)
      .plays("guard", "heavy")
      .needs("at");
  // With no course, Steering is friction.
  kinds.add("crate", Crate{}, Box{{0.9F, 0.9F}}, Collider{}, Mobility{}, Steering{0, 25})
      .plays("crate", "heavy")
      .needs("at");

  kinds.add("lever", Lever{}, Box{{1.6F, 1.6F}}, Sensor{}).plays("lever", "mechanism").needs("at");
  kinds.add("plate", Plate{}, Box{{0.6F, 0.6F}}, Sensor{}).plays("plate", "mechanism").needs("at");
  kinds.add("trapdoor", Trapdoor{}, Fixture{.solid = false})
      .plays("mechanism")
      .in("trapdoors")
      .needs("at");
  kinds.add<GateRow>("gate", Gate{}, Collider{}, bars_of).plays("mechanism").needs("at");
  kinds.add("chest", Chest{}, Box{{1.3F, 1.3F}}, Sensor{}).plays("chest").needs("at");

  kinds.add("torch", Torch{}).needs("at");
  kinds.add("banner", Banner{}).needs("at");
}

Result<> load_dungeon(Resource<const Options> options, const BoardFiles& files) {
  return files.set_up(options->level);
}

Result<> fit_space(Resource<Space> space, Resource<const CellMap> map,
                   Resource<const Options> options) {
  const Grid& grid = map->grid;
  *space = {grid.bounds().size(), Edges::stop};
  if (grid == Grid{.count = grid.count} && space->size.x <= largest_space.x &&
      space->size.y <= largest_space.y)
    return {};
  return Error{ErrorCode::malformed,
               fmt::format("give a board of up to {} by {} squares of one metre, from [0, 0].",
                           largest_space.x, largest_space.y),
               {options->level}};
}

Result<> settle_briefing(Resource<Briefing> briefing, Resource<const Options> options,
                         Service<Assets> assets) {
  const auto refusal = [&](std::string message) {
    return Error{ErrorCode::malformed, std::move(message), {options->level}};
  };
  if (briefing->title.size() > longest_title || briefing->hint.size() > longest_hint) {
    return refusal(fmt::format("give `briefing` a title of up to {} bytes and a hint of up to {}.",
                               longest_title, longest_hint));
  }
  if (briefing->next.empty()) return {};
  namespace fs = std::filesystem;
  const fs::path level = options->level;
  const auto is_own = [&](const fs::path& file) { return assets->find(file) != file; };
  fs::path beside = (level.parent_path() / briefing->next).lexically_normal();
  // Without the dot, one of the game's own levels would be found first.
  if (!is_own(level) && is_own(beside)) beside = "." / beside;
  std::error_code ignored;
  if (fs::is_regular_file(assets->find(beside), ignored)) {
    briefing->next = beside.generic_string();
  } else if (!is_own(briefing->next) ||
             !fs::is_regular_file(assets->find(briefing->next), ignored)) {
    return refusal(
        fmt::format("the `next` level \"{}\" is neither beside this file nor one of "
                    "the game's own.",
                    briefing->next));
  }
  return {};
}

std::vector<PlacedSystem> systems() { return {before<Motion>(steer_hero), play_on}; }

}  // namespace mechanisms
