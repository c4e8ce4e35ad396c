#include <orrery/assets/detail/document.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <orrery/assets/detail/encodings.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/name.hpp>

namespace orrery::detail {
namespace {

bool declares_latin1(std::string_view text) {
  if (!text.starts_with("<?xml")) return false;
  std::string declaration(text.substr(0, std::min<std::size_t>(text.find("?>"), 200)));
  for (char& letter : declaration) letter = static_cast<char>(letter | 0x20);
  return declaration.find("iso-8859-1") != std::string::npos ||
         declaration.find("latin1") != std::string::npos;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r') {
      text[kept++] = text[at];
    } else if (text[at + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

}  // namespace

const DocumentNode* DocumentNode::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &DocumentNode::key);
  return found == children.end() ? nullptr : &*found;
}

Error Document::error(std::size_t offset, ErrorCode code, std::string message) const {
  return {code, std::move(message), place_of(path.string(), text, offset)};
}

Result<Document> read_document(const std::filesystem::path& path, std::size_t byte_limit) {
  Document document{path};
  std::string& text = document.text;
  ORRERY_TRY_ASSIGN(text, read_file(path, byte_limit));
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    text = utf8_from_utf16(text);
  } else if (declares_latin1(text)) {
    text = utf8_from_latin1(text);
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  unify_line_ends(text);
  if (const std::size_t valid = utf8_length(text); valid < text.size()) {
    return document.error(valid, ErrorCode::malformed,
                          "this is not UTF-8 text. If it is the right file, save it as UTF-8.");
  }
  return document;
}

Result<> spend_value(const Document& document, std::size_t offset, std::size_t depth,
                     DocumentAllowance& allowance) {
  if (std::cmp_greater(depth, allowance.depth)) {
    return document.error(
        offset, ErrorCode::too_large,
        fmt::format("the nesting is deeper than the limit of {} levels", allowance.depth));
  }
  if (allowance.values == 0) {
    return document.error(offset, ErrorCode::too_large,
                          "there are more values than the limit allows. Split the file.");
  }
  --allowance.values;
  return {};
}

std::optional<double> parse_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\n") + 1);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_text = problem == std::errc{} && end == text.data() + text.size();
  return whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string shown(text.substr(0, utf8_length(text.substr(0, longest))));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

void Fields::fail(std::string message, ErrorCode code) const {
  if (!failed()) *failure_ = document_->error(node_->offset, code, std::move(message));
}

void Fields::fail(Error error) const {
  if (!failed()) *failure_ = std::move(error);
}

void Fields::require(std::initializer_list<std::string_view> keys, std::string_view owner) const {
  for (const std::string_view key : keys) {
    if (!has(key)) fail(fmt::format("{} needs \"{}\"", owner, key));
  }
}

std::optional<Fields> Fields::find(std::string_view key) const {
  const DocumentNode* member = node_->find(key);
  if (member == nullptr) return std::nullopt;
  return Fields(*document_, *member, *failure_);
}

std::vector<Fields> Fields::children() const {
  std::vector<Fields> all;
  all.reserve(node_->children.size());
  for (const DocumentNode& child : node_->children) all.emplace_back(*document_, child, *failure_);
  return all;
}

std::vector<Fields> Fields::records(std::string_view key) const {
  const std::optional<Fields> list = find(key);
  if (!list) return {};
  if (list->node().kind != DocumentNode::Kind::list) {
    list->fail(fmt::format("\"{}\" must be a list", key));
  }
  std::vector<Fields> items = list->children();
  for (const Fields& item : items) {
    if (item.node().kind != DocumentNode::Kind::record) {
      item.fail(fmt::format("each item of \"{}\" must be an object in braces", key));
    }
  }
  if (failed()) items.clear();
  return items;
}

std::string Fields::text(std::string_view key, std::string_view fallback) const {
  const std::optional<Fields> member = find(key);
  return member ? member->as_text() : std::string(fallback);
}

bool Fields::flag(std::string_view key, bool fallback) const {
  const std::optional<Fields> member = find(key);
  return member ? member->as_flag() : fallback;
}

double Fields::number(std::string_view key, double fallback, double low, double high) const {
  const std::optional<Fields> member = find(key);
  return member ? member->as_number(fallback, low, high) : fallback;
}

std::int64_t Fields::whole(std::string_view key, std::int64_t fallback, std::int64_t low,
                           std::int64_t high) const {
  const std::optional<Fields> member = find(key);
  return member ? member->as_whole(fallback, low, high) : fallback;
}

std::filesystem::path Fields::path(std::string_view key) const {
  const std::optional<Fields> member = find(key);
  return member ? member->as_path(document_->path.parent_path()) : std::filesystem::path();
}

std::string Fields::subject() const {
  return node_->key.empty() ? "this item" : fmt::format("\"{}\"", node_->key);
}

std::string Fields::as_text() const {
  if (!node_->is_scalar()) fail(fmt::format("{} must be a single value", subject()));
  return node_->text;
}

bool Fields::as_flag() const {
  const std::string written = as_text();
  if (written == "1" || written == "true" || written == "True") return true;
  if (written != "0" && written != "false" && written != "False") {
    fail(fmt::format("{} is {}; write true, false, 1 or 0", subject(), excerpt(written)));
  }
  return false;
}

double Fields::as_number(double fallback, double low, double high) const {
  const std::string written = as_text();
  const std::optional<double> value = parse_number(written);
  if (!value) {
    fail(fmt::format("{} is {}; write a finite number, such as 12 or 0.5", subject(),
                     excerpt(written)));
  } else if (*value < low || *value > high) {
    fail(fmt::format("{} is {}; the limits are {} and {}", subject(), *value, low, high),
         *value > high || low < 0 ? ErrorCode::too_large : ErrorCode::malformed);
  } else {
    return *value;
  }
  return fallback;
}

std::int64_t Fields::as_whole(std::int64_t fallback, std::int64_t low, std::int64_t high) const {
  const double value =
      as_number(static_cast<double>(fallback), static_cast<double>(low), static_cast<double>(high));
  if (value != std::floor(value)) {
    fail(fmt::format("{} is {}; write a whole number", subject(), value));
    return fallback;
  }
  return static_cast<std::int64_t>(value);
}

std::filesystem::path Fields::as_path(const std::filesystem::path& folder) const {
  std::string written = as_text();
  if (written.empty()) return {};
  if (written.size() > 4096 || written.find('\n') != std::string::npos) {
    fail(fmt::format("{} is not a file's path", excerpt(written)));
    return {};
  }
  std::ranges::replace(written, '\\', '/');
  const std::u8string utf8(written.begin(), written.end());
  return (folder / utf8).lexically_normal();
}

std::size_t Fields::index_among(std::string_view key, std::size_t fallback,
                                std::span<const std::string_view> names) const {
  const std::string written = text(key);
  if (written.empty()) return fallback;
  const auto found = std::ranges::find(names, written);
  if (found != names.end()) return found - names.begin();
  const std::string shown = excerpt(written);
  near(key).fail(unknown_name(key, std::string_view(shown).substr(1, shown.size() - 2),
                              std::vector<std::string>(names.begin(), names.end())),
                 ErrorCode::unsupported);
  return fallback;
}

}  // namespace orrery::detail
