// The report of two peers that have come to different states from the same input.
#pragma once

#include <orrery/net/detail/chronicle.hpp>
#include <orrery/net/detail/messages.hpp>

namespace orrery::net::detail {

/// Writes both Worlds and the replay into a new folder in `folder`, or nothing if that is empty.
/// The error names the tick, the first entity and field that differ, and the files.
Error report_desync(const Evidence& host, const Evidence& guest, const Game& game,
                    const Chronicle& chronicle, const std::filesystem::path& folder);

}  // namespace orrery::net::detail
