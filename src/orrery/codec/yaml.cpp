#include <orrery/codec/yaml.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/detail/yaml_advice.hpp>
#include <orrery/codec/detail/yaml_events.hpp>
#include <orrery/codec/detail/yaml_survey.hpp>
#include <orrery/codec/detail/yaml_text.hpp>

namespace orrery {
namespace {

using detail::YamlEvent;

bool is_null(const YamlEvent& scalar) {
  const std::string& text = scalar.text;
  return scalar.plain && !scalar.tag.ends_with(":str") &&
         (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
}

/// Puts first the keys of what `<<` names, except those that the map or an earlier base has.
Result<> merge(Node& map, Node source) {
  std::vector<Node> bases;
  if (source.kind == Node::Kind::list) {
    bases = std::move(source.children);
  } else {
    bases.push_back(std::move(source));
  }
  std::set<std::string> taken;
  for (const Node& own : map.children) taken.insert(detail::folded(own.key));
  std::vector<Node> merged;
  for (Node& base : bases) {
    if (base.kind != Node::Kind::map) {
      return detail::expected("a map to merge", base, "Write <<: *base, or <<: [*first, *second].");
    }
    const std::size_t before = merged.size();
    for (Node& child : base.children) {
      if (!taken.contains(detail::folded(child.key))) merged.push_back(std::move(child));
    }
    for (std::size_t i = before; i < merged.size(); ++i)
      taken.insert(detail::folded(merged[i].key));
  }
  std::ranges::move(map.children, std::back_inserter(merged));
  map.children = std::move(merged);
  return {};
}

/// The second pass, over a text that the survey has accepted.
class Builder {
 public:
  Builder(std::string_view text, std::vector<bool> used_anchors, std::vector<Error>* slips)
      : text_(text), events_(text), slips_(slips), used_anchors_(std::move(used_anchors)) {}

  Result<Node> document() {
    for (YamlEvent root = next(); root.kind != YamlEvent::Kind::end; root = next()) {
      ORRERY_TRY_ASSIGN(Node node, build(root));
      if (!root.is_blank()) return node;
    }
    return Node{.line = 1, .column = 1};
  }

 private:
  YamlEvent next() {
    YamlEvent event = events_.next().value();
    gap_start_ = std::exchange(last_end_, event.end);
    return event;
  }

  Result<> slip(Error error) {
    if (slips_ == nullptr) return error;
    if (slips_->size() >= most_errors_told) return slips_->front();
    slips_->push_back(std::move(error));
    return {};
  }

  /// Whether a comment has taken the value.
  Result<bool> is_lost(const YamlEvent& value) {
    const Result<> kept =
        value.is_blank() ? detail::check_blank_value(text_, value.end) : Result<>();
    if (!kept) ORRERY_TRY(slip(kept.error()));
    return !kept;
  }

  Result<> remove_duplicates(Node& map) {
    std::map<std::string_view, const Node*> seen;
    std::set<const Node*> repeats;
    for (const Node& child : map.children) {
      const auto [first, fresh] = seen.try_emplace(child.key, &child);
      if (fresh) continue;
      ORRERY_TRY(slip(duplicate_key(*first->second, child)));
      repeats.insert(&child);
    }
    if (repeats.empty()) return {};
    std::vector<Node> kept;
    for (Node& child : map.children) {
      if (!repeats.contains(&child)) kept.push_back(std::move(child));
    }
    map.children = std::move(kept);
    return {};
  }

  /// In braces, the 5 of 1,5 has become a key.
  Result<> rejoin_decimal(Node& number, const std::string& fraction) {
    ORRERY_TRY(slip(number.value_error(
        fmt::format("the comma in {0:.30},{1:.30} ends the value. Write {0:.30}.{1:.30}, with a "
                    "decimal point, or put a list in brackets.",
                    number.text, fraction))));
    number.text += "." + fraction;
    return {};
  }

  Result<Node> build(const YamlEvent& event) {
    const bool alias = event.kind == YamlEvent::Kind::alias;
    Node node = alias ? anchored_.at(latest_anchors_.at(event.anchor)) : Node();
    node.line = event.line;
    node.column = event.column;
    if (alias) return node;
    const std::size_t anchor = anchors_seen_;
    const bool kept = !event.anchor.empty() && used_anchors_[anchors_seen_++];
    if (kept) latest_anchors_[event.anchor] = anchor;
    if (event.kind == YamlEvent::Kind::list) {
      ORRERY_TRY(fill_list(node));
    } else if (event.kind == YamlEvent::Kind::map) {
      ORRERY_TRY(fill_map(node));
    } else if (!is_null(event)) {
      node.kind = Node::Kind::scalar;
      node.text = event.text;
    }
    if (kept) anchored_[anchor] = node;
    return node;
  }

  [[nodiscard]] Node::Comma comma_before(const YamlEvent& item) const {
    if (detail::follows_comma_between_digits(text_, item)) return Node::Comma::between_digits;
    if (item.start <= gap_start_ + 1) return Node::Comma::other;
    const std::string_view gap = text_.substr(gap_start_, item.start - gap_start_);
    return gap.find(',') < gap.find('#') ? Node::Comma::spaced : Node::Comma::other;
  }

  Result<> fill_list(Node& list) {
    list.kind = Node::Kind::list;
    for (YamlEvent item = next(); item.kind != YamlEvent::Kind::close; item = next()) {
      const Node::Comma comma = comma_before(item);
      ORRERY_TRY_ASSIGN(Node node, build(item));
      ORRERY_TRY_ASSIGN(const bool lost, is_lost(item));
      if (lost) continue;
      node.comma = comma;
      list.children.push_back(std::move(node));
    }
    return {};
  }

  Result<> fill_map(Node& map) {
    map.kind = Node::Kind::map;
    std::optional<Node> bases;
    bool after_plain_value = false;
    for (YamlEvent key = next(); key.kind != YamlEvent::Kind::close; key = next()) {
      ORRERY_TRY_ASSIGN(Node name, build(key));
      const YamlEvent value = next();
      ORRERY_TRY_ASSIGN(Node child, build(value));
      if (std::exchange(after_plain_value, false) && value.is_blank() &&
          detail::follows_comma_between_digits(text_, key)) {
        ORRERY_TRY(rejoin_decimal(map.children.back(), key.text));
        continue;
      }
      ORRERY_TRY_ASSIGN(const bool lost, is_lost(value));
      if (lost) continue;
      child.key = name.kind == Node::Kind::null ? key.text : name.text;
      child.value_line = value.is_blank() ? 0 : child.line;
      child.value_column = value.is_blank() ? 0 : child.column;
      child.line = key.line;
      child.column = key.column;
      if (!key.plain || key.text != "<<") {
        map.children.push_back(std::move(child));
        after_plain_value = value.plain;
      } else if (bases) {
        return child.error("\"<<\" is given twice. Merge several maps with <<: [*first, *second].");
      } else {
        bases = std::move(child);
      }
    }
    ORRERY_TRY(remove_duplicates(map));
    return bases ? merge(map, std::move(*bases)) : Result<>();
  }

  std::string_view text_;
  detail::YamlEvents events_;
  std::vector<Error>* slips_;
  std::size_t gap_start_ = 0;  ///< where the event before the latest ends
  std::size_t last_end_ = 0;
  std::vector<bool> used_anchors_;
  std::size_t anchors_seen_ = 0;
  std::map<std::string, std::size_t> latest_anchors_;
  std::map<std::size_t, Node> anchored_;
};

}  // namespace

Result<Node> parse_yaml(std::string_view text, std::vector<Error>* slips) {
  if (text.size() > most_yaml_bytes) {
    return Error{ErrorCode::too_large, fmt::format("it has {} bytes of YAML, and the limit is {}.",
                                                   text.size(), most_yaml_bytes)};
  }
  ORRERY_TRY_ASSIGN(const std::string clean, detail::yaml_text(text));
  ORRERY_TRY_ASSIGN(std::vector<bool> used_anchors, detail::survey_yaml(clean));
  return Builder(clean, std::move(used_anchors), slips).document();
}

}  // namespace orrery
