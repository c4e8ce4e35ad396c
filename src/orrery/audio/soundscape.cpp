// The library, the sounds of cues, and what time does to them. What lasts is in
// soundscape_state.cpp.
#include <orrery/audio/soundscape.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {
namespace {

constexpr float cancelling_seconds = 0.05F;
/// With no frames, as in a headless run, nothing takes them.
constexpr std::size_t most_waiting = 4096;

/// One for each feed that has a part of the window.
std::vector<Listener> listeners_of(const Painting& painting) {
  const Vec2 window = to_vec2(painting.frame.size());
  std::vector<Listener> listeners;
  for (const Feed& feed : painting.view.feeds) {
    const Vec2 size{feed.area.size().x * window.x, feed.area.size().y * window.y};
    if (size.x < 1 || size.y < 1) continue;
    const Camera& camera = feed.camera;
    const Vec2 right{orrery::cos(camera.rotation), orrery::sin(camera.rotation)};
    listeners.push_back({camera.center, right * (camera.height / 2 * greater(size.x / size.y, 1))});
  }
  return listeners;
}

}  // namespace

void Soundscape::add(const std::string& name, SoundFile file, SoundOptions options) {
  library_.insert_or_assign(Name(name), Entry{name, std::move(file), options});
}

bool Soundscape::uses(Bus bus) const {
  return std::ranges::any_of(library_,
                             [&](const auto& one) { return one.second.options.bus == bus; });
}

const Soundscape::Entry* Soundscape::find(Name name) {
  if (const auto found = library_.find(name); found != library_.end()) return &found->second;
  if (!name || !reported_.insert(name).second) return nullptr;
  std::vector<std::string> known;
  known.reserve(library_.size());
  for (const auto& [id, entry] : library_) known.push_back(entry.name);
  notify("{} Load it with add_sound, in the stage's `scenes` section.",
         unknown_name("sound", likely_text(name, known), known));
  return nullptr;
}

VoiceTone Soundscape::tone_of(const Sound& sound, const SoundOptions& options) const {
  const Heard heard = sound.at ? hear(*sound.at, listeners_, space_, options.range) : Heard{};
  return {sound.volume * options.volume * heard.volume, sound.pitch, heard.pan};
}

void Soundscape::play(const Sound& sound, std::optional<CueKey> key) {
  const Entry* entry = find(sound.name);
  if (entry == nullptr || waiting_.size() >= most_waiting) return;
  Shot& shot = waiting_.emplace_back(Shot{sound, key, entry->options});
  shot.sound.pitch *=
      1 + entry->options.pitch_spread * hash_random(0, ++draws_).between(-1.0F, 1.0F);
}

void Soundscape::cancel(const CueKey& key) {
  std::erase_if(waiting_, [&](const Shot& shot) { return shot.key == key; });
  for (const Shot& shot : shots_) {
    if (shot.key == key) mixer_.stop(shot.voice, cancelling_seconds);
  }
}

void Soundscape::hold_game(bool held, bool music_held) {
  for (const Bus bus : {Bus::effects, Bus::speech}) mixer_.hold(bus, held);
  mixer_.hold(Bus::music, music_held);
}

void Soundscape::notice_jump() {
  for (const Shot& shot : shots_) {
    if (shot.options.bus != Bus::menus) mixer_.stop(shot.voice, cancelling_seconds);
  }
  piece_.out_of_step = true;
}

void Soundscape::begin_stage(bool entered) {
  if (!entered) std::erase_if(waiting_, [](const Shot& shot) { return shot.key.has_value(); });
  start_waiting();
  if (!entered) notice_jump();
  for (Shot& shot : shots_) shot.of_last_stage = true;
  last_seen_ = World();
}

void Soundscape::start_waiting() {
  std::erase_if(shots_, [&](const Shot& shot) { return !mixer_.is_playing(shot.voice); });
  std::vector<std::pair<float, Shot*>> by_volume;
  by_volume.reserve(waiting_.size());
  for (Shot& shot : waiting_)
    by_volume.emplace_back(-greater(0, tone_of(shot.sound, shot.options).volume), &shot);
  std::ranges::sort(by_volume);
  std::map<std::pair<Name, long>, std::size_t> started;
  for (const auto& [quietness, one] : by_volume) {
    Shot& shot = *one;
    const long semitone = std::lround(12 * std::log2(greater(shot.sound.pitch, 0.01F)));
    if (++started[{shot.sound.name, semitone}] > most_alike) continue;
    shot.voice = mixer_.play(library_.at(shot.sound.name).file,
                             {tone_of(shot.sound, shot.options), shot.options.bus});
    if (shot.voice != Voice::none) shots_.push_back(shot);
  }
  waiting_.clear();
}

void Soundscape::move_shots(const Painting& painting) {
  for (std::vector<Shot>* list : {&waiting_, &shots_}) {
    for (Shot& shot : *list) {
      if (shot.of_last_stage) continue;
      Sound& sound = shot.sound;
      if (const std::optional<Vec3> place = painting.position_of(sound.entity)) {
        sound.at = place->xy();
      } else if (const auto* last = painting.previous.get<Position>(sound.entity)) {
        sound.at = sound.at.value_or(last->xy());
      } else if (const auto* seen = last_seen_.get<Position>(sound.entity)) {
        sound.at = sound.at.value_or(seen->xy());
      }
      if (sound.at && list == &shots_) mixer_.adjust(shot.voice, tone_of(sound, shot.options));
    }
  }
}

void Soundscape::follow(const Painting& painting) {
  const Playback& pace = painting.pace;
  const Time time = *painting.current.resource<Time>();
  const Tick before = std::exchange(tick_, time.tick);
  // A second more than play could have covered.
  const Tick furthest = before + time.ticks_in(1 + pace.elapsed * magnitude(pace.tempo));
  if (pace.rewinding || time.tick < before || time.tick > furthest) notice_jump();
  std::erase_if(waiting_,
                [&](const Shot& shot) { return shot.key && shot.key->tick >= time.tick; });

  listeners_ = listeners_of(painting);
  space_ = painting.space;
  const bool quiet = pace.paused || pace.rewinding;
  // Under a menu the music goes on, or its volume would be set unheard.
  const bool plays_music = !pace.rewinding && (!pace.paused || pace.for_scene);
  if (quiet) hold_game(true, !plays_music);
  if (!quiet) follow_loops(painting);
  if (plays_music) follow_music(painting);
  move_shots(painting);
  start_waiting();
  // Last, so that what the state no longer has is not heard again.
  hold_game(quiet, !plays_music);
  if (has_sounds()) {
    last_seen_.restore(painting.current.snapshot());
    painting.report("Voices", fmt::format("{} of {}", mixer_.voices(), Mixer::most_voices));
  }
}

void Soundscape::rest() {
  waiting_.clear();
  notice_jump();
  hold_game(true, true);
}

}  // namespace orrery
