// WAV and Ogg Vorbis files, in mono or stereo. A frame is one sample of each channel.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <orrery/core/result.hpp>

namespace orrery {

/// A place in a sound, from which it is read onwards.
class SampleReader {
 public:
  virtual ~SampleReader() = default;
  /// Fills `samples` with whole frames, left before right, at a full scale of 1. Gives the number
  /// of frames, which is less than there is room for only at the end.
  virtual std::size_t read(std::span<float> samples) = 0;
  virtual void seek(std::uint64_t frame) = 0;
};

/// Cheap to copy: copies and readers share the data.
struct SoundFile {
  /// An Ogg file of more seconds than this stays compressed, and is decoded as it plays.
  static constexpr double longest_decoded = 10;

  int rate = 0;  ///< frames a second
  int channels = 0;
  std::uint64_t frames = 0;
  bool streamed = false;
  /// A new reader, at the start.
  std::function<std::unique_ptr<SampleReader>()> open;

  [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
  /// For a sound that a game makes itself.
  static SoundFile of_samples(std::span<const float> samples, int rate, int channels = 1);
};

/// The format is known by the content, not by the name.
Result<SoundFile> load_sound(const std::filesystem::path& path);
Result<SoundFile> decode_sound(std::string bytes);

}  // namespace orrery
