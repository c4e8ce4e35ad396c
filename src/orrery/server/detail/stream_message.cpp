#include <orrery/server/detail/stream_message.hpp>

#include <sodium.h>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

constexpr std::uint64_t stream_format = 1;

Result<std::string> from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    return damaged("the broker gave a message that is not base64");
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string payload_of(const StreamMessage& message) {
  Encoder out;
  out.number(stream_format);
  out.raw(message.writer);
  out.number(message.expected);
  out.number(message.earlier_part);
  out.raw(message.bytes);
  return std::string(out.bytes());
}

Result<std::optional<StreamMessage>> message_in(const Node& answer) {
  const auto sequence = whole_number_in(text_at(answer, {"message", "seq"}));
  if (!sequence) return std::nullopt;
  ORRERY_TRY_ASSIGN(const std::string data, from_base64(text_at(answer, {"message", "data"})));
  StreamMessage message{*sequence, text_at(answer, {"message", "subject"})};
  Allowance allowance;
  Decoder in(data, allowance);
  ORRERY_TRY_ASSIGN(const std::uint64_t format, in.number());
  if (format != stream_format) {
    return Error{ErrorCode::unsupported,
                 fmt::format("message {} of the stream has format {}, and this build reads {}.",
                             *sequence, format, stream_format)};
  }
  ORRERY_TRY_ASSIGN(message.writer, in.raw(StreamMessage::writer_size));
  ORRERY_TRY_ASSIGN(message.expected, in.number());
  ORRERY_TRY_ASSIGN(message.earlier_part, in.number());
  message.bytes = in.rest();
  return message;
}

}  // namespace orrery::server
