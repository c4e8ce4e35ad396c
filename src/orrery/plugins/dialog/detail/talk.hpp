// One conversation, as its script moves it on in one tick.
#pragma once

#include <orrery/plugins/dialog/detail/library.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail::dialog {

/// What all conversations of a tick share.
struct Round {
  const Library& library;
  const SystemRun& run;
  Tick tick;
  DialogMemory& memory;
  Notice<NodeReached> reached;
  Notice<Answered> answered;
};

/// The functions give false once the conversation is over.
class Talk {
 public:
  Talk(const Round& round, Conversation& state) : round_(round), state_(state) {}

  /// Takes the step that has waited for this tick, and works out what is shown.
  [[nodiscard]] bool resume();
  [[nodiscard]] bool next_line();
  void answer(const GiveAnswer& given);
  /// For any way of leaving its node.
  void remember_node();

 private:
  [[nodiscard]] const Passage* passage() const;
  [[nodiscard]] const Reply* reply_called(Name name) const;
  [[nodiscard]] language::Parties parties() const { return {state_.host, state_.visitor}; }
  [[nodiscard]] bool holds(const Clause& clause) const;
  [[nodiscard]] bool remembers(Name memory) const;
  void remember(Name memory);
  void apply(const std::vector<std::size_t>& changes) const;
  [[nodiscard]] bool follow(const std::vector<Way>& ways);
  void begin_speaking();
  void show();
  void show_arguments();

  const Round& round_;
  Conversation& state_;
};

}  // namespace orrery::detail::dialog
