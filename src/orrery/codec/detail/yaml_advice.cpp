#include <orrery/codec/detail/yaml_advice.hpp>

#include <algorithm>
#include <array>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/detail/yaml_text.hpp>

namespace orrery::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::array curly_quotes{"\u2018"sv, "\u2019"sv, "\u201a"sv,
                                  "\u201c"sv, "\u201d"sv, "\u201e"sv};

struct OddSpace {
  std::string_view bytes;
  std::string_view name;
};
constexpr std::array odd_spaces{
    OddSpace{"\u00a0", "a non-breaking space (U+00A0)"},
    OddSpace{"\u202f", "a non-breaking space (U+202F)"},
    OddSpace{"\u2002", "an en space (U+2002)"},
    OddSpace{"\u2003", "an em space (U+2003)"},
    OddSpace{"\u2009", "a thin space (U+2009)"},
    OddSpace{"\u3000", "a wide space (U+3000)"},
    OddSpace{"\u200b", "a zero-width space (U+200B)"},
    OddSpace{"\ufeff", "a stray byte-order mark (U+FEFF)"},
};

struct Remedy {
  std::string_view problem;  ///< part of libyaml's message
  std::string_view fix;
};
constexpr std::array remedies{
    Remedy{"mapping values are not allowed",
           "Line the key up with the keys beside it, or put text that holds \": \" in quotes."},
    Remedy{"could not find expected ':'", "Write it as `key: value`, or as `- item` in a list."},
    Remedy{"found unexpected ':'", "Put a space after the colon."},
    Remedy{"cannot start any token", "Put text that begins with this character in quotes."},
    Remedy{"alphabetic or numeric character", "Put text that begins with * or & in quotes."},
    Remedy{"escape", "Put text that holds a backslash in 'single quotes'."},
    Remedy{"hexdecimal", "Put text that holds a backslash in 'single quotes'."},
    Remedy{"sequence entries are not allowed", "Begin the list on a line of its own."},
    Remedy{"expected node content", "Give a value here, or remove the comma before it."},
    Remedy{"expected comment or line break", "Put text that begins with | or > in quotes."},
    Remedy{
        "expected key",
        "Line this up with the keys above it, and leave nothing after a closing quote or bracket."},
    Remedy{"expected '-'", "Begin each item with \"- \", lined up with the items above it."},
    Remedy{"document start",
           "Line this up with the first line, and leave nothing after a closing quote or bracket."},
};

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != nowhere; }
std::size_t line_start(std::string_view text, std::size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}
std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}
std::size_t skip(std::string_view text, std::size_t at, std::string_view letters) {
  return std::min(text.find_first_not_of(letters, at), text.size());
}

/// The "#00cc00" at `at`, or nothing. A short one must stand alone, since "#add more" is prose.
std::string_view color_at(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] != '#') return {};
  const std::size_t end = skip(text, at + 1, "0123456789abcdefABCDEF");
  const std::size_t digits = end - at - 1;
  const std::size_t next = skip(text, end, " \t");
  const bool alone = next == text.size() || is_one_of(text[next], "\n,]}#");
  const bool full = (digits == 6 || digits == 8) && next > end;
  return digits >= 3 && digits <= 9 && (alone || full) ? text.substr(at, end - at) : "";
}

Result<> check_color(std::string_view text, std::size_t at) {
  const std::string_view color = color_at(text, at);
  if (color.empty()) return {};
  return error_at(
      text, at,
      fmt::format(R"(YAML takes {0} for a comment. Put the colour in quotes: "{0}".)", color));
}

/// For where a value belongs: a "#" with a word right after it.
Result<> check_hashed_word(std::string_view text, std::size_t at) {
  ORRERY_TRY(check_color(text, at));
  if (at + 1 >= text.size() || text[at] != '#' || is_one_of(text[at + 1], " \t\n#")) return {};
  const std::size_t end = std::min(text.find_first_of(" \t\n,]}", at), text.size());
  return error_at(text, at,
                  fmt::format("YAML takes {} for a comment. Put the text in quotes, or for a "
                              "comment put a space after the #.",
                              shown(text.substr(at, end - at))));
}

/// For a parser that wanted a comma or a brace at `at`: where the key after a missing comma starts.
std::optional<std::size_t> key_without_comma(std::string_view text, std::size_t at) {
  const std::size_t start = line_start(text, at);
  std::size_t key = at;
  if (text.substr(at).starts_with(':')) key = text.find_last_of(" \t\n,{", at) + 1;
  const std::size_t colon = text.find_first_of(" \t\n:,[]{}", key);
  if (key <= start || colon == nowhere || colon == key || text[colon] != ':') return std::nullopt;
  const std::size_t before = text.find_last_not_of(" \t", key - 1);
  if (before == nowhere || before < start || is_one_of(text[before], ",{:-")) return std::nullopt;
  return key;
}

Result<> check_curly_quote(std::string_view text, std::size_t at) {
  for (const std::string_view quote : curly_quotes) {
    if (!text.substr(at).starts_with(quote)) continue;
    return error_at(text, at,
                    fmt::format("YAML does not take {} for a quote. Use straight quotes (\"), "
                                "around the curly ones if they belong to the text.",
                                quote));
  }
  return {};
}

/// Within a phrase, as in French punctuation, such a space is only text.
Result<> check_odd_space(std::string_view text, std::size_t at, std::size_t start,
                         std::size_t end) {
  for (const auto& [bytes, name] : odd_spaces) {
    if (!text.substr(at).starts_with(bytes)) continue;
    const std::size_t after = at + bytes.size();
    if (at > start && after < end && !is_one_of(text[at - 1], ":-, \t\n") && text[after] != '#')
      continue;
    return error_at(text, at, fmt::format("this is {}. Delete it, or type a plain space.", name));
  }
  return {};
}

/// Looks along a line that the parser could not make sense of, outside its quotes and comment.
Result<> check_line(std::string_view text, std::size_t start, std::size_t end) {
  char last = '\n';
  for (std::size_t at = start; at < end; ++at) {
    const bool value_may_start = is_one_of(last, "\n:,[{-");
    if (text[at] == '#' && (value_may_start || is_one_of(text[at - 1], " \t"))) {
      if (value_may_start) ORRERY_TRY(check_color(text, at));
      const bool hides_bracket = text.substr(at, end - at).find_first_of("]}") != nowhere;
      if (hides_bracket && last != '\n') ORRERY_TRY(check_hashed_word(text, at));
      break;
    }
    if (value_may_start && is_one_of(text[at], "\"'")) {
      at = std::min(text.substr(0, end).find(text[at], at + 1), end - 1);
    } else if ((text[at] & 0xc0) == 0xc0) {
      if (value_may_start) ORRERY_TRY(check_curly_quote(text, at));
      ORRERY_TRY(check_odd_space(text, at, start, end));
    }
    if (!is_one_of(text[at], " \t")) last = text[at];
  }
  std::size_t first = skip(text, start, " \t");
  while (text.substr(first).starts_with("- ")) first = skip(text, first + 1, " ");
  const std::string_view content = text.substr(first, end - first);
  if (content.starts_with("```")) {
    return error_at(text, first, "this is a Markdown fence. Delete the lines that begin with ```.");
  }
  if (const std::string fix = missing_space_fix(content); !fix.empty()) {
    return error_at(text, first, "YAML does not see a key here. " + fix);
  }
  if (content.size() > 1 && content[0] == '-' &&
      (is_letter(content[1]) || is_one_of(content[1], "{[\"'"))) {
    return error_at(text, first, "YAML does not see an item here. Put a space after the dash.");
  }
  return {};
}

Error tab_indent(std::string_view text, std::size_t at) {
  return error_at(text, at,
                  "a tab indents this line, which YAML does not allow. Indent with spaces.");
}

}  // namespace

Error advise_on_syntax(std::string_view text, const SyntaxProblem& syntax) {
  const auto says = [&](std::string_view part) { return syntax.problem.find(part) != nowhere; };
  if (syntax.context.ends_with("quoted scalar") && says("found unexpected")) {
    return error_at(text, syntax.context_at, "this quote is never closed. Add the closing one.");
  }
  const bool in_brackets = syntax.context.find("flow") != nowhere;
  const std::size_t indent_end = skip(text, line_start(text, syntax.at), " ");
  if (!in_brackets && text.substr(indent_end).starts_with('\t'))
    return tab_indent(text, indent_end);
  if (text.substr(syntax.at).starts_with('\t')) {
    return error_at(text, syntax.at, "YAML does not allow a tab here. Use a space.");
  }
  const std::size_t last = line_end(text, syntax.at);
  for (std::size_t at = line_start(text, std::min(syntax.sound_until, syntax.at)); at < last;) {
    const std::size_t end = line_end(text, at);
    if (const Result<> line = check_line(text, at, end); !line) return line.error();
    at = end + 1;
  }
  if (says("expected ','")) {
    if (const auto key = key_without_comma(text, syntax.at); key && says("'}'")) {
      return error_at(text, *key,
                      fmt::format("a comma is missing before the key {}. Add one, or put text that "
                                  "holds \": \" in quotes.",
                                  shown(text.substr(*key, text.find(':', *key) - *key))));
    }
    const Place opened = error_at(text, syntax.context_at, "").place;
    return error_at(text, syntax.at,
                    fmt::format("the bracket at line {}, column {} is still open here. Add a "
                                "comma, or the closing {}.",
                                opened.line, opened.column, says("'}'") ? '}' : ']'));
  }
  const auto remedy = std::ranges::find_if(remedies, says, &Remedy::problem);
  return error_at(
      text, says("not find expected ':'") ? syntax.context_at : syntax.at,
      fmt::format("not valid YAML: {}.{}{}", syntax.problem, remedy == remedies.end() ? "" : " ",
                  remedy == remedies.end() ? "" : remedy->fix));
}

Error advise_on_character(std::string_view text, std::size_t offset, std::string_view problem) {
  if (problem.starts_with("control")) {
    return error_at(text, offset,
                    "this is a control character. Delete it, or check that the file is text.");
  }
  // The parser stops at the first byte that does not fit, which may be past the character's start.
  if (problem.starts_with("invalid trailing")) {
    for (--offset; offset > 0 && (text[offset] & 0xc0) == 0x80;) --offset;
  }
  return error_at(text, offset,
                  "this is not UTF-8, and may be Latin-1 or Windows-1252. Save the file as UTF-8.");
}

Result<> check_plain_scalar(std::string_view text, std::size_t start, std::size_t end) {
  for (std::size_t at = start; at < end; ++at) {
    if ((text[at] & 0xc0) != 0xc0) continue;
    if (at == start) ORRERY_TRY(check_curly_quote(text, at));
    ORRERY_TRY(check_odd_space(text, at, start, end));
  }
  return {};
}

Result<> check_blank_value(std::string_view text, std::size_t offset) {
  const std::size_t next = skip(text, offset, " \t");
  if (!text.substr(next).starts_with("\n ")) return check_hashed_word(text, next);
  const std::size_t below = skip(text, next + 1, " ");
  return color_at(text, below).size() >= 7 ? check_color(text, below) : Result<>();
}

Result<> check_gap(std::string_view text, std::size_t start, std::size_t end) {
  const std::string_view until_end = text.substr(0, end);
  for (std::size_t at = until_end.find('#', start); at != nowhere;
       at = until_end.find('#', line_end(text, at))) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    const bool for_value = before != nowhere && text[before] == ':';
    ORRERY_TRY(for_value ? check_hashed_word(text, at) : check_color(text, at));
  }
  return {};
}

}  // namespace orrery::detail
