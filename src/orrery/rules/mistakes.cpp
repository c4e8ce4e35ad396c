#include <orrery/rules/mistakes.hpp>

#include <algorithm>
#include <set>

#include <orrery/core/reflect.hpp>

namespace orrery {
namespace {

const std::string& word_for(Noun noun) {
  return type_of<Noun>().enumerators[static_cast<std::size_t>(noun)].name;
}

/// By entities, and not defined in code.
bool is_borne(Noun noun) { return noun >= Noun::entity && noun <= Noun::side; }

std::string_view advice_for(Noun noun) {
  switch (noun) {
    case Noun::entity:
      return " If it is spawned later, the rules must say rules.expect(named(...)).";
    case Noun::group: return " If it is joined later, the rules must say rules.expect(group(...)).";
    case Noun::side: return " If it is taken later, the rules must say rules.expect(side(...)).";
    case Noun::plugin: return " Add it in the stage's `plugins` section.";
    case Noun::action: return " Add it to the stage's `controls`.";
    case Noun::player: return " Add them to the stage's `players`.";
    default: return "";
  }
}

std::string file_name_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace

SourceName::SourceName(std::string written, std::source_location where)
    : text(std::move(written)),
      name(text),
      place{file_name_of(where.file_name()), static_cast<int>(where.line())} {}

SourceName::SourceName(std::string written, Place where)
    : text(std::move(written)), name(text), place(std::move(where)), code(ErrorCode::malformed) {}

void Mistakes::add_about_entities(std::string message) {
  add(level_.empty() ? Error{ErrorCode::fault, std::move(message), {"in `spawn`"}}
                     : Error{ErrorCode::malformed, std::move(message), {level_}});
}

bool Mistakes::define(Noun noun, const SourceName& word) {
  if (word.text.empty()) {
    add(word.error(fmt::format("this {} has an empty name. Give it one.", word_for(noun))));
    return false;
  }
  const auto [first, added] = defined_.try_emplace({noun, word.name}, word);
  if (added) return true;
  const Place& place = first->second.place;
  add(word.error(fmt::format(
      "the {} \"{}\" is defined twice{}. Rename or remove one.", word_for(noun), word.text,
      place.line != 0 ? fmt::format(", first at {}:{}", place.file, place.line) : "")));
  return false;
}

void Mistakes::allow(Noun noun, const SourceName& word) {
  defined_.try_emplace({noun, word.name}, word);
}

void Mistakes::pardon_missing_entities() {
  std::erase_if(mentions_, [](const auto& mention) { return is_borne(mention.first); });
}

bool Mistakes::knows(Noun noun, Name name) const { return defined_.contains({noun, name}); }

bool Mistakes::was_mentioned(Noun noun, Name name) const {
  return std::ranges::any_of(mentions_, [&](const auto& mention) {
    return mention.first == noun && mention.second.name == name;
  });
}

std::vector<std::string> Mistakes::names(Noun noun) const {
  std::set<std::string> all;
  for (const auto& [key, word] : defined_) {
    if (key.first == noun) all.insert(word.text);
  }
  return {all.begin(), all.end()};
}

std::string Mistakes::unknown(Noun noun, const std::string& text) const {
  std::string message = unknown_name(word_for(noun), text, names(noun));
  for (const auto& [key, word] : defined_) {
    if (word.text == text) {
      return fmt::format("{} That is the name of the {} \"{}\".", message, word_for(key.first),
                         text);
    }
  }
  return message;
}

Result<> Mistakes::check(Noun noun, const std::string& text) const {
  if (knows(noun, text)) return {};
  return Error{ErrorCode::not_found, unknown(noun, text)};
}

Result<> Mistakes::outcome() {
  constexpr std::size_t most_told = 100;
  std::size_t untold = 0;
  for (const auto& [noun, word] : std::exchange(mentions_, {})) {
    if (knows(noun, word.name) || expects(noun, word.name)) continue;
    if (errors_.size() >= most_told) {
      ++untold;  // the nearest name takes too long to find for thousands
      continue;
    }
    const bool lacks_text = word.text.starts_with('#') && word.text == word.name.text();
    Error error =
        word.error(unknown(noun, lacks_text ? likely_text(word.name, names(noun)) : word.text));
    if (word.code == ErrorCode::fault && !level_.empty() && is_borne(noun)) {
      const std::string user = word.place.line != 0
                                   ? fmt::format("{}:{}", word.place.file, word.place.line)
                                   : "a command";
      const std::string key = noun == Noun::entity ? "name" : word_for(noun);
      add_about_entities(fmt::format("the level lacks what {} needs: {} Give an entry `{}: {}`.",
                                     user, unknown_name(word_for(noun), word.text, names(noun)),
                                     key, word.text));
      continue;
    }
    if (word.code == ErrorCode::fault) error.message += advice_for(noun);
    add(std::move(error));
  }

  // By file and line, and each once.
  std::set<std::string> seen;
  std::multimap<std::tuple<bool, std::string, int>, Error> by_place;
  for (const Error& error : std::exchange(errors_, {})) {
    if (!seen.insert(error.text()).second) continue;
    by_place.emplace(std::tuple(error.place.line == 0, error.place.file, error.place.line), error);
  }
  std::vector<Error> errors;
  errors.reserve(by_place.size());
  for (auto& [place, error] : by_place) errors.push_back(std::move(error));
  if (errors.empty()) return {};

  const bool faulty = std::ranges::count(errors, ErrorCode::fault, &Error::code) != 0;
  const std::size_t count = errors.size() + untold;
  Error all = errors.front();
  if (faulty) {
    all = {ErrorCode::fault,
           count == 1 ? all.text() : fmt::format("{} mistakes:\n{}", count, all.text())};
  }
  const std::size_t told = std::min(errors.size(), most_told);
  for (std::size_t i = 1; i < told; ++i) all.message += fmt::format("\n{}", errors[i].text());
  if (count > told) all.message += fmt::format("\nand {} more.", count - told);
  return all;
}

}  // namespace orrery
