// Where a bridge may stand.
#include <orrery/plugins/bridges/bridges.hpp>

namespace orrery {
namespace {

Error no_site(std::string why) { return {ErrorCode::malformed, std::move(why)}; }

/// Those that it passes over, without its ends.
std::vector<Int2> cells_under(const Grid& grid, Int2 from, Int2 to) {
  std::vector<Int2> cells;
  grid.walk(grid.center_of(from), grid.center_of(to), [&](const CellSpan& span) {
    if (span.cell != from && span.cell != to) cells.push_back(span.cell);
    return true;
  });
  return cells;
}

float distance_to(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  return length(point - from - way * clamp_number(dot(point - from, way) / dot(way, way), 0, 1));
}

/// Whether the point is beside the deck's middle line, between its ends, and nearer than `reach`.
bool is_beside(const Grid& grid, const Deck& deck, Vec2 point, float reach) {
  const Vec2 from = grid.center_of(deck.from);
  const Vec2 to = grid.center_of(deck.to);
  return dot(point - from, to - from) > 0 && dot(point - to, from - to) > 0 &&
         distance_to(point, from, to) < reach * 0.999F;
}

/// They may share an end, from which they part.
bool is_in_the_way(const Grid& grid, const Deck& other, const Deck& deck,
                   std::span<const Int2> under) {
  const std::vector<Int2> theirs = cells_under(grid, other.from, other.to);
  const auto is_under_theirs = [&](Int2 cell) {
    return std::ranges::find(theirs, cell) != theirs.end();
  };
  const auto is_their_end = [&](Int2 cell) { return cell == other.from || cell == other.to; };
  if (is_under_theirs(deck.from) || is_under_theirs(deck.to) ||
      std::ranges::any_of(under, is_their_end) || std::ranges::any_of(under, is_under_theirs))
    return true;
  if (is_their_end(deck.from) || is_their_end(deck.to)) return false;
  const auto reaches_over = [&](const Deck& a, const Deck& b) {
    return std::ranges::any_of(std::array{0.0F, 0.5F, 1.0F}, [&](float along) {
      const Vec2 point = mix(grid.center_of(b.from), grid.center_of(b.to), along);
      return is_beside(grid, a, point, (a.width + b.width) / 2);
    });
  };
  return reaches_over(deck, other) || reaches_over(other, deck);
}

}  // namespace

Result<> check_bridge_type(const BridgeType& type) {
  if (type.width > 0 && type.width < 1e6F && type.longest > 0 && type.rise >= 0 &&
      type.steepest >= 0 && type.cost >= CellTraits::least_cost &&
      type.cost <= CellTraits::most_cost)
    return {};
  return no_site(
      "a type of bridge needs `width` and `longest` above 0, `rise` and `steepest` from 0, and a "
      "`cost` that a cell could have.");
}

Result<Deck> plan_bridge(const Survey& survey, const BridgeType& type, Int2 from, Int2 to,
                         const BridgeWorks& works) {
  const Grid& grid = survey.grid();
  ORRERY_TRY(check_bridge_type(type));
  for (const Int2 end : {from, to}) {
    if (!grid.holds(end)) return no_site("an end is off the board.");
    if (!survey.at(end).admits(Medium::land) || !survey.at(end).floor)
      return no_site("both ends must be on firm land.");
  }
  const Vec2 start = grid.center_of(from);
  const float span = length(grid.center_of(to) - start);
  const float climb = survey.at(to).land - survey.at(from).land;
  if (!(span <= type.longest * 1.0001F))
    return no_site(fmt::format("it would be {:.1f} m long, and may be {:g}.", span, type.longest));
  if (!(magnitude(climb) <= type.steepest * span)) return no_site("it would be too steep.");

  const Deck deck{from, to, type.width, type.rise, type.cost};
  const std::vector<Int2> under = cells_under(grid, from, to);
  bool spans_something = false;
  const auto drop_to = [&](Int2 index) {
    const float along =
        dot(grid.center_of(index) - start, grid.center_of(to) - start) / (span * span);
    return survey.at(from).land + climb * along - survey.at(index).land;
  };
  const auto is_wall = [&](Int2 index) {
    return survey.at(index).solid && survey.at(index).height > drop_to(index);
  };
  bool meets_wall = std::ranges::any_of(under, is_wall);
  grid.each_near(Rect::around(start, Vec2{2, 2} * (span + type.width)), [&](Int2 index) {
    meets_wall = meets_wall ||
                 (is_wall(index) && is_beside(grid, deck, grid.center_of(index), type.width / 2));
  });
  if (meets_wall) return no_site("a wall is in the way.");
  for (const Int2 index : under) {
    const SurveyedCell& cell = survey.at(index);
    const float drop = drop_to(index);
    if (!grid.holds(index)) return no_site("it would leave the board.");
    if (drop < -type.rise / 2 - 1e-3F) return no_site("the land is in the way.");
    spans_something = spans_something || cell.admits(Medium::water) || !cell.admits(Medium::land) ||
                      !cell.floor || drop >= type.min_drop;
  }
  if (!spans_something) return no_site("there is no water or gorge to cross.");
  const auto clashes = [&](const Deck& other) { return is_in_the_way(grid, other, deck, under); };
  const auto stands_in_the_way = [&](const SurveyedDeck& other) {
    return std::ranges::count(works.removed, other.entity) == 0 && clashes(other.deck);
  };
  if (std::ranges::any_of(works.built, clashes) ||
      std::ranges::any_of(survey.decks(), stands_in_the_way))
    return no_site("another bridge is in the way.");
  return deck;
}

}  // namespace orrery
