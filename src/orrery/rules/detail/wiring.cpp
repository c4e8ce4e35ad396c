#include <orrery/rules/detail/wiring.hpp>

namespace orrery::detail::rules {

std::size_t Wiring::bind(Access& access, Book& book,
                         FunctionRef<bool(const Book::Definition<StepText>&)> wanted) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < commands_.size(); ++index) {
    const auto& [name, text] = book.commands[index];
    if (!wanted(book.commands[index])) continue;
    ++count;
    Bound& command = commands_[index];
    if (std::exchange(command.name, &name) != nullptr) continue;
    Binder binder = binder_for(access, book, name, fmt::format("the command \"{}\"", name.text));
    binder.wiring = this;
    binder.has_self = false;
    for (const SubjectText& trigger : text.triggers) command.triggers.emplace_back(trigger, binder);
    binder.has_self = !text.triggers.empty();
    command.act = Act(text, binder, true);
  }
  return count;
}

bool Wiring::carry_out(const Bound& command, const Case& outer, Entity trigger) {
  struct Progress {
    explicit Progress(bool& of) : flag(of) { flag = true; }
    ~Progress() { flag = false; }
    bool& flag;
  };
  const Progress progress(command.in_progress);
  Case now = outer;
  now.take_up(trigger);
  now.other = now.it = {};
  now.moment = nullptr;
  if (now.done != nullptr) now.done->push_back(fmt::format("so \"{}\"", command.name->text));
  return command.act.apply(now);
}

bool Wiring::give(const Case& now, Name name) const {
  const auto command = std::ranges::find_if(
      commands_, [&](const Bound& one) { return one.name != nullptr && one.name->name == name; });
  if (!command->in_progress) return carry_out(*command, now, {});
  Emit<Command<NamedCommand>>::Source::make(now.run)({{command->name->text}, no_player});
  return true;
}

bool Wiring::trigger(const Case& now, Entity entity) const {
  SmallList<const Bound*, 4> wired;
  for (const Bound& command : commands_) {
    const auto is_it = [&](const Finder& finder) { return finder.contains(now, entity); };
    if (std::ranges::any_of(command.triggers, is_it)) wired.push_back(&command);
  }
  if (std::ranges::any_of(wired, &Bound::in_progress)) {
    Emit<Command<Triggering>>::Source::make(now.run)(
        {{{.entities = std::vector{entity}}}, no_player});
    return true;
  }
  bool applied = false;
  for (const Bound* command : wired) applied |= carry_out(*command, now, entity);
  return applied;
}

}  // namespace orrery::detail::rules
