#include <orrery/game/cue.hpp>

#include <map>

#include <orrery/ecs/world.hpp>

namespace orrery {

void detail::collect_cues(const World& world, Tick tick, std::vector<GivenCue>& cues) {
  std::map<CueKey, std::uint32_t> counts;
  for (const GivenCue& cue : cues) ++counts[{tick, cue.key.type, cue.key.source}];
  for (const auto& column : world.storage().events.columns()) {
    if (column->size() == 0 || column->type().foreign) continue;
    const ValueView events = column->view(0)[0];
    if (!events.type().element().name.starts_with(cue_prefix)) continue;
    for (std::size_t i = 0; i < events.size(); ++i) {
      const ValueView value = events[i][0];
      CueKey key{tick, value.type().name, *events[i][1].as<Entity>()};
      key.ordinal = counts[key]++;
      cues.push_back({key, Value(value)});
    }
  }
}

}  // namespace orrery
