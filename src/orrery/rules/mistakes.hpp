// What is wrong with a stage's definitions and its level, gathered so that all is told at once.
#pragma once

#include <map>
#include <set>
#include <source_location>
#include <string>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

/// A name and where it was written. Texts convert to it.
struct SourceName {
  SourceName() = default;
  SourceName(std::string written, std::source_location where = std::source_location::current());
  SourceName(const char* written, std::source_location where = std::source_location::current())
      : SourceName(std::string(written), where) {}
  /// From a file, where a mistake is bad input and no fault of the game.
  SourceName(std::string written, Place where);

  /// A mistake at its place.
  [[nodiscard]] Error error(std::string message) const { return {code, std::move(message), place}; }

  std::string text;
  Name name;
  Place place;
  ErrorCode code = ErrorCode::fault;
};

/// What a name may be the name of. Each has names of its own.
enum class Noun { role, effect, plan, command, kind, entity, group, side, plugin, action, player };

/// The names that a stage defines and uses, and its mistakes.
class Mistakes {
 public:
  void add(Error error) { errors_.push_back(std::move(error)); }
  /// It is told as the level's, if there is one.
  void add_about_entities(std::string message);
  /// False, and a mistake, if the name is empty or taken.
  bool define(Noun noun, const SourceName& word);
  /// For what may be given any number of times, such as a group.
  void allow(Noun noun, const SourceName& word);
  /// A mistake unless the name is defined by the time of `outcome`.
  void mention(Noun noun, const SourceName& word) { mentions_.emplace_back(noun, word); }
  /// An entity, a group or a side that is missing is then the fault of that file.
  void blame_level(std::string file) { level_ = std::move(file); }
  /// It may be mentioned though it is not defined.
  void expect(Noun noun, Name name) { expected_.emplace(noun, name); }
  /// For when the `spawn` section has not run to its end: forgets what was mentioned of entities,
  /// groups and sides.
  void pardon_missing_entities();

  [[nodiscard]] bool knows(Noun noun, Name name) const;
  [[nodiscard]] bool expects(Noun noun, Name name) const {
    return expected_.contains({noun, name});
  }
  [[nodiscard]] bool was_mentioned(Noun noun, Name name) const;
  /// In order of text.
  [[nodiscard]] std::vector<std::string> names(Noun noun) const;
  /// `unknown role "huntr". Did you mean "hunter"? ...`
  [[nodiscard]] std::string unknown(Noun noun, const std::string& text) const;
  /// Fails unless the name is defined.
  [[nodiscard]] Result<> check(Noun noun, const std::string& text) const;

  /// One error with a line for each mistake since the last call. It is a fault if any of them is.
  Result<> outcome();

 private:
  std::map<std::pair<Noun, Name>, SourceName> defined_;
  std::set<std::pair<Noun, Name>> expected_;
  std::vector<std::pair<Noun, SourceName>> mentions_;
  std::vector<Error> errors_;
  std::string level_;
};

}  // namespace orrery
