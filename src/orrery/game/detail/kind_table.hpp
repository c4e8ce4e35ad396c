// A stage's kinds, with what its plugins add to them. It holds no state of the simulation.
#pragma once

#include <deque>

#include <orrery/game/detail/kind_recipe.hpp>
#include <orrery/game/kinds.hpp>

namespace orrery::detail {

class KindTable {
 public:
  struct Section {
    std::string name;
    const Type* type;
    SectionCheck check;
  };
  /// The keys at the top of a level file that are no Section.
  static constexpr std::string_view entities_key = "entities";
  static constexpr std::string_view anchors_key = "templates";
  static constexpr std::string_view units_key = "units";

  /// The mistakes must outlive it.
  KindTable(Mistakes& mistakes, bool wanted);
  KindTable(const KindTable&) = delete;
  KindTable& operator=(const KindTable&) = delete;

  // Defining.

  [[nodiscard]] KindNeeds for_plugins() { return {*this, wanted_}; }
  /// Runs the `kinds` section, after which nothing may be added.
  void define(std::span<const std::function<void(Kinds&)>> section);
  Recipe& add(const SourceName& name, const Type& row, KindParts parts);
  void describe(Recipe& recipe, Noun noun, const SourceName& word);
  void need(Recipe& recipe, const std::string& field, const SourceName& where);
  void supply(const Type& has, ValueView value);
  void require(const Type& has, const Type& needs);
  void add_naming(const Type& has, KindsNamed list) {
    namings_.emplace_back(&has, std::move(list));
  }
  void add_section(const SourceName& name, const Type& type, SectionCheck check);

  // Using.

  /// Null if there is none.
  [[nodiscard]] const Recipe* find(std::string_view name) const;
  [[nodiscard]] const Recipe* find(Name name) const;
  /// For a name from outside, which may differ in case and punctuation. The error has no place.
  [[nodiscard]] Result<const Recipe*> match(std::string_view name) const;
  [[nodiscard]] std::string unknown(std::string_view name) const;
  /// In order of text.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  /// The stage's roles, effects and plans, with no mistakes.
  [[nodiscard]] const Mistakes& vocabulary() const { return vocabulary_; }
  [[nodiscard]] bool may_have_effects() const {
    return !closed_ || !vocabulary_.names(Noun::effect).empty();
  }
  /// Fails once something has been added too late.
  [[nodiscard]] const Result<>& misuse() const { return misuse_; }
  /// Adds the types of what kinds and levels may put into a World.
  void list_types(std::vector<const Type*>& types) const;

  /// Whether the `spawn` section is running, at whose end the stage's mistakes are told.
  bool gathering = false;

 private:
  struct Default {
    const Type* has;
    Value value;
  };
  struct Requirement {
    const Type* has;
    const Type* needs;
  };

  bool in_time(const Place& place, std::string_view what);
  void take_row(Recipe& recipe);
  Recipe::Component& take_part(Recipe& recipe, const Type& type);
  void note_name(Noun noun, const SourceName& word);
  void note_names_in(ValueView constant, const SourceName& kind);
  void add_defaults(Recipe& recipe) const;
  void add_requirements(Recipe& recipe);

  Mistakes* mistakes_;
  bool wanted_;
  bool closed_ = false;
  Result<> misuse_;
  Kinds kinds_{*this};
  std::deque<Recipe> recipes_;  ///< with those that were refused
  std::map<std::string, const Recipe*, std::less<>> by_text_;
  std::map<Name, const Recipe*> by_name_;
  std::vector<std::string> names_;
  std::vector<Default> defaults_;
  std::vector<Requirement> requirements_;
  std::vector<std::pair<const Type*, KindsNamed>> namings_;
  std::vector<Section> sections_;
  Mistakes vocabulary_;
};

}  // namespace orrery::detail
