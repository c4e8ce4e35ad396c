#include <orrery/game/dump.hpp>

#include <orrery/codec/json.hpp>

namespace orrery {
namespace {

void append_by_name(std::string& json, const std::vector<ValueView>& values,
                    std::string_view space) {
  json += '{';
  for (const ValueView& value : values) {
    const bool first = &value == values.data();
    const Type& named = value.type().kind == TypeKind::list ? value.type().element() : value.type();
    json += fmt::format("{}{}{}: ", first ? "" : ",", first && space == " " ? "" : space,
                        json_string(named.name));
    append_json(json, value);
  }
  json += '}';
}

}  // namespace

std::string dump_json(const GameState& state) {
  const World world(state.world);
  std::string json =
      fmt::format(R"({{"tick": {}, "stage": {}, "fingerprint": "{:016x}",)", state.tick,
                  json_string(state.stage), fingerprint_of(state.stage, world));
  json += "\n \"resources\": ";
  append_by_name(json, world.resources(), "\n  ");
  json += ",\n \"events\": ";
  append_by_name(json, world.event_lists(), "\n  ");
  json += ",\n \"entities\": [";
  for (const Entity entity : world.entities()) {
    json += json.back() == '[' ? "\n  " : ",\n  ";
    json += fmt::format(R"({{"entity": {}, "components": )", to_json(ValueView::of(entity)));
    append_by_name(json, world.components_of(entity), " ");
    json += '}';
  }
  return json + "]}\n";
}

}  // namespace orrery
