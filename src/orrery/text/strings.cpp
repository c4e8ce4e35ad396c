#include <orrery/text/strings.hpp>

#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <set>

#include <orrery/codec/node.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/name.hpp>
#include <orrery/text/detail/placeholders.hpp>
#include <orrery/text/detail/string_table.hpp>

namespace orrery {
namespace {

/// "pt-BR", "pt".
std::vector<std::string> tag_and_shorter(const std::string& tag) {
  std::vector<std::string> all;
  for (std::size_t end = tag.size(); end != std::string::npos; end = tag.rfind('-', end - 1)) {
    all.push_back(tag.substr(0, end));
  }
  return all;
}

std::optional<double> count_among(std::span<const TextArgument> arguments) {
  std::optional<double> count;
  for (const TextArgument& argument : arguments) {
    if (argument.number && (!count || argument.name == "count")) count = argument.number;
  }
  return count;
}

}  // namespace

struct Strings::State {
  void link() {
    chain.clear();
    for (const std::string* full : {&language, &source}) {
      for (const std::string& tag : tag_and_shorter(*full)) {
        if (const auto found = tables.find(tag); found != tables.end()) {
          chain.push_back(&found->second);
        }
      }
    }
  }

  [[nodiscard]] std::string_view find(std::string_view text, std::optional<double> count) const {
    for (const detail::StringTable* table : chain) {
      if (const std::string* found = table->find(text, count)) return *found;
    }
    return text;
  }

  std::map<std::string, detail::StringTable> tables;
  std::string source = "en";
  std::string language = "en";
  std::vector<const detail::StringTable*> chain;
};

Strings::Strings() : state_(std::make_unique<State>()) {}
Strings::Strings(Strings&&) noexcept = default;
Strings& Strings::operator=(Strings&&) noexcept = default;
Strings::~Strings() = default;

Result<> Strings::add(std::string_view language, std::string_view yaml, std::string_view file) {
  ORRERY_TRY_ASSIGN(const std::string tag, in_file(file, detail::language_tag(language)));
  const auto [table, is_new] = state_->tables.try_emplace(tag, tag);
  Result<> added = table->second.add(yaml, file);
  if (!added && is_new) state_->tables.erase(table);
  state_->link();
  return added;
}

Result<> Strings::load(const std::filesystem::path& folder) {
  std::error_code failure;
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    const std::filesystem::path& file = entry.path();
    const bool hidden = file.filename().string().starts_with('.');
    if (!hidden && (file.extension() == ".yaml" || file.extension() == ".yml")) files.insert(file);
  }
  if (files.empty()) {
    return Error{ErrorCode::not_found,
                 failure ? fmt::format("cannot read this folder: {}.", failure.message())
                         : "this folder has no table of strings, such as de.yaml.",
                 {folder.string()}};
  }
  for (const std::filesystem::path& file : files) {
    ORRERY_TRY_ASSIGN(const std::string yaml, read_file(file, most_yaml_bytes));
    ORRERY_TRY(add(file.stem().string(), yaml, file.string()));
  }
  return {};
}

std::string_view Strings::operator()(std::string_view text) const { return state_->find(text, {}); }

std::string Strings::operator()(std::string_view text,
                                std::span<const TextArgument> arguments) const {
  std::string_view rest = state_->find(text, count_among(arguments));
  std::string filled;
  for (const std::string_view found : placeholders_in(rest)) {
    const auto argument =
        std::ranges::find(arguments, found.substr(1, found.size() - 2), &TextArgument::name);
    filled.append(rest.begin(), found.begin());
    filled += argument == arguments.end() ? found : std::string_view(argument->text);
    rest = {found.end(), rest.end()};
  }
  return filled.append(rest);
}

std::vector<std::string> Strings::languages() const {
  std::vector<std::string> all{state_->source};
  for (const auto& [tag, table] : state_->tables) {
    if (tag != state_->source) all.push_back(tag);
  }
  return all;
}

const std::string& Strings::language() const { return state_->language; }

Result<> Strings::set_language(std::string_view language) {
  ORRERY_TRY_ASSIGN(std::string tag, detail::language_tag(language));
  const std::vector<std::string> known = languages();
  if (std::ranges::find_first_of(known, tag_and_shorter(tag)) == known.end()) {
    return Error{ErrorCode::not_found, unknown_name("language", tag, known)};
  }
  state_->language = std::move(tag);
  state_->link();
  return {};
}

Result<> Strings::set_source_language(std::string_view language) {
  ORRERY_TRY_ASSIGN(state_->source, detail::language_tag(language));
  return set_language(language);
}

std::string language_name(std::string_view language) {
  const std::string tag(language);
  std::array<char16_t, 128> name{};
  std::array<char16_t, 128> capital{};
  std::array<char, 512> utf8{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_getDisplayName(tag.c_str(), tag.c_str(), name.data(), name.size() - 1, &status);
  const int length =
      u_strToTitle(capital.data(), capital.size(), name.data(), 1, nullptr, tag.c_str(), &status);
  if (U_FAILURE(status) || name[0] == 0) return std::string(language);
  if (length == 1) name[0] = capital[0];
  u_strToUTF8(utf8.data(), utf8.size() - 1, nullptr, name.data(), -1, &status);
  return utf8.data();
}

}  // namespace orrery
