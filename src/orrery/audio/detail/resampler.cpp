#include <orrery/audio/detail/resampler.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orrery::detail::audio {
namespace {

// With these, the filter is flat up to 0.37 of the lower rate and 80 dB down from 0.53 of it.
constexpr double sinc_reach = 16;  ///< frames each way, before it is widened
constexpr double sinc_cutoff = 0.45;
constexpr double kaiser_beta = 8;
constexpr double sinc_phases = 256;

constexpr int filters_an_octave = 4;
constexpr int filter_octaves = 4;
constexpr std::size_t widest_reach = static_cast<std::size_t>(sinc_reach) << filter_octaves;
/// Sums that are kept apart, so that the compiler may use vector instructions.
constexpr std::size_t sum_lanes = 8;

/// The modified Bessel function of order zero.
double bessel_zero(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-9 * sum; ++k) sum += term *= x * x / (4.0 * k * k);
  return sum;
}

/// For each of some fractions of a frame from 0 to 1, a row of weights.
class SincFilter {
 public:
  explicit SincFilter(double width)
      : taps_(static_cast<std::size_t>(std::ceil(2 * sinc_reach * width / sum_lanes)) * sum_lanes),
        phases_(std::ceil(sinc_phases / width)) {
    const double scale = 1 / (std::numbers::pi * bessel_zero(kaiser_beta));
    for (int phase = 0; phase <= phases_; ++phase) {
      for (std::size_t tap = 0; tap < taps_; ++tap) {
        const double away =
            static_cast<double>(tap + 1) - static_cast<double>(reach()) - phase / phases_;
        const double out = away / (sinc_reach * width);
        const double turn = 2 * std::numbers::pi * sinc_cutoff / width;
        const double sinc = away == 0 ? turn : std::sin(turn * away) / away;
        const double window =
            std::abs(out) < 1 ? bessel_zero(kaiser_beta * std::sqrt(1 - out * out)) : 0;
        weights_.push_back(static_cast<float>(sinc * window * scale));
      }
    }
  }

  [[nodiscard]] std::size_t reach() const { return taps_ / 2; }

  [[nodiscard]] float at(const float* frames, double place) const {
    const auto whole = static_cast<std::size_t>(place);
    const double phase = (place - static_cast<double>(whole)) * phases_;
    const auto row = static_cast<std::size_t>(phase);
    const auto between = static_cast<float>(phase - static_cast<double>(row));
    const float* low = weights_.data() + row * taps_;
    const float* high = low + taps_;
    const float* first = frames + whole + 1 - reach();
    float sums[sum_lanes] = {};
    for (std::size_t tap = 0; tap < taps_; tap += sum_lanes) {
      for (std::size_t lane = 0; lane < sum_lanes; ++lane) {
        const std::size_t i = tap + lane;
        sums[lane] += first[i] * (low[i] + (high[i] - low[i]) * between);
      }
    }
    float sum = 0;
    for (const float part : sums) sum += part;
    return sum;
  }

 private:
  std::size_t taps_;
  double phases_;
  std::vector<float> weights_;
};

/// The narrowest that is wide enough.
const SincFilter& filter_for(double step) {
  constexpr int last = filters_an_octave * filter_octaves;
  static const std::vector<SincFilter> filters = [] {
    std::vector<SincFilter> all;
    for (int i = 0; i <= last; ++i) all.emplace_back(std::exp2(1.0 * i / filters_an_octave));
    return all;
  }();
  return filters[std::clamp(static_cast<int>(std::ceil(std::log2(step) * filters_an_octave)), 0,
                            last)];
}

}  // namespace

Resampler::Resampler(const SoundFile& sound, std::uint64_t from,
                     std::optional<std::uint64_t> loop_from)
    : reader_(sound.open()),
      channels_(sound.channels),
      rate_(sound.rate),
      loop_from_(loop_from),
      frames_left_(sound.frames - std::min(from, sound.frames)),
      place_(widest_reach) {
  if (from > 0) reader_->seek(from);
  // The filters and the room are made now, to spare the thread that mixes.
  filter_for(1);
  for (int channel = 0; channel < channels_; ++channel) {
    window_[channel].reserve(4 * widest_reach);
    window_[channel].resize(widest_reach);
  }
}

void Resampler::append(std::span<const float> samples) {
  const std::size_t count = samples.size() / channels_;
  // A file that breaks off in mid-wave would click.
  const float closing = std::max(0.002F * static_cast<float>(rate_), 1.0F);
  for (int channel = 0; channel < channels_; ++channel) {
    std::vector<float>& window = window_[channel];
    window.resize(window.size() + count);
    float* added = window.data() + window.size() - count;
    for (std::size_t i = 0; i < count; ++i) added[i] = samples[i * channels_ + channel];
    if (loop_from_ || static_cast<float>(frames_left_ - count) >= closing) continue;
    for (std::size_t i = 0; i < count; ++i) {
      added[i] *= std::min(static_cast<float>(frames_left_ - i) / closing, 1.0F);
    }
  }
  frames_left_ -= std::min<std::uint64_t>(count, frames_left_);
}

void Resampler::fill_to(std::size_t size) {
  std::array<float, 512> samples;
  bool just_looped = false;
  while (window_[0].size() < size && !end_) {
    const std::size_t wanted = std::min(samples.size(), (size - window_[0].size()) * channels_);
    const std::size_t count = reader_->read(std::span(samples).first(wanted));
    append(std::span(samples).first(count * channels_));
    if (count == 0 && loop_from_ && !just_looped) {
      reader_->seek(*loop_from_);
    } else if (count == 0) {
      end_ = static_cast<double>(window_[0].size()) + sinc_reach;
    }
    just_looped = count == 0;
  }
  for (int channel = 0; channel < channels_; ++channel) {
    window_[channel].resize(std::max(size, window_[channel].size()));
  }
}

void Resampler::render(double step, Block& block) {
  const SincFilter& filter = filter_for(step);
  const double next = place_ + step * block_frames;
  fill_to(static_cast<std::size_t>(next) + filter.reach() + 1);
  const bool as_it_is = step == 1 && place_ == std::floor(place_);
  const std::size_t passed = static_cast<std::size_t>(next) - widest_reach;
  for (int channel = 0; channel < channels_; ++channel) {
    std::vector<float>& window = window_[channel];
    if (as_it_is) {
      std::copy_n(&window[static_cast<std::size_t>(place_)], block_frames, block[channel].begin());
    } else {
      for (std::size_t i = 0; i < block_frames; ++i) {
        block[channel][i] = filter.at(window.data(), place_ + step * static_cast<double>(i));
      }
    }
    window.erase(window.begin(), window.begin() + static_cast<std::ptrdiff_t>(passed));
  }
  place_ = next - static_cast<double>(passed);
  if (end_) *end_ -= static_cast<double>(passed);
}

}  // namespace orrery::detail::audio
