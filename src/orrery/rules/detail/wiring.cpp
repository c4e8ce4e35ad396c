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

class Wiring::Link {
 public:
  explicit Link(Chain& chain, const Bound* command = nullptr) : chain_(chain), command_(command) {
    ++chain.depth;
    if (command != nullptr) command->in_progress = true;
  }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() {
    if (command_ != nullptr) command_->in_progress = false;
    if (--chain_.depth == 0) chain_ = {};
  }

 private:
  Chain& chain_;
  const Bound* command_;
};

const Wiring::Bound* Wiring::find(Name name) const {
  const auto found = std::ranges::find_if(
      commands_, [&](const Bound& one) { return one.name != nullptr && one.name->name == name; });
  return found != commands_.end() ? &*found : nullptr;
}

bool Wiring::carry_out(const Bound& command, const Case& outer, Entity trigger) const {
  const Giving giving{command.name->name, trigger};
  chain_.came_round |= command.in_progress;
  if (command.in_progress || (!chain_.given.insert(giving).second && chain_.came_round)) {
    if (chain_.left.insert(giving).second) {
      Emit<CameRound>::Source::make(outer.run)({giving.first, trigger});
    }
    return true;
  }
  const Link link(chain_, &command);
  Case now = outer;
  now.take_up(trigger);
  now.other = now.it = {};
  now.moment = nullptr;
  if (now.done != nullptr) now.done->push_back(fmt::format("so \"{}\"", command.name->text));
  return command.act.apply(now);
}

bool Wiring::give(const Case& now, Name name) const { return carry_out(*find(name), now, {}); }

bool Wiring::trigger(const Case& now, Entity entity) const {
  SmallList<const Bound*, 4> wired;
  for (const Bound& command : commands_) {
    const auto is_it = [&](const Finder& finder) { return finder.contains(now, entity); };
    if (std::ranges::any_of(command.triggers, is_it)) wired.push_back(&command);
  }
  const Link link(chain_);
  bool applied = false;
  for (const Bound* command : wired) applied |= carry_out(*command, now, entity);
  return applied;
}

void Wiring::go_on(const Case& now, std::span<const CameRound> commands) const {
  const Link link(chain_);
  chain_.came_round = true;
  for (const auto& [name, trigger] : commands) {
    const Bound* command = find(name);  // a save may be from a build with others
    if (command != nullptr && !chain_.given.contains({name, trigger}))
      carry_out(*command, now, trigger);
  }
}

}  // namespace orrery::detail::rules
