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

/// They may share an end, from which they part.
bool is_in_the_way(const Grid& grid, const Deck& other, const Deck& deck,
                   std::span<const Int2> under) {
  const std::vector<Int2> theirs = cells_under(grid, other.from, other.to);
  const auto is_under_theirs = [&](Int2 cell) {
    return std::ranges::find(theirs, cell) != theirs.end();
  };
  return is_under_theirs(deck.from) || is_under_theirs(deck.to) ||
         std::ranges::any_of(under, [&](Int2 cell) {
           return cell == other.from || cell == other.to || is_under_theirs(cell);
         });
}

}  // namespace

Result<Deck> plan_bridge(const Survey& survey, const BridgeType& type, Int2 from, Int2 to,
                         std::span<const Deck> planned) {
  const Grid& grid = survey.grid();
  if (!(type.width > 0 && type.rise >= 0 && type.cost >= CellTraits::least_cost &&
        type.cost <= CellTraits::most_cost))
    return no_site(
        "its type needs a width above 0, a rise from 0, and a cost that a cell could have.");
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
  for (const Int2 index : under) {
    const SurveyedCell& cell = survey.at(index);
    const float along =
        dot(grid.center_of(index) - start, grid.center_of(to) - start) / (span * span);
    const float drop = survey.at(from).land + climb * along - cell.land;
    if (!grid.holds(index)) return no_site("it would leave the board.");
    if (cell.solid && cell.height > drop) return no_site("a wall is in the way.");
    if (drop < -type.rise / 2 - 1e-3F) return no_site("the land is in the way.");
    spans_something = spans_something || cell.admits(Medium::water) || !cell.admits(Medium::land) ||
                      !cell.floor || drop >= type.least_drop;
  }
  if (!spans_something) return no_site("there is no water or gorge to cross.");
  const auto clashes = [&](const Deck& other) { return is_in_the_way(grid, other, deck, under); };
  if (std::ranges::any_of(planned, clashes) ||
      std::ranges::any_of(survey.decks(), clashes, &SurveyedDeck::deck))
    return no_site("another bridge is in the way.");
  return deck;
}

}  // namespace orrery
