#include <orrery/plugins/calendar/opening.hpp>

#include <charconv>

namespace orrery {
namespace {

/// Takes what it reads off the text.
class MomentReader {
 public:
  explicit MomentReader(std::string_view text) : rest_(text) {}

  bool read(CalendarSettings& settings) {
    if (rest_.empty()) return true;
    if (!number(whole_)) return false;
    if (digits_ > 2) {
      settings.date.year = whole_;
      if (take('-') && !(number(settings.date.month) && take('-') && number(settings.date.day)))
        return false;
      if (rest_.empty()) return true;
      if (!(take(' ') || take('T')) || !number(whole_)) return false;
    }
    settings.hour = static_cast<float>(whole_);
    int part = 0;
    if (take(':')) {
      if (!number(part) || digits_ != 2 || part > 59) return false;
      settings.hour += static_cast<float>(part) / 60;
    } else if (take('.')) {
      if (!number(part)) return false;
      settings.hour += static_cast<float>(part) / pow(10, static_cast<float>(digits_));
    }
    return rest_.empty();
  }

 private:
  bool take(char letter) {
    const bool is_next = rest_.starts_with(letter);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }
  bool number(int& value) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc() || rest_.starts_with('-')) return false;
    digits_ = static_cast<int>(end - rest_.data());
    rest_.remove_prefix(digits_);
    return true;
  }

  std::string_view rest_;
  int whole_ = 0;
  int digits_ = 0;
};

}  // namespace

Result<> open_calendar_at(CalendarSettings& settings, std::string_view time,
                          std::optional<Season> season) {
  CalendarSettings wanted = settings;
  if (season) {
    constexpr std::array<Date, 4> middles{{{0, 5, 10}, {0, 7, 20}, {0, 10, 18}, {0, 1, 25}}};
    const Date middle = middles[static_cast<std::size_t>(*season) % 4];
    wanted.date = {wanted.date.year, (middle.month + (wanted.site.latitude < 0 ? 5 : 11)) % 12 + 1,
                   middle.day};
  }
  if (!MomentReader(time).read(wanted)) {
    return Error{
        ErrorCode::malformed,
        fmt::format(
            "\"{}\" is no time. Give one like 21:30, 2080, 2080-10-12 or \"2080-10-12 21:30\".",
            time)};
  }
  if (season && wanted.date.check() && Instant::of(wanted.date, 0, wanted.site).season() != *season)
    return Error{ErrorCode::malformed,
                 fmt::format("\"{}\" is not in that season. Give a date or a season.", time)};
  if (const Result<> sound = wanted.check(); !sound)
    return Error{ErrorCode::malformed,
                 fmt::format("the time \"{}\": {}", time, sound.error().message)};
  settings = wanted;
  return {};
}

}  // namespace orrery
