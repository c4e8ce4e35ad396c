#include <orrery/text/detail/string_table.hpp>

#include <unicode/uloc.h>

#include <algorithm>
#include <array>

#include <orrery/codec/yaml.hpp>
#include <orrery/core/name.hpp>
#include <orrery/text/detail/placeholders.hpp>

namespace orrery::detail {
namespace {

std::vector<std::string> categories_of(const UPluralRules* plurals) {
  UErrorCode status = U_ZERO_ERROR;
  const Owned<UEnumeration, uenum_close> keywords(uplrules_getKeywords(plurals, &status));
  std::vector<std::string> all;
  while (const char* keyword = uenum_next(keywords.get(), nullptr, &status)) {
    all.emplace_back(keyword);
  }
  return all;
}

bool is_exact_count(std::string_view key) {
  return !key.empty() && key.find_first_not_of("0123456789") == std::string_view::npos &&
         (key.size() == 1 || key[0] != '0');
}

/// A source with no placeholder may be a key, such as "coins", so its translation is free.
Result<std::string> read_translation(const Node& node, const std::string& source) {
  if (node.kind != Node::Kind::scalar) {
    return node.value_error("expected a text. One that starts with { or [ needs quotes.");
  }
  const std::vector<std::string_view> given = placeholders_in(source);
  const std::vector<std::string> known(given.begin(), given.end());
  for (const std::string_view used : placeholders_in(node.text)) {
    if (known.empty() || std::ranges::find(known, used) != known.end()) continue;
    return node.value_error(unknown_name("argument", used, known), ErrorCode::not_found);
  }
  return node.text;
}

}  // namespace

Result<std::string> language_tag(std::string_view language) {
  std::string given(language);
  std::ranges::replace(given, '_', '-');
  std::array<char, ULOC_FULLNAME_CAPACITY> locale{};
  std::array<char, ULOC_FULLNAME_CAPACITY> tag{};
  UErrorCode status = U_ZERO_ERROR;
  int parsed = 0;
  uloc_forLanguageTag(given.c_str(), locale.data(), locale.size() - 1, &parsed, &status);
  uloc_toLanguageTag(locale.data(), tag.data(), tag.size() - 1, 1, &status);
  const std::size_t first_part = std::min(given.find('-'), given.size());
  if (U_FAILURE(status) || parsed != std::ssize(given) || first_part < 2 || first_part > 3) {
    return Error{ErrorCode::malformed,
                 fmt::format(R"("{}" is not a language tag, such as "de" or "pt-BR".)", language)};
  }
  return std::string(tag.data());
}

StringTable::StringTable(std::string language) : language_(std::move(language)) {
  UErrorCode status = U_ZERO_ERROR;
  plurals_.reset(uplrules_open(language_.c_str(), &status));
  if (U_FAILURE(status)) stop("ICU has no plural rules: {}.", u_errorName(status));
}

Result<> StringTable::add(std::string_view yaml, std::string_view file) {
  std::vector<Error> errors;
  ORRERY_TRY_ASSIGN(const Node root, in_file(file, parse_yaml(yaml, &errors)));
  if (root.kind != Node::Kind::map && root.kind != Node::Kind::null) {
    return all_of_errors(file, {root.error(R"(expected lines of "text: translation".)")});
  }
  const std::vector<std::string> categories = categories_of(plurals_.get());
  const auto read_forms = [&](const Node& entry) -> Result<Forms> {
    Forms forms;
    if (entry.kind != Node::Kind::map) {
      ORRERY_TRY_ASSIGN(forms["other"], read_translation(entry, entry.key));
      return forms;
    }
    for (const Node& form : entry.children) {
      std::string category = form.key;
      if (!is_exact_count(category)) {
        if (form.kind == Node::Kind::null && entry.children.size() == 1) {
          return entry.value_error("a text that starts with { needs quotes.");
        }
        ORRERY_TRY_ASSIGN(const std::size_t index,
                          match_key(form, categories, fmt::format("plural form of {}", language_)));
        category = categories[index];
      }
      if (forms.contains(category)) return duplicate_key(*child_called(entry, category), form);
      ORRERY_TRY_ASSIGN(forms[category], read_translation(form, entry.key));
    }
    if (!forms.contains("other")) return entry.error(R"(plural forms must include "other".)");
    return forms;
  };
  decltype(entries_) read;
  for (const Node& entry : root.children) {
    const bool untranslated =
        entry.kind == Node::Kind::null || (entry.kind == Node::Kind::scalar && entry.text.empty());
    if (untranslated) continue;
    if (Result<Forms> forms = read_forms(entry)) {
      read[entry.key] = std::move(*forms);
    } else {
      errors.push_back(forms.error());
    }
  }
  ORRERY_TRY(all_of_errors(file, std::move(errors)));
  read.merge(entries_);
  entries_ = std::move(read);
  return {};
}

const std::string* StringTable::find(std::string_view text, std::optional<double> count) const {
  const auto entry = entries_.find(text);
  if (entry == entries_.end()) return nullptr;
  const Forms& forms = entry->second;
  if (count && forms.size() > 1) {
    std::array<char16_t, 8> category{};
    UErrorCode status = U_ZERO_ERROR;
    const int length =
        uplrules_select(plurals_.get(), *count, category.data(), category.size(), &status);
    for (const std::string& key :
         {fmt::format("{}", *count), std::string(category.begin(), category.begin() + length)}) {
      if (const auto form = forms.find(key); form != forms.end()) return &form->second;
    }
  }
  return &forms.find("other")->second;
}

}  // namespace orrery::detail
