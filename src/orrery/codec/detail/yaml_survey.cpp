#include <orrery/codec/detail/yaml_survey.hpp>

#include <algorithm>
#include <map>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/detail/yaml_advice.hpp>
#include <orrery/codec/detail/yaml_events.hpp>
#include <orrery/codec/detail/yaml_text.hpp>
#include <orrery/codec/yaml.hpp>

namespace orrery::detail {
namespace {

using Kind = YamlEvent::Kind;

class Survey {
 public:
  explicit Survey(std::string_view text) : text_(text), events_(text) {}

  Result<std::vector<bool>> run() {
    for (bool found = false;;) {
      ORRERY_TRY_ASSIGN(const YamlEvent root, next(false));
      if (root.kind == Kind::end) return std::move(used_);
      if (found && !root.is_blank()) {
        return error(root, "a second document starts here. Remove the --- before it.");
      }
      found = found || !root.is_blank();
      ORRERY_TRY(visit(root, 0, false));
    }
  }

 private:
  /// Of a value with its aliases expanded.
  struct Extent {
    std::size_t nodes = 0;  ///< 0 while it is still open
    int height = 0;         ///< 0 for a scalar
  };

  [[nodiscard]] Error error(const YamlEvent& at, std::string message,
                            ErrorCode code = ErrorCode::malformed) const {
    return error_at(text_, at.start, std::move(message), code);
  }

  Result<YamlEvent> next(bool in_brackets) {
    ORRERY_TRY_ASSIGN(YamlEvent event, events_.next());
    if (in_brackets) ORRERY_TRY(check_gap(text_, last_end_, event.start));
    last_end_ = event.end;
    return event;
  }

  Result<> charge(const YamlEvent& event, Extent extent, int depth) {
    nodes_ += extent.nodes;
    if (nodes_ > most_yaml_nodes) {
      return error(event,
                   fmt::format("the document has more than {} keys and values by here, with its "
                               "aliases expanded. Make it smaller.",
                               most_yaml_nodes),
                   ErrorCode::too_large);
    }
    if (depth + extent.height <= Node::deepest) return {};
    return error(
        event, fmt::format("lists and maps nest deeper than {} here. Flatten them.", Node::deepest),
        ErrorCode::too_large);
  }

  /// Gives the value's height.
  Result<int> visit(const YamlEvent& event, int depth, bool in_brackets) {
    if (event.kind == Kind::alias) return visit_alias(event, depth);
    ORRERY_TRY(check_tag(event));
    const std::size_t nodes_before = nodes_;
    const std::size_t anchor = extents_.size();
    if (!event.anchor.empty()) {
      anchors_[event.anchor] = anchor;
      extents_.emplace_back();
      used_.push_back(false);
    }
    int height = event.kind == Kind::scalar ? 0 : 1;
    ORRERY_TRY(charge(event, {1 + event.text.size() / 64, height}, depth));
    if (event.kind != Kind::scalar) {
      ORRERY_TRY_ASSIGN(height, visit_children(event, depth + 1, in_brackets || event.brackets));
    } else if (event.plain && !event.is_blank()) {
      // After an anchor or a tag, the scalar itself begins later than its event.
      const bool whole = text_.substr(0, event.end).ends_with(event.text);
      ORRERY_TRY(check_plain_scalar(text_, whole ? event.end - event.text.size() : event.start,
                                    event.end));
    }
    if (!event.anchor.empty()) extents_[anchor] = {nodes_ - nodes_before, height};
    return height;
  }

  Result<int> visit_alias(const YamlEvent& alias, int depth) {
    const auto found = anchors_.find(alias.anchor);
    if (found == anchors_.end()) {
      std::vector<std::string> names;
      for (const auto& [name, index] : anchors_) {
        if (names.size() < most_suggestions && name.size() <= 80) names.push_back(name);
      }
      return error(alias,
                   unknown_name("anchor", alias.anchor, names) +
                       " An anchor comes before its aliases. If this is text, put it in quotes.",
                   ErrorCode::not_found);
    }
    const Extent extent = extents_[found->second];
    if (extent.nodes == 0) {
      return error(alias, "this alias is inside its own anchor, and would never end. Move it out.");
    }
    used_[found->second] = true;
    ORRERY_TRY(charge(alias, extent, depth));
    return extent.height;
  }

  Result<int> visit_children(const YamlEvent& parent, int depth, bool in_brackets) {
    int tallest = 0;
    while (true) {
      ORRERY_TRY_ASSIGN(const YamlEvent child, next(in_brackets));
      if (child.kind == Kind::close) return tallest + 1;
      ORRERY_TRY_ASSIGN(int height, visit(child, depth, in_brackets));
      if (parent.kind == Kind::map) {
        if (height > 0 || child.is_blank()) {
          return error(child, "a key must be a word or a text. Put text with brackets in quotes.");
        }
        ORRERY_TRY_ASSIGN(const YamlEvent value, next(in_brackets));
        ORRERY_TRY_ASSIGN(height, visit(value, depth, in_brackets));
      }
      tallest = std::max(tallest, height);
    }
  }

  [[nodiscard]] Result<> check_tag(const YamlEvent& event) const {
    if (event.tag.empty()) return {};
    for (const char* name : {"str", "int", "float", "bool", "null", "seq", "map", "merge"}) {
      if (event.tag == std::string("tag:yaml.org,2002:") + name) return {};
    }
    return error(event,
                 fmt::format("the tag {} means nothing here. Remove it, or put text that begins "
                             "with ! in quotes.",
                             shown(event.tag)),
                 ErrorCode::unsupported);
  }

  static constexpr std::size_t most_suggestions = 1000;

  std::string_view text_;
  YamlEvents events_;
  std::size_t last_end_ = 0;
  std::size_t nodes_ = 0;
  std::map<std::string, std::size_t> anchors_;  ///< the latest of each name
  std::vector<Extent> extents_;
  std::vector<bool> used_;
};

}  // namespace

Result<std::vector<bool>> survey_yaml(std::string_view text) { return Survey(text).run(); }

}  // namespace orrery::detail
