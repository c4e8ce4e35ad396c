#include <orrery/server/detail/records.hpp>

#include <zstd.h>

#include <orrery/codec/detail/schema.hpp>
#include <orrery/saves/detail/world_codec.hpp>

namespace orrery::server {
namespace {

constexpr char log_format = 1;
constexpr std::size_t signer_size = 32;
constexpr std::size_t entry_head_size = 1 + signer_size + SigningKey::signature_size;

std::string entry_message(EntryKind kind, std::string_view packed) {
  return fmt::format("orrery log 1\n{}\n{}", name_of(kind), bytes_of(digest_of({packed})));
}

}  // namespace

Digest SignedCommand::digest() const { return digest_of({type, "\n", body}); }

std::string encode_value(ValueView value) {
  Encoder out;
  out.value(value);
  return std::move(out).bytes();
}

Result<> decode_value(std::string_view bytes, ValueRef value) {
  Allowance allowance;
  Decoder in(bytes, allowance);
  ORRERY_TRY(in.value(value));
  return in.finish();
}

Digest hash_of(const EpochHead& head) { return digest_of({encode_value(ValueView::of(head))}); }

Digest hash_of(std::span<const TickRecord> ticks, Digest so_far) {
  for (const TickRecord& tick : ticks)
    so_far = digest_of({bytes_of(so_far), encode_value(ValueView::of(tick))});
  return so_far;
}

void ChainTip::advance(const EpochHead& head) {
  hash = hash_of(head);
  if (head.number == 0) world = to_hex(bytes_of(hash));
  epochs = head.number + 1;
  if (head.checkpoint) build = head.checkpoint->build;
}

Digest hash_of_state(std::string_view stage, const World& world, std::uint32_t migrations) {
  SchemaWriter schema(migrations);
  Encoder values;
  detail::write_world(world, schema, values);
  Encoder types;
  types.text(stage);
  schema.write(types);
  return digest_of({types.bytes(), values.bytes()});
}

std::string seal_entry(EntryKind kind, ValueView value, const SigningKey& key) {
  const std::string plain = encode_value(value);
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  // Loose ticks are soon gone, and a receipt waits for them.
  const int level = kind == EntryKind::epoch ? 3 : -1;
  packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), level));
  return log_format + *from_hex(key.public_key().hex) + key.sign(entry_message(kind, packed)) +
         packed;
}

PlayerKey signer_of(std::string_view entry) {
  return {entry.size() < entry_head_size ? "" : to_hex(entry.substr(1, signer_size))};
}

Result<> open_entry(const LogEntry& entry, const PlayerKey& signer, ValueRef value) {
  const std::string_view bytes = entry.bytes;
  if (bytes.size() < entry_head_size) return damaged("an entry is cut short");
  if (bytes[0] != log_format) {
    return Error{ErrorCode::unsupported,
                 fmt::format("an entry is in format {}, and this build reads format 1.",
                             static_cast<unsigned char>(bytes[0]))};
  }
  const std::string_view packed = bytes.substr(entry_head_size);
  if (signer_of(bytes) != signer)
    return damaged(fmt::format("an entry names the key {} as its signer", signer_of(bytes).hex));
  if (!is_signed_by(signer, entry_message(entry.kind, packed),
                    bytes.substr(1 + signer_size, SigningKey::signature_size))) {
    return damaged("an entry lacks the shard's signature");
  }
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > Allowance::usual) return damaged("an entry's length is wrong");
  // A block of 128 KiB takes four bytes at the least.
  if (size / (32 << 10) > packed.size()) return damaged("an entry's length is wrong");
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != size)
    return damaged("an entry does not decompress");
  return decode_value(plain, value);
}

Result<std::uint64_t> position_before_epoch(Log& archive, std::uint64_t number,
                                            const PlayerKey& signer) {
  std::uint64_t low = 0;
  ORRERY_TRY_ASSIGN(std::uint64_t high, archive.end());
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, archive.next(middle));
    Epoch epoch;
    if (entry) ORRERY_TRY(open_entry(*entry, signer, ValueRef::of(epoch)));
    if (entry && epoch.head.number < number) {
      low = entry->position;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace orrery::server
