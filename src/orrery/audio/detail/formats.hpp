// What the readers of sound files share.
#pragma once

#include <string_view>

#include <orrery/audio/sound_file.hpp>

namespace orrery::detail::audio {

/// Uncompressed samples, little-endian. Those of one byte are unsigned.
struct SampleLayout {
  int rate = 0;
  int channels = 0;
  int width = 0;  ///< bytes in a sample
  bool floating = false;
};

/// The caller has checked that `bytes` reaches that far.
inline std::uint64_t little_endian(std::string_view bytes, std::size_t at, int width) {
  std::uint64_t number = 0;
  for (int i = width; i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

Result<> check_shape(std::uint64_t rate, std::uint64_t channels);
SoundFile uncompressed_sound(std::string samples, SampleLayout layout);
Result<SoundFile> decode_wav(std::string bytes);
Result<SoundFile> decode_vorbis(std::string bytes);
/// The size of the Ogg stream that the bytes begin with, if all its pages are sound.
Result<std::size_t> check_ogg_pages(std::string_view bytes);

}  // namespace orrery::detail::audio
