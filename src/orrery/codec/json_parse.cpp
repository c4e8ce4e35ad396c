#include <nlohmann/json.hpp>

#include <orrery/codec/detail/node_builder.hpp>
#include <orrery/codec/json.hpp>

namespace orrery {
namespace {

/// Feeds the parser and keeps the place that it has reached, which it does not tell by itself.
struct CountingIterator {
  using difference_type = std::ptrdiff_t;
  using value_type = char;
  using pointer = const char*;
  using reference = const char&;
  using iterator_category = std::input_iterator_tag;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    place->line += *at == '\n' ? 1 : 0;
    place->column = *at++ == '\n' ? 0 : place->column + 1;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }

  const char* at;
  Place* place;
};

/// Undoes what `json_string` does to bytes that are not UTF-8.
std::string with_raw_bytes(std::string_view text) {
  std::string raw;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\xef' && i + 2 < text.size() && (text[i + 1] & 0xfe) == 0x9e) {
      raw += static_cast<char>(0x80 | (text[i + 1] & 1) << 6 | (text[i + 2] & 0x3f));
      i += 2;
    } else {
      raw += text[i];
    }
  }
  return raw;
}

struct JsonEvents {
  [[nodiscard]] Node here(Node::Kind kind, std::string text = "") const {
    return {kind, std::move(text), "", {}, place.line, place.column};
  }
  bool add(Node node) {
    builder.add(std::move(node));
    return true;
  }
  bool scalar(std::string text) { return add(here(Node::Kind::scalar, std::move(text))); }
  bool whole(std::string text) {
    Node node = here(Node::Kind::scalar, std::move(text));
    node.json_number = true;
    return add(std::move(node));
  }
  bool open(Node::Kind kind) { return static_cast<bool>(outcome = builder.open(here(kind))); }
  bool close() {
    builder.close();
    return true;
  }

  bool null() { return add(here(Node::Kind::null)); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return whole(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return whole(std::to_string(value)); }
  bool number_float(double /*value*/, std::string text) {
    // The parser puts the locale's decimal separator into the text.
    std::ranges::replace(text, ',', '.');
    return scalar(std::move(text));
  }
  bool string(const std::string& text) { return scalar(with_raw_bytes(text)); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Node::Kind::map); }
  bool start_array(std::size_t /*size*/) { return open(Node::Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& text) {
    builder.key(here(Node::Kind::scalar, with_raw_bytes(text)));
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& problem) {
    std::string_view cause = problem.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    } else if (cause.starts_with('[')) {
      cause.remove_prefix(std::min(cause.find("] ") + 2, cause.size()));
    }
    cause = cause.substr(0, cause.find("; last read"));
    outcome = Error{ErrorCode::malformed, fmt::format("not valid JSON: {:.160}.", cause), place};
    return false;
  }

  Place place{"", 1, 0};
  detail::NodeBuilder builder;
  Result<> outcome;
};

}  // namespace

Result<Node> parse_json(std::string_view text) {
  // The parser would take it for the end.
  if (text.find('\0') != std::string_view::npos)
    return Error{ErrorCode::malformed, "JSON cannot hold a byte of 0."};
  JsonEvents events;
  const char* first = std::to_address(text.begin());
  nlohmann::json::sax_parse(CountingIterator{first, &events.place},
                            CountingIterator{first + text.size(), &events.place}, &events);
  ORRERY_TRY(events.outcome);
  return events.builder.finish();
}

Result<> read_json(std::string_view text, ValueRef value) {
  ORRERY_TRY_ASSIGN(const Node node, parse_json(text));
  return read_value(node, value);
}

}  // namespace orrery
