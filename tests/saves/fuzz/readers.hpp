// What the fuzzers do with a file. Checksums and compression would stop nearly every change at the
// door, so they also work on an open form: each record as its tag, two bytes of length and content.
#pragma once

#include <optional>
#include <string>

#include <orrery/saves/detail/file_kind.hpp>

namespace orrery::fuzz {

/// The open form of a whole save or replay.
std::optional<std::string> unseal(std::string_view file);

/// Reads a file, or its open form, in every way that the engine does: with foreign types, into two
/// games, and back to bytes. Gives whether it was valid, and stops if the engine contradicts
/// itself.
bool read_all(FileKind kind, std::string_view bytes);

}  // namespace orrery::fuzz
