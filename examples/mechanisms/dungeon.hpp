// What a dungeon is made of.
#pragma once

#include <orrery/assets/store.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/stage.hpp>
#include <orrery/plugins/board/board_files.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/rules/effects.hpp>

namespace mechanisms {

// NOLINTNEXTLINE(google-build-using-namespace)
using namespace orrery;

struct Options {
  std::string level = "vault.yaml";
};

/// A level's section `briefing`.
struct Briefing {
  std::string title;
  std::string hint;
  std::string next;  ///< the level that follows a win, if any
};

inline constexpr std::size_t longest_title = 40;
inline constexpr std::size_t longest_hint = 400;

/// A command: goes to the next level after a win, and otherwise begins this one again.
struct PlayOn {};

struct Hero {};
struct Guard {};
struct Crate {};

struct Gate {};
struct Lever {};
struct Plate {};
struct Trapdoor {};
struct Chest {};
struct Torch {};
struct Banner {};

inline constexpr Vec2 largest_space{64, 36};

void define_rules(Rules& rules);
void define_kinds(Kinds& kinds);
Result<> load_dungeon(Resource<const Options> options, const BoardFiles& files);
/// To the board, which it checks.
Result<> fit_space(Resource<Space> space, Resource<const CellMap> map,
                   Resource<const Options> options);
/// Checks it, and turns `next` into a path that Assets finds.
Result<> settle_briefing(Resource<Briefing> briefing, Resource<const Options> options,
                         Service<Assets> assets);
std::vector<PlacedSystem> systems();

}  // namespace mechanisms
