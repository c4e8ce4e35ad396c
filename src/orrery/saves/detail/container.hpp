// What saves and replays have in common: a header, and then records that each have a checksum and
// may be compressed. docs/formats.md defines it.
#pragma once

#include <string>
#include <string_view>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/saves/detail/file_kind.hpp>

namespace orrery::detail {

struct FileHeader {
  static constexpr std::size_t size = 40;

  FileKind kind = FileKind::save;
  /// Of the file. A file that is shorter has been cut. A replay may be longer, by a record that was
  /// being written when its game died.
  std::uint64_t length = size;
  std::uint64_t ticks = 0;  ///< the first tick for which a replay has no input

  [[nodiscard]] std::string bytes() const;
  static Result<FileHeader> read(std::string_view file, FileKind wanted);
};

enum class Packing { compressed, plain };

/// `offset` is where in the file it will be, which its checksum covers.
std::string encode_record(char tag, std::string_view content, std::uint64_t offset,
                          Packing packing = Packing::compressed);

struct FileRecord {
  char tag = 0;
  std::string content;
};

class RecordReader {
 public:
  /// `file` ends with a record. Both must outlive the reader.
  RecordReader(std::string_view file, Allowance& allowance)
      : file_(file), in_(file.substr(FileHeader::size), allowance) {}

  [[nodiscard]] bool at_end() const { return in_.rest().empty(); }
  Result<FileRecord> next();
  /// The content of the next record, which must have that tag.
  Result<std::string> next(char tag);

 private:
  std::string_view file_;
  Decoder in_;
};

/// The file as far as its header says that it goes.
Result<std::string_view> whole_part(std::string_view file, const FileHeader& header);

}  // namespace orrery::detail
