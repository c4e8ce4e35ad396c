// JSON into a Document. The library's own tree keeps no positions, so this builds from its events.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <orrery/assets/detail/document.hpp>

namespace orrery::detail {
namespace {

/// An iterator over text that publishes how far the parser has read.
struct WatchedLetter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** reached;

  const char& operator*() const { return *at; }
  WatchedLetter& operator++() {
    *reached = ++at;
    return *this;
  }
  bool operator==(const WatchedLetter& other) const { return at == other.at; }
};

class JsonEvents {
  using Kind = DocumentNode::Kind;

 public:
  JsonEvents(Document& document, DocumentAllowance& allowance, const JsonEconomies& economies)
      : document_(document), allowance_(allowance), economies_(economies) {}

  Result<> parse() {
    const char* text = document_.text.data();
    reached_ = text;
    nlohmann::json::sax_parse(WatchedLetter{text, &reached_},
                              WatchedLetter{text + document_.text.size(), &reached_}, this);
    return outcome_;
  }

  bool null() {
    key_.clear();
    return packing() ? add(Kind::text) : passed();
  }
  bool boolean(bool value) { return add(Kind::flag, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Kind::number, fmt::to_string(value)); }
  bool number_unsigned(std::uint64_t value) {
    if (!packing() || value > std::numeric_limits<std::uint32_t>::max()) {
      return add(Kind::number, fmt::to_string(value));
    }
    open_.back()->packed.push_back(static_cast<std::uint32_t>(value));
    return passed();
  }
  bool number_float(double value, const std::string& /*written*/) {
    if (packing() && value >= 0 && value < 0x1p32 && value == std::floor(value)) {
      return number_unsigned(static_cast<std::uint64_t>(value));
    }
    return add(Kind::number, fmt::format("{:#}", value));
  }
  bool string(std::string& value) { return add(Kind::text, std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    key_ = std::move(name);
    return passed();
  }
  bool start_object(std::size_t /*size*/) { return add(Kind::record); }
  bool start_array(std::size_t /*size*/) { return add(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& problem) {
    // The library's message opens with its own id and position, and may quote a long token.
    std::string_view cause = problem.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
    outcome_ = document_.error(position - 1, ErrorCode::malformed,
                               position > document_.text.size()
                                   ? "the JSON ends too soon. Was the file cut short?"
                                   : fmt::format("this is not valid JSON: {}", cause));
    return false;
  }

 private:
  [[nodiscard]] bool packing() const {
    return !economies_.packed_key.empty() && !open_.empty() && open_.back()->kind == Kind::list &&
           open_.back()->key == economies_.packed_key;
  }

  bool passed() {
    last_end_ = reached_ - document_.text.data();
    return true;
  }

  bool close() {
    if (skipped_open_ > 0) {
      --skipped_open_;
    } else {
      if (economies_.last_key_counts && open_.back()->kind == Kind::record)
        drop_repeated_keys(open_.back()->children);
      open_.pop_back();
    }
    return passed();
  }

  void drop_repeated_keys(std::vector<DocumentNode>& members) {
    keys_.clear();
    for (const DocumentNode& member : members) keys_.emplace_back(member.key, member.offset);
    std::ranges::sort(keys_);
    std::set<std::size_t> overridden;
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      if (keys_[i - 1].first == keys_[i].first) overridden.insert(keys_[i - 1].second);
    }
    std::erase_if(members,
                  [&](const DocumentNode& one) { return overridden.contains(one.offset); });
  }

  [[nodiscard]] bool skipping() const {
    return skipped_open_ > 0 || (economies_.outermost_only && open_.size() > 1) ||
           std::ranges::find(economies_.skipped_keys, key_) != economies_.skipped_keys.end();
  }

  bool add(Kind kind, std::string text = {}) {
    if (skipping()) {
      if (kind == Kind::record || kind == Kind::list) ++skipped_open_;
      key_.clear();
      return passed();
    }
    const std::size_t offset = document_.text.find_first_not_of(" \t\n,:", last_end_);
    if (packing()) {
      outcome_ =
          document_.error(offset, ErrorCode::malformed,
                          fmt::format("\"{}\" may hold only whole numbers from 0 to 4294967295",
                                      open_.back()->key));
      return false;
    }
    outcome_ = spend_value(document_, offset, open_.size(), allowance_);
    if (!outcome_) return false;
    DocumentNode& node = open_.empty() ? document_.root : open_.back()->children.emplace_back();
    node = {kind, offset, std::exchange(key_, {}), std::move(text)};
    if (!node.is_scalar()) open_.push_back(&node);
    return passed();
  }

  Document& document_;
  DocumentAllowance& allowance_;
  JsonEconomies economies_;
  std::size_t skipped_open_ = 0;
  const char* reached_ = nullptr;
  std::size_t last_end_ = 0;
  std::string key_;
  std::vector<std::pair<std::string_view, std::size_t>> keys_;
  std::vector<DocumentNode*> open_;
  Result<> outcome_;
};

}  // namespace

Result<> parse_json(Document& document, DocumentAllowance& allowance,
                    const JsonEconomies& economies) {
  return JsonEvents(document, allowance, economies).parse();
}

}  // namespace orrery::detail
