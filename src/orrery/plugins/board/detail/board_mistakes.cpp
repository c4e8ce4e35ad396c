// What may be wrong with a BoardLayout, and where a file says it.
#include <orrery/codec/node.hpp>
#include <orrery/plugins/board/detail/board_plan.hpp>

namespace orrery::detail {
namespace {

/// A place in the file's section, or the nearest above it that is there.
struct Whereabouts {
  const Node* node;

  Whereabouts operator[](std::string_view key) const {
    if (node == nullptr || node->kind != Node::Kind::map) return *this;
    const auto exact = std::ranges::find(node->children, key, &Node::key);
    const Node* child = exact != node->children.end() ? &*exact : child_called(*node, key);
    return child != nullptr ? Whereabouts{child} : *this;
  }
  Whereabouts operator[](std::size_t index) const {
    const bool has =
        node != nullptr && node->kind == Node::Kind::list && index < node->children.size();
    return has ? Whereabouts{&node->children[index]} : *this;
  }
};

class LayoutReview {
 public:
  LayoutReview(const BoardLayout& layout, const BoardDefaults& all, const Mistakes& known,
               const Node* node)
      : all_(&all), known_(&known) {
    const Whereabouts top{node};
    if (!(layout.side > 1e-6F && layout.side < 1e9F))
      add(top["side"], fmt::format("the cells' side is {}. Give a length above 0.", layout.side));
    need_kind(top["fill"], layout.fill);
    for (const auto& [name, kind] : all.kinds) review(top["kinds"][name], name, kind);
    for (const auto& [key, entry] : all.legend) review(top["legend"][key], key, entry);
    review_rows(top["rows"], layout.rows);
    review_relief(top["relief"], layout.relief);
    for (std::size_t i = 0; i < layout.patches.size(); ++i) {
      const CellPatch& patch = layout.patches[i];
      if (!(patch.area.size().x > 0 && patch.area.size().y > 0))
        add(top["patches"][i]["area"], "give a patch an `area`, with its lowest corner first.");
      if (!patch.kind.empty()) need_kind(top["patches"][i]["kind"], patch.kind);
      if (!patch.role.empty() || patch.kind.empty())
        need(top["patches"][i]["role"], Noun::role, patch.role);
    }
    for (std::size_t i = 0; i < layout.ways.size(); ++i) review(top["ways"][i], layout.ways[i]);
  }

  std::vector<Error> errors;

 private:
  void add(Whereabouts at, std::string message) {
    if (errors.size() == most_errors_told) return;
    errors.push_back(at.node != nullptr ? at.node->value_error(std::move(message))
                                        : Error{ErrorCode::malformed, std::move(message)});
  }
  void need(Whereabouts at, Noun noun, const std::string& name) {
    if (!known_->knows(noun, name)) add(at, known_->unknown(noun, name));
  }
  void need_kind(Whereabouts at, const std::string& name) {
    if (!all_->kinds.contains(name))
      add(at, unknown_name("kind of cell", name, kind_names(all_->kinds)));
  }

  void review(Whereabouts at, const std::string& name, const CellKind& kind) {
    if (!(kind.cost >= CellTraits::least_cost && kind.cost <= CellTraits::most_cost)) {
      add(at["cost"], fmt::format("the cost of \"{}\" is {}. Give one from {} to {}.", name,
                                  kind.cost, CellTraits::least_cost, CellTraits::most_cost));
    }
    for (const auto& [key, value] : {std::pair{"cover", kind.cover}, {"height", kind.height}}) {
      if (value >= 0 && value <= 1e6F) continue;
      add(at[key],
          fmt::format("the {} of \"{}\" is {}. Give one from 0 to a million.", key, name, value));
    }
    for (const std::string& role : kind.roles) need(at["roles"], Noun::role, role);
    for (const std::string& effect : kind.effects) need(at["effects"], Noun::effect, effect);
  }

  void review(Whereabouts at, const std::string& key, const LegendEntry& entry) {
    const std::vector<std::string> alone{key};
    const BoardText text(alone);
    if (text.rows.size() != 1 || text.rows[0].characters[0] != key)
      add(at, fmt::format("the legend has \"{}\". Give one character that is no space.", key));
    if (!entry.cell.empty()) need_kind(at["cell"], entry.cell);
    if (!entry.thing.empty()) need(at["thing"], Noun::kind, entry.thing);
    if (entry.thing.empty() && !entry.side.empty())
      add(at["side"], "only a `thing` has a side. Give one, or leave this out.");
  }

  void review(Whereabouts at, const BoardWay& way) {
    need_kind(at["kind"], way.kind);
    if (!way.ford.empty()) need_kind(at["ford"], way.ford);
    if (!(way.width >= 0 && way.width < 1e9F)) add(at["width"], "give a way a width of 0 or more.");
    if (way.path.size() < 2)
      add(at["path"], "give a way a path of two cells or more, as in [[0, 3], [9, 5]].");
    for (std::size_t i = 0; i < way.path.size(); ++i) {
      const Vec2 cell = to_vec2(way.path[i]);
      if (greater(magnitude(cell.x), magnitude(cell.y)) > Grid::most_cells)
        add(at["path"][i], "this cell is too far from the board.");
    }
  }

  void review_rows(Whereabouts at, const std::vector<std::string>& texts) {
    const BoardText text(texts);
    std::set<std::string_view> told;
    for (std::size_t y = 0; y < text.rows.size(); ++y) {
      const BoardText::Row& row = text.rows[y];
      const auto add_here = [&](std::string message) {
        const std::size_t before = errors.size();
        add(at[row.text], std::move(message));
        // A block's lines begin below its `|`.
        if (errors.size() > before && at.node != nullptr && texts[row.text].ends_with('\n'))
          errors.back().place = {"", errors.back().place.line + 1 + row.line};
      };
      if (const std::size_t wide = text.rows[0].characters.size(); row.characters.size() != wide) {
        add_here(fmt::format("row {} from the top has {} cells, and the first has {}.", y + 1,
                             row.characters.size(), wide));
      }
      for (std::size_t x = 0; x < row.characters.size(); ++x) {
        const std::string_view character = row.characters[x];
        if (all_->legend.contains(std::string(character)) || !told.insert(character).second)
          continue;
        std::string listed;
        for (const auto& [key, entry] : all_->legend) listed += " " + key;
        add_here(fmt::format(
            "cell {} of row {} from the top is \"{}\", which the legend lacks. It has:{}", x + 1,
            y + 1, character, listed));
      }
    }
  }

  void review_relief(Whereabouts at, const std::vector<std::vector<float>>& relief) {
    for (std::size_t y = 0; y < relief.size(); ++y) {
      if (relief[y].empty() || relief[y].size() != relief[0].size()) {
        add(at[y], fmt::format("row {} of the relief has {} heights. Give each row as many as the "
                               "first, and at least one.",
                               y + 1, relief[y].size()));
      }
      for (std::size_t x = 0; x < relief[y].size(); ++x) {
        if (!(magnitude(relief[y][x]) <= 1e6F))
          add(at[y][x], "give a height within a million metres.");
      }
    }
  }

  const BoardDefaults* all_;
  const Mistakes* known_;
};

}  // namespace

std::vector<Error> mistakes_in(const BoardLayout& layout, const BoardDefaults& all,
                               const Mistakes& known, const Node* node) {
  return LayoutReview(layout, all, known, node).errors;
}

}  // namespace orrery::detail
