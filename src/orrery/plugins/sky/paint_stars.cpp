#include <orrery/plugins/sky/stars.hpp>

#include <charconv>

#include <orrery/core/file.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/calendar/heavens.hpp>

namespace orrery {

Result<std::vector<SkyStar>> load_stars(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const std::string whole, read_file(file, 16 << 20));
  const std::string_view text = whole;
  std::vector<SkyStar> stars;
  for (std::size_t at = text.starts_with("\xef\xbb\xbf") ? 3 : 0, end = 0; at < text.size();
       at = end + 1) {
    end = std::min(text.find_first_of("\r\n", at), text.size());
    const auto skip_blanks = [&] { at = std::min(text.find_first_not_of(" \t", at), end); };
    skip_blanks();
    if (at == end || text[at] == '#') continue;
    std::array<float, 3> numbers{};
    constexpr std::array<Vec2, 3> ranges{{{-90, 90}, {0, 24}, {-30, 30}}};
    constexpr std::array names{"a declination", "a right ascension", "a magnitude"};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      skip_blanks();
      const auto [stop_at, problem] = std::from_chars(
          text.data() + at + (at < end && text[at] == '+' ? 1 : 0), text.data() + end, numbers[i]);
      const auto after = static_cast<std::size_t>(stop_at - text.data());
      if (problem != std::errc() || !(numbers[i] >= ranges[i].x && numbers[i] <= ranges[i].y) ||
          (after < end && text[after] != ' ' && text[after] != '\t')) {
        return Error{ErrorCode::malformed,
                     fmt::format("expected {} from {} to {}.", names[i], ranges[i].x, ranges[i].y),
                     place_of(file.string(), text, at)};
      }
      at = after;
    }
    stars.push_back({toward_star(numbers[1], numbers[0]), numbers[2]});
  }
  return stars;
}

std::vector<SkyStar> seeded_stars(std::uint64_t seed, int count) {
  Random random = hash_random(seed, Name("stars").id());
  std::vector<SkyStar> stars(static_cast<std::size_t>(std::max(count, 0)));
  for (float rank = 1; SkyStar& star : stars) {
    const float z = random.between(-1, 1);
    // Each magnitude has about three times as many as the one before.
    star = {to_vec3(random.direction() * square_root(1 - z * z), z), -1.3F + 0.87F * log(rank++)};
  }
  return stars;
}

}  // namespace orrery
