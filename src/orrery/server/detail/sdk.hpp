// A game's schema, in the forms that clients want.
#pragma once

#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

std::string proto_file(const Catalog& catalog);
/// Which messages are commands, events and so on, and what each holds.
std::string schema_json(const Catalog& catalog);
/// Writes NAME.proto, NAME.ts, and the three files that every game's client shares.
Result<> write_sdk(const Catalog& catalog, const std::filesystem::path& folder);

}  // namespace orrery::server
