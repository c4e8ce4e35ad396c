// The systems behind a stage's rules. Each `bind_` function claims what its system touches.
#pragma once

#include <orrery/rules/detail/book.hpp>

namespace orrery::detail::rules {

/// A system whose access is known only once the rules are.
class BookSystem : public System {
 public:
  BookSystem(std::string name, std::function<RunSystem(Access&)> bind)
      : System(std::move(name), [] {}) {
    definition_.each = std::move(bind);
  }
};

// As a tick begins.
RunSystem bind_expiry(Book& book, Access& access);
RunSystem bind_commands(Book& book, Access& access);
RunSystem bind_changes_of_plan(Book& book, Access& access);
RunSystem bind_clock(Book& book, Access& access);
RunSystem bind_plans(Book& book, Access& access);
RunSystem bind_effect_moments(Book& book, Access& access);
// As it ends.
RunSystem bind_role_changes(Book& book, Access& access);
RunSystem bind_despawns(Book& book, Access& access);

/// For a name in a command. A dead handle if its bearer has gone, and an error if it is a slip.
Result<Entity> entity_called(Book& book, const std::string& name);
/// What the ready-made commands must pass.
void add_command_checks(Book& book);

/// For a role or a plan that an entity has: fails unless this or an earlier build defined it.
Result<> check_in_use(const Book& book, const Storage& storage, Noun noun, Name name);

}  // namespace orrery::detail::rules
