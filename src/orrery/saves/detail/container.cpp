#include <orrery/saves/detail/container.hpp>

#include <zstd.h>

#include <orrery/core/detail/huge_pages.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/saves/detail/disk.hpp>

namespace orrery {
namespace {

std::string_view magic_of(FileKind kind) {
  return kind == FileKind::save ? "OrrerySv" : "OrreryRp";
}
std::string_view word_for(FileKind kind) { return kind == FileKind::save ? "save" : "replay"; }

std::uint64_t checksum_at(std::string_view record, std::uint64_t offset) {
  return hash_text(record) ^ offset;
}

Error cut_short(std::size_t size, std::uint64_t length) {
  return {ErrorCode::malformed,
          fmt::format("it is cut short: it has {} of {} bytes.", size, length)};
}

}  // namespace

std::optional<FileKind> kind_of_bytes(std::string_view bytes) {
  for (const FileKind kind : {FileKind::save, FileKind::replay}) {
    if (!bytes.empty() && magic_of(kind).starts_with(bytes.substr(0, 8))) return kind;
  }
  return std::nullopt;
}

std::optional<FileKind> kind_of_file(const std::filesystem::path& path) {
  const Result<std::string> start = detail::read_start_of_file(path, 8);
  return start ? kind_of_bytes(*start) : std::nullopt;
}

namespace detail {

std::string FileHeader::bytes() const {
  Encoder out;
  out.raw(magic_of(kind));
  for (const std::uint64_t word : {std::uint64_t{file_format_version}, length, ticks})
    out.word(word);
  out.word(hash_text(out.bytes()));
  return out.bytes();
}

Result<FileHeader> FileHeader::read(std::string_view file, FileKind wanted) {
  if (!magic_of(wanted).starts_with(file.substr(0, 8))) {
    const std::optional<FileKind> found = kind_of_bytes(file);
    return Error{
        ErrorCode::malformed,
        found ? fmt::format("this is a {}, not a {}.", word_for(*found), word_for(wanted))
              : fmt::format("this is not a {}, or its first bytes are damaged.", word_for(wanted))};
  }
  if (file.size() < size) {
    return Error{ErrorCode::malformed,
                 fmt::format("it is cut short: it has {} bytes.", file.size())};
  }
  Allowance none(0);
  Decoder in(file.substr(8), none);
  const std::uint64_t version = *in.word();
  const FileHeader header{wanted, *in.word(), *in.word()};
  if (*in.word() != hash_text(file.substr(0, size - 8)) || header.length < size || version == 0) {
    return damaged("its header does not match its checksum");
  }
  if (version > file_format_version) {
    return Error{
        ErrorCode::unsupported,
        fmt::format("its format has version {}, and this build reads up to {}. Use a newer "
                    "build.",
                    version, file_format_version)};
  }
  return header;
}

Result<std::string_view> whole_part(std::string_view file, const FileHeader& header) {
  if (file.size() < header.length) return cut_short(file.size(), header.length);
  if (file.size() > header.length && header.kind == FileKind::save) {
    return damaged("there are bytes after its end");
  }
  return file.substr(0, header.length);
}

std::string encode_record(char tag, std::string_view content, std::uint64_t offset,
                          Packing packing) {
  constexpr std::size_t worth_compressing = 128;
  constexpr int level = 1;
  std::string_view stored = content;
  // Not a string, whose every page would be touched though most stay unused.
  std::unique_ptr<char[]> packed;
  if (packing == Packing::compressed && content.size() >= worth_compressing) {
    packed = std::make_unique_for_overwrite<char[]>(content.size() - 1);
    const std::size_t size =
        ZSTD_compress(packed.get(), content.size() - 1, content.data(), content.size(), level);
    if (ZSTD_isError(size) == 0) stored = {packed.get(), size};
  }
  Encoder out;
  out.reserve(stored.size() + 32);
  out.raw({&tag, 1});
  out.number(content.size());
  out.text(stored);
  out.word(checksum_at(out.bytes(), offset));
  return std::move(out).bytes();
}

Result<FileRecord> RecordReader::next() {
  const std::size_t offset = file_.size() - in_.rest().size();
  ORRERY_TRY_ASSIGN(const std::string_view tag, in_.raw(1));
  ORRERY_TRY_ASSIGN(const std::uint64_t size, in_.number());
  ORRERY_TRY_ASSIGN(const std::string_view stored, in_.text());
  const std::string_view whole = file_.substr(offset, file_.size() - in_.rest().size() - offset);
  ORRERY_TRY_ASSIGN(const std::uint64_t checksum, in_.word());
  if (checksum != checksum_at(whole, offset)) {
    return damaged(fmt::format("the record at byte {} does not match its checksum", offset));
  }
  ORRERY_TRY(in_.allowance().spend(size));
  if (stored.size() == size) return FileRecord{tag[0], std::string(stored)};
  FileRecord record{tag[0]};
  record.content.reserve(size);
  prefer_huge_pages(record.content.data(), size);
  record.content.resize(size);
  if (ZSTD_decompress(record.content.data(), size, stored.data(), stored.size()) != size) {
    return damaged(fmt::format("the record at byte {} cannot be decompressed", offset));
  }
  return record;
}

Result<std::string> RecordReader::next(char tag) {
  ORRERY_TRY_ASSIGN(FileRecord record, next());
  if (record.tag != tag) return damaged("its records are out of order");
  return std::move(record.content);
}

}  // namespace detail
}  // namespace orrery
