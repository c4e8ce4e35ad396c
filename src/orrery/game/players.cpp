#include <orrery/game/players.hpp>

#include <algorithm>
#include <array>
#include <set>

#include <orrery/contracts/side.hpp>
#include <orrery/game/stage.hpp>

namespace orrery {

const Players& Players::of(const World& world) {
  static const Players none;
  const auto* players = world.resource<Players>();
  return players != nullptr ? *players : none;
}

Color Players::color_of(int player) const {
  constexpr std::array by_number{rgb(0x4da3ff), rgb(0xff6b57), rgb(0x6fdc6f), rgb(0xffd24d),
                                 rgb(0xc58cff), rgb(0x4de0d2), rgb(0xff9ad1), rgb(0xe8e8e8)};
  const auto number = static_cast<std::size_t>(std::max(player, 0));
  if (has(player) && all[number].color.a != 0) return all[number].color;
  return by_number[number % by_number.size()];
}

bool Players::owns(int player, const OwnedBy* owner, const OnSide* side) const {
  if (all.empty()) return true;
  if (!has(player)) return false;
  const PlayerSettings& one = all[static_cast<std::size_t>(player)];
  if (owner != nullptr && owner->player) return owner->player.spells(one.name);
  return side != nullptr && side->side && side->side.spells(one.side);
}

bool Players::owns(int player, const World& world, Entity entity) const {
  return world.alive(entity) && owns(player, world.get<OwnedBy>(entity), world.get<OnSide>(entity));
}

std::optional<int> Players::at_mouse(const Feed& feed) const {
  if (!has(feed.player) || all[static_cast<std::size_t>(feed.player)].mouse) return feed.player;
  const auto found = std::ranges::find_if(all, [&](const PlayerSettings& one) {
    return one.mouse && (one.feed.empty() || one.feed == feed.name);
  });
  if (found == all.end()) return std::nullopt;
  return static_cast<int>(found - all.begin());
}

Feed& Players::feed_of(int player, View& view) const {
  if (Feed* named = has(player) ? view.feed(all[static_cast<std::size_t>(player)].feed) : nullptr) {
    return *named;
  }
  const auto found = std::ranges::find(view.feeds, player, &Feed::player);
  return found != view.feeds.end() ? *found : view.feeds.front();
}

Result<> Players::wire(std::vector<Feed>& feeds) const {
  std::vector<std::string> names;
  names.reserve(feeds.size());
  for (const Feed& feed : feeds) names.push_back(feed.name);
  for (const PlayerSettings& one : all) {
    if (one.feed.empty() || std::ranges::count(names, one.feed) != 0) continue;
    return Error{ErrorCode::fault, fmt::format("in `players`: \"{}\" is wired to an {}", one.name,
                                               unknown_name("feed", one.feed, names))};
  }
  for (Feed& feed : feeds) {
    const auto first = std::ranges::find(all, feed.name, &PlayerSettings::feed);
    if (first != all.end()) feed.player = static_cast<int>(first - all.begin());
    if (all.empty() || has(feed.player)) continue;
    return Error{ErrorCode::fault,
                 fmt::format("the feed \"{}\" is of player {}, but `players` lists only 0 to {}.",
                             feed.name, feed.player, all.size() - 1)};
  }
  return {};
}

int player_count(const Stage& stage) {
  int count = std::max(1, static_cast<int>(stage.players.all.size()));
  for (const Binding& binding : stage.controls.all) count = std::max(count, binding.player + 1);
  return count;
}

std::vector<int> pad_players(const Stage& stage, const View& view) {
  std::set<int> players;
  for (std::size_t i = 0; i < stage.players.all.size(); ++i) {
    if (stage.players.all[i].pad) players.insert(static_cast<int>(i));
  }
  if (stage.players.all.empty()) {
    players.insert(0);
    for (const Binding& binding : stage.controls.all) players.insert(std::max(binding.player, 0));
    for (const Feed& feed : view.feeds) players.insert(std::max(feed.player, 0));
  }
  return {players.begin(), players.end()};
}

}  // namespace orrery
