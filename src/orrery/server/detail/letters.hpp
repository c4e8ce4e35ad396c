// What one shard sends another: a command, or an entity with its descendants. A letter describes
// its types, so the two may be different builds.
#pragma once

#include <variant>

#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

std::string letter_with_command(ValueView command, const Migrations& migrations);
/// `party` is an entity and then its descendants.
std::string letter_with_party(const World& world, std::span<const Entity> party,
                              const Migrations& migrations);

using OpenedLetter = std::variant<EncodedCommand, detail::TravellingParty>;
/// It fails if this build lacks a type, or the sender's migrations are later than its own.
Result<OpenedLetter> open_letter(const ShardLetter& letter, const Catalog& catalog);

}  // namespace orrery::server
