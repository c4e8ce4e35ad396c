// Dialog: conversations from YAML scripts. A script names conditions, changes and arguments, and
// the game says what they are in the words of the rule language. There, `self` is the host and
// `other` the visitor. docs/dialog.md has the format.
//
//     plugins.add<Dialog>()
//         .read("inn.yaml")
//         .condition("friendly", self.sides_with(other))
//         .change("take offence", put("angry").on(self));
#pragma once

#include <filesystem>

#include <orrery/game/plugin.hpp>
#include <orrery/plugins/dialog/conversation.hpp>
#include <orrery/rules/phrases.hpp>

namespace orrery {
namespace detail::dialog {

template <class Meaning>
struct Term {
  SourceName name;
  Meaning meaning;
};

struct Vocabulary {
  std::vector<std::filesystem::path> files;
  std::vector<Term<language::Condition>> conditions;
  std::vector<Term<language::Step>> changes;
  std::vector<Term<Reading>> arguments;
};

}  // namespace detail::dialog

/// Call these in the stage's `plugins` section.
class Dialog : public Plugin {
 public:
  /// A file of scripts among the game's assets. Its mistakes keep the stage from starting.
  Dialog& read(std::filesystem::path file);
  /// For `when` and `needs`.
  Dialog& condition(const SourceName& name, const language::Condition& meaning);
  /// For `then`.
  Dialog& change(const SourceName& name, const language::Step& meaning);
  /// For `{name}` in a text: `argument("coins", other, [](Purse purse) { return purse.coins; })`.
  template <class Function>
  Dialog& argument(const SourceName& name, const language::Subject& subject, Function function) {
    vocabulary_.arguments.push_back({name, Reading(subject, std::move(function))});
    return *this;
  }

  void install(Setup& setup) override;

 private:
  detail::dialog::Vocabulary vocabulary_;
};

}  // namespace orrery
