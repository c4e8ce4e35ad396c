#include <orrery/saves/identity.hpp>

#include <algorithm>

#include <orrery/codec/detail/schema.hpp>
#include <orrery/core/hash.hpp>

extern const char* const orrery_engine_source_hash;  // the build writes it

namespace orrery {
namespace {
const char* game_source_hash = "";
}

void detail::set_game_source_hash(const char* hash) { game_source_hash = hash; }

Identity Identity::of(const RunningGame& game) {
  std::vector<const Type*> types = game.types_in_use();
  std::ranges::sort(types, {}, &Type::name);
  SchemaWriter schema;
  for (const Type* type : types) schema.number_of(*type);
  Encoder described;
  schema.write(described);
  return {orrery_engine_source_hash, game_source_hash, hash_text(described.bytes())};
}

std::vector<std::string> Identity::differences(const Identity& other) const {
  std::vector<std::string> parts;
  if (engine != other.engine) parts.emplace_back("the engine");
  if (game != other.game && !game.empty() && !other.game.empty())
    parts.emplace_back("the game's code");
  if (schema != other.schema) parts.emplace_back("the game's types");
  return parts;
}

}  // namespace orrery
