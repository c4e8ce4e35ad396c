#include <orrery/audio/mixer.hpp>

#include <algorithm>
#include <mutex>

#include <orrery/audio/detail/limiter.hpp>
#include <orrery/audio/detail/playing_voice.hpp>
#include <orrery/core/math.hpp>

namespace orrery {

using detail::audio::block_frames;
using detail::audio::PlayingVoice;

struct Mixer::Inside {
  explicit Inside(int frames_per_second)
      : rate(frames_per_second), limiter(block_frames / static_cast<float>(rate)) {}

  PlayingVoice* find(Voice handle) {
    const auto found = std::ranges::find(voices, handle, &PlayingVoice::handle);
    return found != voices.end() ? &*found : nullptr;
  }

  detail::audio::BusState& state_of(Bus bus) { return buses.at(static_cast<std::size_t>(bus)); }

  [[nodiscard]] std::size_t count() const {
    return voices.size() - std::ranges::count_if(voices, &PlayingVoice::is_leaving);
  }

  void make_room() {
    if (count() > most_voices) {
      std::ranges::min_element(voices, {}, [&](const PlayingVoice& voice) {
        return std::tuple(voice.is_leaving(), voice.priority,
                          voice.volume() * state_of(voice.bus).volume);
      })->stop(0);
    }
    std::erase_if(voices, std::mem_fn(&PlayingVoice::is_over));
  }

  void mix_block() {
    block = {};
    std::erase_if(voices, std::mem_fn(&PlayingVoice::is_over));
    for (PlayingVoice& voice : voices) {
      const detail::audio::BusState state = state_of(voice.bus);
      voice.add_to(block, {state.volume * volume, state.held});
    }
    limiter.pass(block);
    handed_out = 0;
  }

  const int rate;
  std::mutex mutex;
  std::vector<PlayingVoice> voices;  ///< oldest first
  std::uint64_t last_handle = 0;
  float volume = 1;
  std::array<detail::audio::BusState, bus_count> buses;
  detail::audio::Limiter limiter;
  detail::audio::Block block{};
  std::size_t handed_out = 2 * block_frames;  ///< samples of the block
};

Mixer::Mixer(int rate) : inside_(std::make_unique<Inside>(rate)) {
  if (rate < 8000 || rate > 384'000) {
    orrery::stop("a Mixer's rate is {}; give 8,000 to 384,000 frames a second.", rate);
  }
}

Mixer::~Mixer() = default;

Voice Mixer::play(const SoundFile& sound, const VoiceSettings& settings) {
  if (!sound.open) orrery::stop("this SoundFile is blank. Get one from load_sound.");
  PlayingVoice voice(sound, settings, inside_->rate);  // not under the lock: it may start a decoder
  const std::lock_guard lock(inside_->mutex);
  const Voice handle = voice.handle = Voice{++inside_->last_handle};
  inside_->voices.push_back(std::move(voice));
  inside_->make_room();
  return inside_->find(handle) != nullptr ? handle : Voice::none;
}

void Mixer::adjust(Voice voice, VoiceTone tone) {
  const std::lock_guard lock(inside_->mutex);
  if (PlayingVoice* playing = inside_->find(voice)) playing->adjust(tone);
}

void Mixer::stop(Voice voice, float seconds) {
  const std::lock_guard lock(inside_->mutex);
  if (PlayingVoice* playing = inside_->find(voice)) playing->stop(seconds);
}

bool Mixer::is_playing(Voice voice) const {
  const std::lock_guard lock(inside_->mutex);
  const PlayingVoice* playing = inside_->find(voice);
  return playing != nullptr && !playing->is_stopping() && !playing->is_over();
}

std::size_t Mixer::voices() const {
  const std::lock_guard lock(inside_->mutex);
  return inside_->count();
}

void Mixer::set_volume(float volume) {
  const std::lock_guard lock(inside_->mutex);
  inside_->volume = clamp_number(volume, 0, 16);
}

void Mixer::set_volume(Bus bus, float volume) {
  const std::lock_guard lock(inside_->mutex);
  inside_->state_of(bus).volume = clamp_number(volume, 0, 16);
}

void Mixer::hold(Bus bus, bool held) {
  const std::lock_guard lock(inside_->mutex);
  inside_->state_of(bus).held = held;
}

void Mixer::mix(std::span<float> samples) {
  Inside& inside = *inside_;
  const std::lock_guard lock(inside.mutex);
  for (float& sample : samples) {
    if (inside.handed_out == 2 * block_frames) inside.mix_block();
    sample = inside.block[inside.handed_out % 2][inside.handed_out / 2];
    ++inside.handed_out;
  }
}

int Mixer::rate() const { return inside_->rate; }

}  // namespace orrery
