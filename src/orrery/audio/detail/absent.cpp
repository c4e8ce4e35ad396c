// Where ORRERY_WITH_AUDIO is off, a game still loads its sounds. An Ogg file is a moment's silence.
#include <orrery/audio/detail/formats.hpp>

namespace orrery::detail::audio {

Result<SoundFile> decode_vorbis(std::string bytes) {
  ORRERY_TRY(check_ogg_pages(bytes));
  return SoundFile::of_samples(std::array<float, 480>{}, 48'000);
}

}  // namespace orrery::detail::audio
