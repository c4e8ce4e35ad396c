// Slips that people make in YAML: finds them in the text, and says what to write instead.
// Offsets are bytes of a text from `yaml_text`.
#pragma once

#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// Where and why the parser gave up, in its own words.
struct SyntaxProblem {
  std::string_view problem;
  std::string_view context;
  std::size_t sound_until = 0;  ///< the cause lies between here and the end of the line of `at`
  std::size_t context_at = 0;
  std::size_t at = 0;
};

Error advise_on_syntax(std::string_view text, const SyntaxProblem& syntax);
Error advise_on_character(std::string_view text, std::size_t offset, std::string_view problem);

// What follows is valid YAML that does not say what was meant.

/// A scalar with no quotes: curly quotes before it, or unusual spaces where YAML wants plain ones.
Result<> check_plain_scalar(std::string_view text, std::size_t start, std::size_t end);
/// A colour or a word that was taken for a comment, after a key or a dash that ends at `offset`.
Result<> check_blank_value(std::string_view text, std::size_t offset);
/// The same within brackets, in the punctuation and comments between two values.
Result<> check_gap(std::string_view text, std::size_t start, std::size_t end);

}  // namespace orrery::detail
