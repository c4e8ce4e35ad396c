// Plays a sound at any speed, through a Kaiser-windowed sinc filter. The filter widens as the speed
// rises, so that what would pass the highest frequency is dropped and not folded back.
#pragma once

#include <optional>
#include <vector>

#include <orrery/audio/detail/block.hpp>
#include <orrery/audio/sound_file.hpp>

namespace orrery::detail::audio {

class Resampler {
 public:
  /// `from` and `loop_from` are frames. A loop is joined before the filter, so it has no seam.
  Resampler(const SoundFile& sound, std::uint64_t from, std::optional<std::uint64_t> loop_from);

  /// Moves on by `step` of the sound's frames for each of the block's. Mono fills the left alone.
  void render(double step, Block& block);
  [[nodiscard]] bool has_ended() const { return end_ && place_ >= *end_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] int rate() const { return rate_; }

 private:
  void fill_to(std::size_t size);
  void append(std::span<const float> samples);

  std::unique_ptr<SampleReader> reader_;
  int channels_;
  int rate_;
  std::optional<std::uint64_t> loop_from_;
  std::uint64_t frames_left_;  ///< of a sound that does not loop
  /// For each channel, the frames around the present.
  std::array<std::vector<float>, 2> window_;
  double place_;               ///< in the window
  std::optional<double> end_;  ///< likewise, once it is known
};

}  // namespace orrery::detail::audio
