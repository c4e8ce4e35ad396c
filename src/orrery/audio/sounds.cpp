#include <orrery/audio/sounds.hpp>

#include <orrery/assets/store.hpp>

namespace orrery {
namespace {

/// A slider's level is squared, which the ear takes for even steps.
void add_volume_settings(Scenes& scenes, Soundscape& soundscape) {
  Mixer& mixer = soundscape.mixer();
  scenes.setting(SliderSetting{.name = "Volume", .group = "Sound"},
                 [&mixer](float level) { mixer.set_volume(level * level); });
  const auto add = [&](const char* name, Bus bus) {
    scenes.setting(SliderSetting{.name = name, .group = "Sound"},
                   [&mixer, bus](float level) { mixer.set_volume(bus, level * level); });
  };
  add("Music volume", Bus::music);
  add("Effects volume", Bus::effects);
  if (soundscape.uses(Bus::speech)) add("Speech volume", Bus::speech);
  if (soundscape.uses(Bus::menus)) add("Menu volume", Bus::menus);
}

}  // namespace

Result<> add_sound(Scenes& scenes, const std::filesystem::path& file, SoundOptions options) {
  ORRERY_TRY_ASSIGN(const auto sound, scenes.assets().load(file, load_sound));
  if (!(options.loop_from >= 0 && options.loop_from < sound->seconds())) {
    return Error{ErrorCode::fault,
                 fmt::format("loop_from is {} s, and the sound lasts {:.3f} s.", options.loop_from,
                             sound->seconds()),
                 {scenes.assets().find(file).string()}};
  }
  ORRERY_TRY_ASSIGN(const std::string name, scenes.name_for("sound", file));
  scenes.shared<Soundscape>().add(name, *sound, options);
  return {};
}

void detail::follow_with_sound(Scenes& scenes) {
  auto& soundscape = scenes.shared<Soundscape>();
  const World& world = scenes.world();
  soundscape.begin_stage(world.resource<StageEntry>()->tick == world.resource<Time>()->tick);
  scenes.on_cue<Sound>([&](const Sound& sound, const CueKey& key) { soundscape.play(sound, key); });
  scenes.on_cue_cancelled([&](const CueKey& key) { soundscape.cancel(key); });
  scenes.each_frame([&](Painting& painting) { soundscape.follow(painting); });
  if (soundscape.has_sounds()) add_volume_settings(scenes, soundscape);
}

}  // namespace orrery
