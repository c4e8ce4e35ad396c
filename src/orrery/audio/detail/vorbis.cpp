// Ogg Vorbis, through stb_vorbis.
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include <vector>

#include <orrery/audio/detail/formats.hpp>

namespace orrery::detail::audio {
namespace {

using VorbisDecoder = std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)>;

VorbisDecoder open_vorbis(const std::string& bytes) {
  return {stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                 static_cast<int>(bytes.size()), nullptr, nullptr),
          stb_vorbis_close};
}

class VorbisReader final : public SampleReader {
 public:
  VorbisReader(std::shared_ptr<const std::string> bytes, int channels, std::uint64_t frames)
      : bytes_(std::move(bytes)),
        decoder_(open_vorbis(*bytes_)),
        channels_(channels),
        frames_(frames),
        at_(decoder_ ? 0 : frames) {}

  std::size_t read(std::span<float> samples) override {
    const std::uint64_t wanted = std::min<std::uint64_t>(samples.size() / channels_, frames_ - at_);
    if (wanted == 0) return 0;
    const int count = stb_vorbis_get_samples_float_interleaved(
        decoder_.get(), channels_, samples.data(), static_cast<int>(wanted * channels_));
    at_ += count;
    return count;
  }

  void seek(std::uint64_t frame) override {
    const bool found = decoder_ && frame < frames_ &&
                       stb_vorbis_seek(decoder_.get(), static_cast<unsigned>(frame)) != 0;
    at_ = found ? frame : frames_;
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  VorbisDecoder decoder_;
  int channels_;
  std::uint64_t frames_;
  std::uint64_t at_;
};

}  // namespace

Result<SoundFile> decode_vorbis(std::string bytes) {
  ORRERY_TRY_ASSIGN(const std::size_t size, check_ogg_pages(bytes));
  bytes.resize(size);
  // The first page has one segment, and its packet says what the stream is.
  const std::string_view packet = std::string_view(bytes).substr(std::min<std::size_t>(28, size));
  if (!packet.starts_with("\x01vorbis")) {
    return Error{ErrorCode::unsupported,
                 fmt::format("this Ogg file holds {}. Save it as Ogg Vorbis.",
                             packet.starts_with("OpusHead") ? "Opus" : "no Vorbis sound")};
  }
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  const VorbisDecoder decoder = open_vorbis(*kept);
  if (!decoder) return Error{ErrorCode::malformed, "its Vorbis headers cannot be read."};
  const stb_vorbis_info info = stb_vorbis_get_info(decoder.get());
  ORRERY_TRY(check_shape(info.sample_rate, info.channels));
  const std::uint64_t frames = stb_vorbis_stream_length_in_samples(decoder.get());
  if (frames == 0) return Error{ErrorCode::malformed, "it has no samples."};

  SoundFile sound{.rate = static_cast<int>(info.sample_rate),
                  .channels = info.channels,
                  .frames = frames,
                  .streamed = true,
                  .open = [kept, channels = info.channels, frames] {
                    return std::make_unique<VorbisReader>(kept, channels, frames);
                  }};
  if (sound.seconds() > SoundFile::longest_decoded) return sound;
  std::vector<float> samples(frames * sound.channels);
  samples.resize(sound.open()->read(samples) * sound.channels);
  if (samples.empty()) return Error{ErrorCode::malformed, "its Vorbis data cannot be read."};
  return SoundFile::of_samples(samples, sound.rate, sound.channels);
}

}  // namespace orrery::detail::audio
