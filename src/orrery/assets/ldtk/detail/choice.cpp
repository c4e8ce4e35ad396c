#include <orrery/assets/ldtk/detail/choice.hpp>

#include <algorithm>

#include <orrery/core/name.hpp>

namespace orrery::ldtk {
namespace {

bool answers_to(const Level& level, const std::string& name) {
  return level.name == name || level.iid == name;
}

Result<std::size_t> chosen_world(const LdtkProject& project, const LevelChoice& choice) {
  if (choice.world.empty()) {
    const auto first = std::ranges::find_if(project.levels, [&](const Level& level) {
      return choice.levels.empty() || answers_to(level, choice.levels[0]);
    });
    return first != project.levels.end() ? first->world : 0;
  }
  std::vector<std::string> names;
  for (const LdtkProject::World& world : project.worlds) {
    if (world.name == choice.world) return names.size();
    names.push_back(world.name);
  }
  return Error{
      ErrorCode::not_found, unknown_name("world", choice.world, names), {project.file.string()}};
}

}  // namespace

Result<std::vector<const Level*>> chosen_levels(const LdtkProject& project,
                                                const LevelChoice& choice) {
  ORRERY_TRY_ASSIGN(const std::size_t world, chosen_world(project, choice));
  std::vector<const Level*> levels;
  std::vector<std::string> names;
  for (const Level& level : project.levels) {
    if (level.world != world) continue;
    levels.push_back(&level);
    names.push_back(level.name);
  }
  for (const std::string& name : choice.levels) {
    if (std::ranges::none_of(levels, [&](const Level* one) { return answers_to(*one, name); })) {
      return Error{
          ErrorCode::not_found, unknown_name("level", name, names), {project.file.string()}};
    }
  }
  std::erase_if(levels, [&](const Level* level) {
    const auto names_it = [&](const std::string& name) { return answers_to(*level, name); };
    return level->depth != choice.depth.value_or(level->depth) ||
           (!choice.levels.empty() && std::ranges::none_of(choice.levels, names_it));
  });
  if (!levels.empty()) return levels;
  return Error{ErrorCode::not_found,
               fmt::format("the world \"{:.60}\" has no level{}.", project.worlds[world].name,
                           choice.depth ? fmt::format(" at depth {}", *choice.depth) : ""),
               {project.file.string()}};
}

}  // namespace orrery::ldtk
