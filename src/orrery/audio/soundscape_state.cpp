// Loops and music. Each frame, the voices are made to match what the World has, however it came to.
#include <algorithm>

#include <orrery/audio/soundscape.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {
namespace {

constexpr float loop_fade_seconds = 0.08F;
constexpr float rejoining_seconds = 0.15F;
// Above the sounds of cues, because a gap in what lasts is noticed more.
constexpr int loop_priority = 1;
constexpr int music_priority = 2;

}  // namespace

void Soundscape::follow_loops(const Painting& painting) {
  struct Wanted {
    std::pair<Entity, Name> key;
    const Entry* entry;
    VoiceTone tone;
    float claim;
  };
  std::vector<Wanted> wanted;
  painting.current.query<const SoundLoop>().each([&](Entity entity, const SoundLoop& loop) {
    const Entry* entry = find(loop.name);
    if (entry == nullptr) return;
    Sound sound{loop.name, loop.volume, loop.pitch};
    if (const std::optional<Vec3> place = painting.position_of(entity)) sound.at = place->xy();
    const VoiceTone tone = tone_of(sound, entry->options);
    const std::pair key(entity, loop.name);
    // One that is heard has an edge, so that two of a loudness do not take turns.
    if (tone.volume > 0) {
      wanted.push_back({key, entry, tone, tone.volume * (loops_.contains(key) ? 1.25F : 1)});
    }
  });
  if (wanted.size() > most_loops) {
    std::ranges::nth_element(wanted, wanted.begin() + most_loops, std::greater(), &Wanted::claim);
    wanted.resize(most_loops);
  }

  std::erase_if(loops_, [&](const auto& loop) {
    if (std::ranges::find(wanted, loop.first, &Wanted::key) != wanted.end()) return false;
    mixer_.stop(loop.second, loop_fade_seconds);
    return true;
  });
  for (const Wanted& one : wanted) {
    if (const auto found = loops_.find(one.key);
        found != loops_.end() && mixer_.is_playing(found->second)) {
      mixer_.adjust(found->second, one.tone);
      continue;
    }
    // Copies that run in step would sound like one.
    const SoundOptions& options = one.entry->options;
    const bool apart = options.loop_from == 0 && std::ranges::any_of(loops_, [&](const auto& loop) {
                         return loop.first.second == one.key.second;
                       });
    const float share = apart ? hash_random(0, ++draws_).between(0.0F, 1.0F) : 0;
    loops_[one.key] = mixer_.play(one.entry->file, {.tone = one.tone,
                                                    .bus = options.bus,
                                                    .loops = true,
                                                    .loop_from = options.loop_from,
                                                    .from = share * one.entry->file.seconds(),
                                                    .fade_in = loop_fade_seconds,
                                                    .priority = loop_priority});
  }
}

void Soundscape::follow_music(const Painting& painting) {
  const Time time = *painting.current.resource<Time>();
  const auto* stated = painting.current.resource<Music>();
  Music music = stated != nullptr ? *stated : Music{.fade = piece_.music.fade};
  const Entry* entry = music.began > time.tick ? nullptr : find(music.name);
  if (entry == nullptr) music.name = {};
  const VoiceTone tone{entry != nullptr ? music.volume * entry->options.volume : 0};

  const Music before = std::exchange(piece_.music, music);
  const bool same =
      music.name == before.name && music.loops == before.loops && music.began == before.began;
  const bool jumped = std::exchange(piece_.out_of_step, false);
  if (same && !(jumped && music.began)) return mixer_.adjust(piece_.voice, tone);

  const float fade = same ? rejoining_seconds : music.fade;
  mixer_.stop(std::exchange(piece_.voice, Voice::none), fade);
  if (entry == nullptr) return;
  const double age = Time{time.tick - music.began.value_or(time.tick), time.rate}.seconds();
  // A piece that has only just begun keeps its first note.
  piece_.voice = mixer_.play(entry->file, {.tone = tone,
                                           .bus = Bus::music,
                                           .loops = music.loops,
                                           .loop_from = entry->options.loop_from,
                                           .from = age > 0.1 ? age : 0,
                                           .fade_in = fade,
                                           .priority = music_priority});
}

}  // namespace orrery
