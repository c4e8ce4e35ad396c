#include <orrery/audio/sound_file.hpp>

#include <orrery/audio/detail/formats.hpp>
#include <orrery/core/file.hpp>

namespace orrery {

Result<> detail::audio::check_shape(std::uint64_t rate, std::uint64_t channels) {
  constexpr std::uint64_t highest_rate = 768'000;
  if (channels == 0 || rate == 0) {
    return Error{ErrorCode::malformed,
                 fmt::format("its header gives {} channels at {} Hz.", channels, rate)};
  }
  if (channels > 2) {
    return Error{ErrorCode::unsupported,
                 fmt::format("it has {} channels. Mix it down to mono or stereo.", channels)};
  }
  if (rate > highest_rate) {
    return Error{ErrorCode::too_large,
                 fmt::format("its rate is {} Hz, and the highest is {}.", rate, highest_rate)};
  }
  return {};
}

SoundFile SoundFile::of_samples(std::span<const float> samples, int rate, int channels) {
  const Result<> fits = detail::audio::check_shape(rate, channels);
  if (!fits) stop("SoundFile::of_samples cannot make this sound: {}", fits.error().message);
  return detail::audio::uncompressed_sound(
      {reinterpret_cast<const char*>(samples.data()), samples.size_bytes()},
      {rate, channels, sizeof(float), true});
}

Result<SoundFile> decode_sound(std::string bytes) {
  if (bytes.starts_with("RIFF")) return detail::audio::decode_wav(std::move(bytes));
  if (bytes.starts_with("OggS")) return detail::audio::decode_vorbis(std::move(bytes));
  if (bytes.empty()) return Error{ErrorCode::malformed, "it is empty."};
  constexpr std::pair<std::string_view, std::string_view> others[] = {
      {"ID3", "MP3"},   {"\xff\xfb", "MP3"}, {"fLaC", "FLAC"},          {"FORM", "AIFF"},
      {"MThd", "MIDI"}, {"RF64", "RF64"},    {"RIFX", "big-endian WAV"}};
  for (const auto& [mark, format] : others) {
    if (!bytes.starts_with(mark)) continue;
    return Error{ErrorCode::unsupported,
                 fmt::format("it looks like {}. Save it as WAV or Ogg Vorbis.", format)};
  }
  return Error{ErrorCode::malformed, "it is neither a WAV nor an Ogg Vorbis file."};
}

Result<SoundFile> load_sound(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(std::string bytes, read_file(path));
  Result<SoundFile> sound = decode_sound(std::move(bytes));
  if (sound) return sound;
  return Error{sound.error().code, sound.error().message, {path.string()}};
}

}  // namespace orrery
