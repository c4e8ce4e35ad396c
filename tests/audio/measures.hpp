// Tones to play, and ways to measure what comes out.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>

#include <orrery/audio/mixer.hpp>

#include "support/files.hpp"

namespace orrery::testing {

using Wave = std::vector<float>;
inline constexpr int output_rate = 48'000;
inline constexpr double full_turn = 2 * std::numbers::pi;

inline Wave sine(double hertz, double seconds, int rate = output_rate, double level = 0.25) {
  Wave wave(std::lround(seconds * rate));
  for (std::size_t i = 0; i < wave.size(); ++i) {
    wave[i] =
        static_cast<float>(level * std::sin(full_turn * hertz * static_cast<double>(i) / rate));
  }
  return wave;
}

inline SoundFile tone(double hertz, double seconds, int rate = output_rate, double level = 0.25) {
  return SoundFile::of_samples(sine(hertz, seconds, rate, level), rate);
}

inline Wave interleaved(const Wave& left, const Wave& right) {
  Wave both;
  for (std::size_t i = 0; i < left.size(); ++i) both.insert(both.end(), {left[i], right[i]});
  return both;
}

inline Wave samples_of(const SoundFile& sound) {
  Wave all((sound.frames + 10) * sound.channels);
  all.resize(sound.open()->read(all) * sound.channels);
  return all;
}

struct Stereo {
  Wave left;
  Wave right;

  void append(std::span<const float> samples) {
    for (std::size_t i = 0; i < samples.size(); ++i)
      (i % 2 == 0 ? left : right).push_back(samples[i]);
  }
  Stereo& record(Mixer& mixer, double seconds) {
    Wave samples(2 * std::lround(seconds * output_rate));
    mixer.mix(samples);
    append(samples);
    return *this;
  }
};

/// What is heard after `settling` seconds.
inline Stereo listen(Mixer& mixer, double seconds = 0.1, double settling = 0.02) {
  Stereo().record(mixer, settling);
  return Stereo().record(mixer, seconds);
}

/// The Fourier coefficient at a frequency, of which the wave must hold whole turns.
inline std::complex<double> part_at(const Wave& wave, double hertz) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < wave.size(); ++i) {
    sum += std::polar(1.0, -full_turn * hertz * static_cast<double>(i) / output_rate) *
           double{wave[i]};
  }
  return sum * (2.0 / static_cast<double>(wave.size()));
}

inline double level_at(const Wave& wave, double hertz) { return std::abs(part_at(wave, hertz)); }

inline double peak_of(std::span<const float> wave) {
  float peak = 0;
  for (const float sample : wave) peak = std::max(peak, std::abs(sample));
  return peak;
}

/// The largest sample that is left when a steady tone is taken away.
inline double peak_beside(Wave wave, double hertz) {
  const std::complex<double> part = part_at(wave, hertz);
  for (std::size_t i = 0; i < wave.size(); ++i) {
    const double turned = full_turn * hertz * static_cast<double>(i) / output_rate;
    wave[i] -= static_cast<float>((part * std::polar(1.0, turned)).real());
  }
  return peak_of(wave);
}

/// A click is a step between two samples.
inline double largest_step(const Wave& wave) {
  float largest = 0;
  for (std::size_t i = 1; i < wave.size(); ++i) {
    largest = std::max(largest, std::abs(wave[i] - wave[i - 1]));
  }
  return largest;
}

/// Through the reference encoder.
inline std::filesystem::path write_ogg(const Scratch& scratch, const std::string& name,
                                       const Wave& samples, int rate, int channels = 1) {
  std::string raw;
  for (const float sample : samples) {
    const long whole = std::lround(sample * 32768);
    raw += {static_cast<char>(whole), static_cast<char>(whole >> 8)};
  }
  const Outcome outcome = run({"oggenc", "--quiet", "--quality", "6", "--raw", "--raw-rate",
                               std::to_string(rate), "--raw-chan", std::to_string(channels), "-o",
                               scratch / name, scratch.write("raw", raw)});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  return scratch / name;
}

}  // namespace orrery::testing
