#include <orrery/plugins/dialog/detail/talk.hpp>

#include <algorithm>

#include <orrery/core/log.hpp>

namespace orrery::detail::dialog {

using Step = Conversation::Step;

/// A player cannot leave between two nodes, so a circle must end by itself.
constexpr std::size_t most_silent_repeats = 60;

bool Talk::resume() {
  // A save may be from other scripts.
  const auto script = round_.library.scripts.find(state_.script);
  if (script == round_.library.scripts.end()) return false;
  if (state_.step == Step::starting) return follow(script->second.start);
  if (passage() == nullptr) return false;

  if (state_.step == Step::answered) {
    const Reply* reply = reply_called(state_.answer);
    return reply != nullptr && follow(reply->ways);
  }
  if (state_.step == Step::entering) {
    begin_speaking();
  } else {
    std::erase_if(state_.lines, [&](std::size_t line) { return line >= passage()->lines.size(); });
    show();
  }
  const bool speaks = !state_.lines.empty() || state_.shown.wants_answer();
  state_.silent_nodes = speaks ? 0 : state_.silent_nodes + 1;
  if (state_.silent_nodes > script->second.nodes.size() + most_silent_repeats) {
    notify_once(
        R"(the script "{}" goes round through "{}" with nothing to say, so the conversation is ended.)",
        state_.script.text(), state_.node.text());
    return false;
  }
  return speaks || follow(passage()->ways);
}

bool Talk::next_line() {
  if (state_.step != Step::speaking || state_.shown.wants_answer()) return true;
  if (state_.lines.size() <= 1) return follow(passage()->ways);
  state_.lines.erase(state_.lines.begin());
  state_.shown.since = round_.tick;
  show();
  return true;
}

void Talk::answer(const GiveAnswer& given) {
  if (state_.step != Step::speaking) return;
  const std::vector<DialogExchange::Answer>& offered = state_.shown.answers;
  auto chosen = std::ranges::find(offered, given.answer, &DialogExchange::Answer::name);
  if (given.answer.empty() && given.number >= 1 && given.number <= std::ssize(offered)) {
    chosen = offered.begin() + (given.number - 1);
  }
  if (chosen == offered.end() || !chosen->enabled) return;
  state_.answer = chosen->name;
  state_.step = Step::answered;
  const Reply& reply = *reply_called(state_.answer);
  if (reply.memory) remember(reply.memory);
  apply(reply.changes);
  round_.answered({state_.host, state_.visitor, state_.node, state_.answer});
}

void Talk::remember_node() {
  if (const Passage* current = passage()) remember(current->memory);
}

const Passage* Talk::passage() const {
  const auto script = round_.library.scripts.find(state_.script);
  if (script == round_.library.scripts.end()) return nullptr;
  const auto node = script->second.nodes.find(state_.node);
  return node == script->second.nodes.end() ? nullptr : &node->second;
}

const Reply* Talk::reply_called(Name name) const {
  const std::vector<Reply>& all = passage()->replies;
  const auto found =
      std::ranges::find_if(all, [&](const Reply& one) { return name.spells(one.name); });
  return found == all.end() ? nullptr : &*found;
}

bool Talk::holds(const Clause& clause) const {
  const auto part_holds = [&](const Clause& part) { return holds(part); };
  bool found = false;
  switch (clause.kind) {
    case Clause::Kind::all: found = std::ranges::all_of(clause.parts, part_holds); break;
    case Clause::Kind::any: found = std::ranges::any_of(clause.parts, part_holds); break;
    case Clause::Kind::visited: found = remembers(clause.memory); break;
    case Clause::Kind::defined:
      found = round_.library.conditions[clause.condition].holds(round_.run, parties());
  }
  return found != clause.negated;
}

bool Talk::remembers(Name memory) const {
  const auto own = round_.memory.by_host.find(state_.host);
  return own != round_.memory.by_host.end() && std::ranges::count(own->second, memory) != 0;
}

void Talk::remember(Name memory) {
  if (!remembers(memory)) round_.memory.by_host[state_.host].push_back(memory);
}

void Talk::apply(const std::vector<std::size_t>& changes) const {
  for (const std::size_t one : changes) round_.library.changes[one].apply(round_.run, parties());
}

bool Talk::follow(const std::vector<Way>& ways) {
  remember_node();
  const auto way = std::ranges::find_if(ways, [&](const Way& one) { return holds(one.when); });
  if (way == ways.end() || !way->node) return false;
  state_.node = way->node;
  state_.step = Step::entering;
  state_.lines.clear();
  state_.shown.forced = passage()->forced;
  apply(passage()->changes);
  round_.reached({state_.host, state_.visitor, state_.node});
  return true;
}

void Talk::begin_speaking() {
  const Passage& node = *passage();
  state_.step = Step::speaking;
  for (std::uint32_t line = 0; line < node.lines.size(); ++line) {
    if (holds(node.lines[line].when)) state_.lines.push_back(line);
  }
  if (!state_.lines.empty()) state_.shown.since = round_.tick;
  show();
}

void Talk::show() {
  const Passage& node = *passage();
  DialogExchange& shown = state_.shown;
  shown.forced = node.forced;
  shown.answers.clear();
  for (const Reply& reply : node.replies) {
    if (state_.lines.size() > 1 || remembers(reply.memory) || !holds(reply.when)) continue;
    shown.answers.push_back({reply.name, reply.text, holds(reply.needs)});
  }
  // A node with no line leaves the last one standing.
  const Line* line = state_.lines.empty() ? nullptr : &node.lines[state_.lines[0]];
  if (line != nullptr) shown.text = line->text;
  if (line != nullptr || shown.text.empty()) {
    const Voice& voice = line != nullptr ? line->voice : node.voice;
    shown.speaker = voice.speaker;
    shown.portrait = voice.portrait;
  }
  show_arguments();
}

void Talk::show_arguments() {
  const Library& library = round_.library;
  DialogExchange& shown = state_.shown;
  shown.arguments.clear();
  for (std::size_t index = 0; index < library.arguments.size(); ++index) {
    const std::string& name = library.names.arguments[index];
    const auto is_in = [placeholder = '{' + name + '}'](const std::string& text) {
      return text.find(placeholder) != std::string::npos;
    };
    if (!is_in(shown.text) && !is_in(shown.speaker) &&
        std::ranges::none_of(shown.answers, is_in, &DialogExchange::Answer::text)) {
      continue;
    }
    const auto outcome = library.arguments[index].read(round_.run, parties());
    if (!outcome) continue;
    if (const auto* number = std::get_if<std::int64_t>(&*outcome)) {
      shown.arguments.push_back({name, fmt::format("{}", *number), *number});
    } else {
      shown.arguments.push_back({name, std::get<std::string>(*outcome)});
    }
  }
}

}  // namespace orrery::detail::dialog
