// The chunks of a RIFF WAVE file.
#include <array>
#include <cmath>
#include <optional>

#include <orrery/audio/detail/formats.hpp>

namespace orrery::detail::audio {
namespace {

constexpr std::uint64_t integer_tag = 1;
constexpr std::uint64_t float_tag = 3;
constexpr std::uint64_t extensible_tag = 0xfffe;

Error broken_wav(std::string message) { return {ErrorCode::malformed, std::move(message)}; }

std::string wav_encoding(std::uint64_t tag) {
  switch (tag) {
    case 2:
    case 0x11: return "ADPCM";
    case 6: return "A-law";
    case 7: return "mu-law";
    case 0x55: return "MP3";
    default: return fmt::format("format {:#x}", tag);
  }
}

Result<SampleLayout> read_wav_format(std::string_view chunk) {
  const bool extensible = chunk.size() >= 2 && little_endian(chunk, 0, 2) == extensible_tag;
  if (chunk.size() < (extensible ? 40U : 16U)) {
    return broken_wav(fmt::format("its \"fmt \" chunk has only {} bytes.", chunk.size()));
  }
  // The extensible form has the tag at the start of its subformat, if the rest of that is this.
  constexpr std::string_view after_tag{"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 14};
  if (extensible && chunk.substr(26, after_tag.size()) != after_tag) {
    return Error{
        ErrorCode::unsupported,
        "its samples are in a vendor's own format. Save it as PCM or float, or as Ogg Vorbis."};
  }
  const std::uint64_t tag = little_endian(chunk, extensible ? 24 : 0, 2);
  const std::uint64_t channels = little_endian(chunk, 2, 2);
  const std::uint64_t rate = little_endian(chunk, 4, 4);
  const std::uint64_t frame_size = little_endian(chunk, 12, 2);
  const std::uint64_t bits = little_endian(chunk, 14, 2);
  if (tag != integer_tag && tag != float_tag) {
    return Error{ErrorCode::unsupported,
                 fmt::format("its samples are in {}. Save it as PCM or float, or as Ogg Vorbis.",
                             wav_encoding(tag))};
  }
  ORRERY_TRY(check_shape(rate, channels));
  if (tag == float_tag ? bits != 32 && bits != 64 : bits == 0 || bits > 32) {
    return Error{ErrorCode::unsupported,
                 fmt::format("its samples have {} bits. Integers may have up to 32, and floats 32 "
                             "or 64.",
                             bits)};
  }
  const std::uint64_t width = (bits + 7) / 8;
  if (frame_size != width * channels) {
    return broken_wav(fmt::format("its header gives {} bytes for a frame of {} times {} bits.",
                                  frame_size, channels, bits));
  }
  return SampleLayout{static_cast<int>(rate), static_cast<int>(channels), static_cast<int>(width),
                      tag == float_tag};
}

/// One such sample would silence all else through the limiter.
Result<> check_floats(const SoundFile& sound) {
  constexpr float loudest = 16;
  const std::unique_ptr<SampleReader> reader = sound.open();
  std::array<float, 4096> samples{};
  for (std::uint64_t done = 0; done < sound.frames;) {
    const std::size_t count = reader->read(samples);
    for (std::size_t i = 0; i < count * sound.channels; ++i) {
      if (std::abs(samples[i]) <= loudest) continue;
      return broken_wav(fmt::format("frame {} has the sample {}, where full scale is 1.",
                                    done + i / sound.channels, samples[i]));
    }
    done += count;
  }
  return {};
}

}  // namespace

Result<SoundFile> decode_wav(std::string bytes) {
  // A program that writes to a pipe cannot go back to fill in the size, and puts a huge one.
  constexpr std::uint64_t unknown_size = 0x7fff'0000;
  const std::string_view file = bytes;
  if (file.size() < 12) return broken_wav("it is cut short within its header.");
  if (file.substr(8, 4) != "WAVE") return broken_wav("it is a RIFF file, but not a WAV file.");
  std::optional<SampleLayout> layout;
  std::optional<std::string_view> data;
  for (std::size_t at = 12; at + 8 <= file.size() && !(layout && data);) {
    const std::string_view name = file.substr(at, 4);
    const std::uint64_t size = little_endian(file, at + 4, 4);
    const std::string_view chunk = file.substr(at + 8, size);
    if (chunk.size() < size && (name != "data" || size < unknown_size)) {
      return broken_wav(fmt::format("it is cut short: the chunk at byte {} has {} of its {} bytes.",
                                    at, chunk.size(), size));
    }
    if (name == "data") data = chunk;
    if (name == "fmt ") {
      ORRERY_TRY_ASSIGN(layout, read_wav_format(chunk));
    }
    at += 8 + size + size % 2;
  }
  if (!layout) return broken_wav("it has no \"fmt \" chunk.");
  if (!data) return broken_wav("it has no \"data\" chunk.");

  bytes.erase(0, data->data() - file.data()).resize(data->size());
  SoundFile sound = uncompressed_sound(std::move(bytes), *layout);
  if (sound.frames == 0) return broken_wav("it has no samples.");
  if (layout->floating) ORRERY_TRY(check_floats(sound));
  return sound;
}

}  // namespace orrery::detail::audio
