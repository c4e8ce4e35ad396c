// Lets a game's options say when its calendar begins.
#pragma once

#include <orrery/plugins/calendar/calendar.hpp>

namespace orrery {

/// Moves the start to a day well within `season`, if there is one, and then to `time`. That is an
/// hour
/// ("21:30", "21.5"), a year ("2080") or a date ("2080-10-12"), or one of the last two and then an
/// hour. What it leaves out stays. On failure nothing changes.
Result<> open_calendar_at(CalendarSettings& settings, std::string_view time,
                          std::optional<Season> season = std::nullopt);

}  // namespace orrery
