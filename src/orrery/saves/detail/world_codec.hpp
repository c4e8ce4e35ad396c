// A whole World to bytes and back: its entity slots, tables, resources and events.
#pragma once

#include <orrery/codec/detail/schema.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/saves/detail/type_finder.hpp>

namespace orrery::detail {

void write_world(const World& world, SchemaWriter& schema, Encoder& out);

/// If a type stays foreign, the World and its snapshots keep the schema alive.
Result<World> read_world(Decoder& in, const std::shared_ptr<const Schema>& schema,
                         TypeFinder& types);

}  // namespace orrery::detail
