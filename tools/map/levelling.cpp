#include "levelling.hpp"

#include <algorithm>

namespace orrery::maps {
namespace {

/// Two stations, and the most that their heights may differ by.
struct Tie {
  int first;
  int second;
  int steps;
};

/// Lowers each `high` and raises each `low` until every tie holds among the highs, and among the
/// lows.
void tighten(std::vector<Leeway>& leeways, std::vector<Tie> ties) {
  for (bool changed = true; std::exchange(changed, false); std::ranges::reverse(ties)) {
    for (const auto [first, second, steps] : ties) {
      for (const auto& [from, to] : {std::pair{first, second}, {second, first}}) {
        const Leeway tighter = leeways[to].within(leeways[from].grown(steps));
        changed |= std::exchange(leeways[to], tighter) != tighter;
      }
    }
  }
}

/// The distinct cells of a road, as stations.
struct Profile {
  std::map<int, int> stations;  ///< by cell
  std::vector<Leeway> leeways;
  std::vector<int> wishes;
  std::vector<Tie> ties;
  std::vector<int> repeats;  ///< cells that it covers more than once

  int add(int cell, Leeway leeway, int wish) {
    const auto [entry, is_new] = stations.emplace(cell, static_cast<int>(leeways.size()));
    if (is_new) {
      leeways.push_back(leeway);
      wishes.push_back(wish);
    } else {
      leeways[entry->second] = leeways[entry->second].within(leeway);
      repeats.push_back(cell);
    }
    return entry->second;
  }
};

Profile profile_of(const Worksite& site, const std::vector<Waypoint>& road, const Grade& grade) {
  const Land& land = site.land();
  const auto height = [&](std::size_t i) { return land.heights[road[i].cell]; };
  Profile profile;
  int last = 0;
  for (std::size_t i = 0; i < road.size(); ++i) {
    const int cell = road[i].cell;
    const bool is_inner = i > 0 && i + 1 < road.size();
    const bool is_abutment = road[i].by_bridge || (i + 1 < road.size() && road[i + 1].by_bridge);
    const int wish = is_inner ? (height(i - 1) + 2 * height(i) + height(i + 1)) / 4 : height(i);
    const int station =
        profile.add(cell, is_abutment ? Leeway{height(i), height(i)} : site[cell].leeway, wish);
    const int before = std::exchange(last, station);
    if (i == 0 || road[i].by_bridge) continue;
    const int corner = land.corner(road[i - 1].cell, cell);
    profile.ties.push_back({before, station, corner == no_cell ? grade.straight : grade.diagonal});
    if (corner == no_cell) continue;
    const int middle = profile.add(corner, site[corner].is_fixed ? site[corner].leeway : Leeway{},
                                   (profile.wishes[before] + wish) / 2);
    profile.ties.push_back({before, middle, grade.straight});
    profile.ties.push_back({middle, station, grade.straight});
  }
  return profile;
}

/// The far end of a bridge that the road's other parts are in the way of, or `no_cell`.
int clash_of_bridges(const Worksite& site, const std::vector<Waypoint>& road,
                     const Profile& profile) {
  std::vector<Deck> decks;
  for (std::size_t i = 1; i < road.size(); ++i) {
    const int from = road[i - 1].cell;
    const int to = road[i].cell;
    if (!road[i].by_bridge || site.has_bridge(from, to)) continue;
    if (std::ranges::any_of(site.land().between(from, to),
                            [&](int cell) { return profile.stations.contains(cell); }) ||
        site.bridge_type(from, to, &decks) == nullptr)
      return i + 1 < road.size() ? to : from;
  }
  return no_cell;
}

}  // namespace

Levelling level_road(const Worksite& site, const std::vector<Waypoint>& road, const Grade& grade) {
  Profile profile = profile_of(site, road, grade);
  if (const int clash = clash_of_bridges(site, road, profile); clash != no_cell)
    return {.clash = clash};
  std::vector<Leeway>& leeways = profile.leeways;
  tighten(leeways, profile.ties);
  if (std::ranges::any_of(leeways, &Leeway::is_empty)) {
    const auto overlap = [&](int cell) {
      const Leeway leeway = leeways[profile.stations.at(cell)];
      return leeway.high - leeway.low;
    };
    if (profile.repeats.empty()) return {.clash = road[road.size() / 2].cell};
    return {.clash = *std::ranges::min_element(profile.repeats, {}, overlap)};
  }
  // From the wishes, the highs become the road that only cuts, and the lows the road that only
  // fills. Both keep the grade and the leeways, so their mean does too.
  for (std::size_t i = 0; i < leeways.size(); ++i) {
    const int wish = std::clamp(profile.wishes[i], leeways[i].low, leeways[i].high);
    leeways[i] = {wish, wish};
  }
  tighten(leeways, profile.ties);
  Levelling levelling;
  for (const auto& [cell, station] : profile.stations)
    levelling.heights.emplace(cell, (leeways[station].low + leeways[station].high) >> 1);
  return levelling;
}

}  // namespace orrery::maps
