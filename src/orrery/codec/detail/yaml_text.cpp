#include <orrery/codec/detail/yaml_text.hpp>

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include <orrery/codec/detail/spelling.hpp>

namespace orrery::detail {
namespace {

using namespace std::string_view_literals;

/// As section 5.2 of YAML 1.2 lays down: by a byte-order mark, or by the zeros of a first
/// character that is ASCII. Null for UTF-8.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes[0] == '\0' || bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes[1] != '\0' && !bytes.starts_with("\xff\xfe")) return nullptr;
  return bytes.substr(2).starts_with("\0\0"sv) ? "UTF-32LE" : "UTF-16LE";
}

void drop_marks_and_returns(std::string& text) {
  std::size_t from = 0;
  while (text.compare(from, 3, "\xef\xbb\xbf") == 0) from += 3;
  std::size_t to = 0;
  for (; from < text.size(); ++from) {
    if (text[from] == '\r' && text[from + 1] == '\n') continue;
    text[to++] = text[from] == '\r' ? '\n' : text[from];
  }
  text.resize(to);
}

Result<std::string> decoded(std::string_view bytes) {
  std::string text(bytes);
  const char* encoding = wide_encoding(bytes);
  std::size_t unread = 0;
  if (encoding != nullptr) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      return Error{ErrorCode::unsupported,
                   fmt::format("this system cannot read {}. Save the file as UTF-8.", encoding)};
    }
    std::string narrow(2 * text.size(), '\0');
    char* in = text.data();
    char* out = narrow.data();
    std::size_t room = narrow.size();
    unread = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    narrow.resize(narrow.size() - room);
    text = std::move(narrow);
  }
  drop_marks_and_returns(text);
  if (unread == 0) return text;
  return error_at(text, text.size(),
                  fmt::format("the file begins as {}, but is cut short or damaged here. Save it "
                              "again as UTF-8.",
                              encoding));
}

/// Whether a line ends in "|" or ">", so that the lines under it are text.
bool opens_block_text(std::string_view line) {
  line = line.substr(0, std::min(line.find(" #"), line.find("\t#")));
  line = line.substr(0, line.find_last_not_of(" \t+-123456789") + 1);
  if (!line.ends_with('|') && !line.ends_with('>')) return false;
  return line.size() == 1 || line[line.size() - 2] == ' ' || line[line.size() - 2] == '\t';
}

/// YAML allows tabs on a blank line, before a comment and after a list's dash. libyaml does not.
void soften_tabs(std::string& text) {
  if (text.find('\t') == nowhere) return;
  std::size_t text_indent = 0;  // within block text, and otherwise 0
  bool text_follows = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = std::string_view(text).substr(start, end - start);
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == nowhere) continue;
    if (std::exchange(text_follows, false)) text_indent = indent;
    if (text_indent != 0 && indent >= text_indent) continue;
    std::size_t content = std::min(line.find_first_not_of(" \t"), line.size());
    if (content < line.size() && line[content] != '#') {
      text_indent = 0;
      text_follows = opens_block_text(line);
      content = indent;
      while (line.substr(content).starts_with("- ") || line.substr(content).starts_with("-\t")) {
        content = std::min(line.find_first_not_of(" \t", content + 1), line.size());
      }
    }
    std::ranges::replace(std::span(text).subspan(start, content), '\t', ' ');
  }
}

/// libyaml compares each such directive with all before it, which takes hours for a file full.
Result<> check_directives(std::string_view text) {
  constexpr int most = 64;
  std::size_t at = 0;
  for (int count = 0; count <= most; ++count) {
    at = text.find("%TAG", count == 0 ? 0 : at + 1);
    if (at == nowhere) return {};
  }
  return error_at(text, at, fmt::format("more than {} %TAG directives. Remove them.", most),
                  ErrorCode::too_large);
}

}  // namespace

Result<std::string> yaml_text(std::string_view bytes) {
  ORRERY_TRY_ASSIGN(std::string text, decoded(bytes));
  ORRERY_TRY(check_directives(text));
  soften_tabs(text);
  return text;
}

Error error_at(std::string_view text, std::size_t offset, std::string message, ErrorCode code) {
  const std::string_view before = text.substr(0, offset);
  const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1),
                                            [](char byte) { return (byte & 0xc0) != 0x80; });
  return {
      code,
      std::move(message),
      {"", static_cast<int>(std::ranges::count(before, '\n')) + 1, static_cast<int>(column) + 1}};
}

}  // namespace orrery::detail
