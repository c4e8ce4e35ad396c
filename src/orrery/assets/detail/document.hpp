// A text file as a tree of values, each of which knows where it came from, and typed reading of
// that tree. Importers share it, so that all of them report errors alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::detail {

struct DocumentNode {
  enum class Kind : std::uint8_t { record, list, text, number, flag };

  Kind kind = Kind::record;
  std::size_t offset = 0;  ///< into the document's text
  std::string key;
  std::string text;  ///< of a text, number or flag
  std::vector<DocumentNode> children;
  std::vector<std::uint32_t> packed;  ///< stands for `children` in a long list of whole numbers

  [[nodiscard]] bool is_scalar() const { return kind != Kind::record && kind != Kind::list; }
  [[nodiscard]] const DocumentNode* find(std::string_view name) const;
};

struct Document {
  std::filesystem::path path;
  std::string text;  ///< UTF-8, with no byte order mark and "\n" for every line end
  DocumentNode root;

  [[nodiscard]] Error error(std::size_t offset, ErrorCode code, std::string message) const;
};

/// What a parser may still spend. One allowance serves all the files of an import.
struct DocumentAllowance {
  std::size_t values = 0;
  int depth = 0;
};

/// A document with its text and no tree yet. The file may be UTF-8, UTF-16, or XML that declares
/// itself Latin-1.
Result<Document> read_document(const std::filesystem::path& path, std::size_t byte_limit);

/// Ways to keep a large file's tree small.
struct JsonEconomies {
  std::string_view packed_key;  ///< lists under it hold 32-bit whole numbers
  std::span<const std::string_view> skipped_keys;
  bool outermost_only = false;   ///< the root's members are left empty
  bool last_key_counts = false;  ///< of a record's members with one key, the others are dropped
};

/// Fills in the tree. Nulls are left out.
Result<> parse_json(Document& document, DocumentAllowance& allowance,
                    const JsonEconomies& economies);

/// Takes one value at `depth` out of the allowance, or says which limit that would pass.
Result<> spend_value(const Document& document, std::size_t offset, std::size_t depth,
                     DocumentAllowance& allowance);

/// A finite number, read the same way in every locale. Spaces around it are allowed.
std::optional<double> parse_number(std::string_view text);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string excerpt(std::string_view text);

/// One node, read by type. The first mistake is kept in a place that all the Fields of an import
/// share, and a read that fails gives a harmless value, so that a reader need not check each.
class Fields {
 public:
  Fields(const Document& document, const DocumentNode& node, std::optional<Error>& failure)
      : document_(&document), node_(&node), failure_(&failure) {}

  [[nodiscard]] const DocumentNode& node() const { return *node_; }
  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] bool failed() const { return failure_->has_value(); }
  void fail(std::string message, ErrorCode code = ErrorCode::malformed) const;
  void fail(Error error) const;

  [[nodiscard]] bool has(std::string_view key) const { return node_->find(key) != nullptr; }
  void require(std::initializer_list<std::string_view> keys, std::string_view owner) const;
  [[nodiscard]] std::optional<Fields> find(std::string_view key) const;
  /// The member, or this node if there is none: the best place for a message about it.
  [[nodiscard]] Fields near(std::string_view key) const { return find(key).value_or(*this); }
  [[nodiscard]] std::vector<Fields> children() const;
  /// The items of a list of records, which may be absent.
  [[nodiscard]] std::vector<Fields> records(std::string_view key) const;

  [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] double number(std::string_view key, double fallback, double low, double high) const;
  [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t fallback, std::int64_t low,
                                   std::int64_t high) const;
  /// A file's path, taken from this document's folder. Backslashes separate folders too.
  [[nodiscard]] std::filesystem::path path(std::string_view key) const;
  /// The enumerator whose place in `names` the member's text has.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key, Enum fallback,
                            std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_among(key, static_cast<std::size_t>(fallback), names));
  }

  // The same for this node itself, which may be an item of a list.
  [[nodiscard]] std::string as_text() const;
  [[nodiscard]] bool as_flag() const;
  [[nodiscard]] double as_number(double fallback, double low, double high) const;
  [[nodiscard]] std::int64_t as_whole(std::int64_t fallback, std::int64_t low,
                                      std::int64_t high) const;
  [[nodiscard]] std::filesystem::path as_path(const std::filesystem::path& folder) const;

 private:
  /// How a message calls this node.
  [[nodiscard]] std::string subject() const;
  [[nodiscard]] std::size_t index_among(std::string_view key, std::size_t fallback,
                                        std::span<const std::string_view> names) const;
  const Document* document_;
  const DocumentNode* node_;
  std::optional<Error>* failure_;
};

}  // namespace orrery::detail
