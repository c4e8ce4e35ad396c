#include <orrery/plugins/dialog/detail/script.hpp>

#include <algorithm>
#include <set>

#include <orrery/core/reflect.hpp>
#include <orrery/text/detail/placeholders.hpp>

namespace orrery::detail::dialog {
namespace {

/// One value stands for a list of one.
std::span<const Node> items_of(const Node* node) {
  if (node == nullptr || node->kind == Node::Kind::null) return {};
  return node->kind == Node::Kind::list ? std::span(node->children) : std::span(node, 1);
}

bool strip_word(std::string_view& text, std::string_view word) {
  if (text.size() <= word.size() || text[word.size()] != ' ') return false;
  const std::array known{std::string(word)};
  if (!match_name(text.substr(0, word.size()), known, "")) return false;
  text.remove_prefix(std::min(text.find_first_not_of(' ', word.size()), text.size()));
  return true;
}

class ScriptReader {
 public:
  ScriptReader(const Node& entry, const TermNames& terms, std::vector<Error>& errors)
      : entry_(entry), terms_(terms), errors_(errors) {}

  Script read() {
    Script script;
    const auto [speaker, portrait, start, nodes] =
        keys(entry_, {"speaker", "portrait", "start", "nodes"});
    if (nodes == nullptr || nodes->kind != Node::Kind::map || nodes->children.empty()) {
      errors_.push_back((nodes != nullptr ? *nodes : entry_)
                            .error("a script needs `nodes`: a map from names to nodes."));
      return script;
    }
    for (const Node& node : nodes->children) node_names_.push_back(node.key);
    const Voice voice = voice_of(speaker, portrait, {});
    script.start =
        items_of(start).empty() ? std::vector<Way>{{{}, node_names_[0]}} : ways_of(start);
    for (const Node& node : nodes->children) {
      if (node.key.empty()) errors_.push_back(node.error("this node needs a name."));
      script.nodes[node.key] = passage_of(node, voice);
    }
    for (const Node& node : nodes->children) {
      if (!circles_in_silence(script, node.key)) continue;
      errors_.push_back(node.error(fmt::format(
          R"(the node "{}" leads back to itself with no line, answer or condition on the way.)",
          node.key)));
    }
    return script;
  }

 private:
  template <std::size_t count>
  std::array<const Node*, count> keys(const Node& map, const char* const (&names)[count]) {
    std::array<const Node*, count> found{};
    const std::vector<std::string> known(names, names + count);
    const std::size_t before = errors_.size();
    if (const auto matched = match_keys(map, known, "key", &errors_)) {
      std::ranges::copy(*matched, found.begin());
    } else {
      errors_.push_back(matched.error());
    }
    if (errors_.size() > before && std::ranges::count(known, "text") != 0) {
      errors_.back().message +=
          " A text needs quotes if it has a colon, a comma in braces, or a "
          "brace at its start.";
    }
    return found;
  }

  std::string scalar_of(const Node& node, std::string_view what) {
    if (node.kind != Node::Kind::scalar || node.text.empty()) {
      errors_.push_back(node.value_error(fmt::format("expected {}.", what)));
    }
    return node.text;
  }

  bool flag_of(const Node* node) {
    bool flag = false;
    if (node == nullptr) return flag;
    if (const Result<> read = read_value(*node, ValueRef::of(flag)); !read) {
      errors_.push_back(read.error());
    }
    return flag;
  }

  std::optional<std::size_t> find(const Node& at, std::string_view name,
                                  const std::vector<std::string>& known, std::string_view what) {
    if (name.empty()) return {};
    const Result<std::size_t> index = match_name(name, known, what);
    if (index) return *index;
    errors_.push_back(at.value_error(index.error().message, index.error().code));
    return {};
  }

  std::string text_of(const Node& node) {
    for (const std::string_view part : placeholders_in(node.text)) {
      const std::string_view name = part.substr(1, part.size() - 2);
      if (std::ranges::find(terms_.arguments, name) != terms_.arguments.end()) continue;
      errors_.push_back(
          node.value_error(unknown_name("argument", name, terms_.arguments), ErrorCode::not_found));
    }
    std::string text =
        scalar_of(node, "a text. One that starts with { or [, or has a colon, needs quotes");
    while (text.ends_with('\n')) text.pop_back();  // YAML's > and | leave one
    return text;
  }

  /// Another speaker does not inherit the portrait, and a null one is the narrator.
  Voice voice_of(const Node* speaker, const Node* portrait, Voice voice) {
    const auto given = [](const Node& node) {
      return node.kind > Node::Kind::scalar || !node.text.empty();
    };
    const auto is_null = [](const Node& node) { return node.kind == Node::Kind::null; };
    if (speaker != nullptr) {
      std::string name = !is_null(*speaker) && given(*speaker) ? text_of(*speaker) : "";
      if (name != voice.speaker) voice = {std::move(name)};
    }
    if (portrait != nullptr) {
      voice.portrait = !is_null(*portrait) && given(*portrait)
                           ? Name(scalar_of(*portrait, "the name of a sprite"))
                           : Name();
    }
    return voice;
  }

  [[nodiscard]] Name memory_of(std::string_view node, std::string_view answer = {}) const {
    return fmt::format("{}/{}{}{}", entry_.key, node, answer.empty() ? "" : "/", answer);
  }

  Clause clause_of(const Node* node) {
    Clause clause;
    if (node == nullptr) return clause;
    if (node->kind == Node::Kind::list) {
      for (const Node& part : node->children) clause.parts.push_back(clause_of(&part));
    } else if (node->kind == Node::Kind::map) {
      const auto [all, any, negation] = keys(*node, {"all", "any", "not"});
      clause.parts.push_back(clause_of(all));
      if (any != nullptr) {
        Clause& some = clause.parts.emplace_back(Clause{Clause::Kind::any});
        for (const Node& part : items_of(any)) some.parts.push_back(clause_of(&part));
      }
      if (negation != nullptr) {
        clause.parts.push_back({.negated = true, .parts = {clause_of(negation)}});
      }
    } else {
      clause = named_clause(*node);
    }
    return clause;
  }

  /// A condition of the game wins over the words "not" and "visited" at its start.
  Clause named_clause(const Node& node) {
    const std::string whole = scalar_of(node, "the name of a condition");
    std::string_view name = whole;
    const auto is_defined = [&] { return !!match_name(name, terms_.conditions, ""); };
    Clause clause{Clause::Kind::defined};
    clause.negated = !is_defined() && strip_word(name, "not");
    if (!is_defined() && strip_word(name, "visited")) {
      clause.kind = Clause::Kind::visited;
      clause.memory = memory_of(node_names_[find(node, name, node_names_, "node").value_or(0)]);
    } else {
      clause.condition = find(node, name, terms_.conditions, "condition").value_or(0);
    }
    return clause;
  }

  std::vector<std::size_t> changes_of(const Node* node) {
    std::vector<std::size_t> changes;
    for (const Node& item : items_of(node)) {
      const std::string name = scalar_of(item, "the name of a change");
      if (const auto index = find(item, name, terms_.changes, "change")) changes.push_back(*index);
    }
    return changes;
  }

  Name target_of(const Node& node) {
    const std::string name = scalar_of(node, "the name of a node, or `end`");
    const std::array end{std::string("end")};
    if (match_name(name, end, "") && !match_name(name, node_names_, "")) return {};
    const auto index = find(node, name, node_names_, "node");
    return index ? Name(node_names_[*index]) : Name();
  }

  std::vector<Way> ways_of(const Node* node) {
    std::vector<Way> ways;
    for (const Node& item : items_of(node)) {
      if (!ways.empty() && is_sure(ways.back().when)) {
        errors_.push_back(item.error("this is never reached, as the one before has no `when`."));
      }
      if (item.kind != Node::Kind::map) {
        ways.push_back({{}, target_of(item)});
        continue;
      }
      const auto [when, to] = keys(item, {"when", "to"});
      if (to == nullptr) errors_.push_back(item.error("this needs `to`: a node, or `end`."));
      ways.push_back({clause_of(when), to != nullptr ? target_of(*to) : Name()});
    }
    return ways;
  }

  std::string required_text(const Node& item, const Node* text, std::size_t errors_before) {
    if (text != nullptr) return text_of(*text);
    if (errors_.size() == errors_before) errors_.push_back(item.error("this needs `text`."));
    return {};
  }

  Line line_of(const Node& item, const Voice& voice) {
    if (item.kind != Node::Kind::map) return {voice, text_of(item)};
    const std::size_t before = errors_.size();
    const auto [text, speaker, portrait, when] =
        keys(item, {"text", "speaker", "portrait", "when"});
    return {voice_of(speaker, portrait, voice), required_text(item, text, before), clause_of(when)};
  }

  Reply reply_of(const Node& item, std::string_view node) {
    if (item.kind != Node::Kind::map) {
      const std::string alone = text_of(item);
      return {alone, alone};
    }
    const std::size_t before = errors_.size();
    const auto [text, name, when, needs, once, then, to] =
        keys(item, {"text", "name", "when", "needs", "once", "then", "to"});
    Reply reply{.text = required_text(item, text, before),
                .when = clause_of(when),
                .needs = clause_of(needs),
                .changes = changes_of(then),
                .ways = ways_of(to)};
    reply.name = name != nullptr ? scalar_of(*name, "a name") : reply.text;
    if (flag_of(once)) reply.memory = memory_of(node, reply.name);
    return reply;
  }

  Passage passage_of(const Node& node, const Voice& voice) {
    const auto [speaker, portrait, forced, then, lines, answers, to] =
        keys(node, {"speaker", "portrait", "forced", "then", "lines", "answers", "to"});
    Passage passage{.memory = memory_of(node.key),
                    .voice = voice_of(speaker, portrait, voice),
                    .forced = flag_of(forced),
                    .changes = changes_of(then),
                    .ways = ways_of(to)};
    for (const Node& item : items_of(lines)) passage.lines.push_back(line_of(item, passage.voice));
    std::set<std::string> names;
    for (const Node& item : items_of(answers)) {
      const Reply& reply = passage.replies.emplace_back(reply_of(item, node.key));
      if (reply.name.empty() || names.insert(reply.name).second) continue;
      errors_.push_back(item.error(fmt::format(
          R"(this node has two answers called "{}". Give one a `name` of its own.)", reply.name)));
    }
    return passage;
  }

  static bool is_sure(const Clause& clause) {
    return clause.kind == Clause::Kind::all && clause.parts.empty();
  }

  static bool circles_in_silence(const Script& script, Name first) {
    Name at = first;
    for (std::size_t steps = 0; steps < script.nodes.size(); ++steps) {
      const Passage& passage = script.nodes.at(at);
      if (!passage.lines.empty() || !passage.replies.empty() || passage.ways.empty() ||
          !is_sure(passage.ways[0].when) || !passage.ways[0].node) {
        return false;
      }
      at = passage.ways[0].node;
      if (at == first) return true;
    }
    return false;
  }

  const Node& entry_;
  const TermNames& terms_;
  std::vector<Error>& errors_;
  std::vector<std::string> node_names_;
};

}  // namespace

std::vector<Error> read_scripts(const Node& root, const std::string& file, const TermNames& terms,
                                Scripts& scripts) {
  if (root.kind != Node::Kind::map) {
    return {root.error("expected a map from the names of scripts to scripts.")};
  }
  std::vector<Error> errors;
  for (const Node& entry : root.children) {
    Script script = ScriptReader(entry, terms, errors).read();
    script.place = {file, entry.line, entry.column};
    const auto [first, added] = scripts.emplace(entry.key, std::move(script));
    if (added) continue;
    errors.push_back(entry.error(
        fmt::format(R"(the script "{}" is defined twice, first at {}:{}. Rename or remove one.)",
                    entry.key, first->second.place.file, first->second.place.line)));
  }
  return errors;
}

}  // namespace orrery::detail::dialog
