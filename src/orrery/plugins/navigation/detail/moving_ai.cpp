#include <orrery/plugins/navigation/detail/moving_ai.hpp>

#include <fmt/format.h>

#include <charconv>

#include <orrery/core/file.hpp>

namespace orrery {
namespace {

constexpr std::size_t most_benchmark_bytes = 64 << 20;
constexpr std::string_view blanks = " \t\r";

/// The lines that are not blank, as words.
class WordLines {
 public:
  WordLines(std::string_view text, const std::filesystem::path& file)
      : rest_(text), file_(file.string()) {
    if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
  }

  /// Empty at the end.
  std::vector<std::string_view> next() {
    std::vector<std::string_view> words;
    while (words.empty() && !rest_.empty()) {
      std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
      ++line_;
      while (line.find_first_not_of(blanks) != std::string_view::npos) {
        line.remove_prefix(line.find_first_not_of(blanks));
        words.push_back(line.substr(0, line.find_first_of(blanks)));
        line.remove_prefix(words.back().size());
      }
    }
    return words;
  }
  [[nodiscard]] Error error(std::string message, ErrorCode code = ErrorCode::malformed) const {
    return {code, std::move(message), {file_, line_}};
  }
  template <class Number>
  Result<Number> number(std::string_view word, std::string_view what) const {
    Number value{};
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (problem == std::errc() && end == word.data() + word.size() && value >= 0) return value;
    return error(fmt::format("expected {}, a number from 0 up, and found \"{:.40}\".", what, word));
  }

 private:
  std::string_view rest_;
  std::string file_;
  int line_ = 0;
};

Result<Int2> read_map_header(WordLines& lines) {
  Int2 size;
  for (auto words = lines.next(); words.size() != 1 || words[0] != "map"; words = lines.next()) {
    if (words.size() == 2 && words[0] == "type") {
      if (words[1] != "octile")
        return lines.error("only maps of the type octile are read.", ErrorCode::unsupported);
    } else if (words.size() == 2 && (words[0] == "width" || words[0] == "height")) {
      ORRERY_TRY_ASSIGN((words[0] == "width" ? size.x : size.y),
                        lines.number<int>(words[1], "a size"));
    } else {
      return lines.error(
          "expected `type octile`, `height N`, `width N` and `map`, a line each, in ASCII.");
    }
  }
  if (size.x == 0 || size.y == 0)
    return lines.error("give a `height` and a `width` above 0 before `map`.");
  if (std::int64_t{size.x} * size.y > Grid::most_cells)
    return lines.error(fmt::format("a board has at most {} cells.", Grid::most_cells),
                       ErrorCode::too_large);
  return size;
}

}  // namespace

Result<BoardLayout> load_moving_ai_map(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(file, most_benchmark_bytes));
  WordLines lines(text, file);
  ORRERY_TRY_ASSIGN(const Int2 size, read_map_header(lines));
  BoardLayout layout;
  layout.legend = {{"G", {"grass"}}, {"S", {"grass"}}, {"W", {"water"}},
                   {"@", {"wall"}},  {"O", {"wall"}},  {"T", {"wall"}}};
  for (int y = 0; y < size.y; ++y) {
    const auto words = lines.next();
    if (words.empty())
      return lines.error(fmt::format("it ends after {} of its {} rows.", y, size.y));
    if (words.size() != 1 || std::cmp_not_equal(words[0].size(), size.x))
      return lines.error(fmt::format("expected a row of {} cells, with no spaces.", size.x));
    if (const std::size_t odd = words[0].find_first_not_of(".GSW@OT");
        odd != std::string_view::npos)
      return lines.error(fmt::format("cell {} of this row is none of . G S W @ O T.", odd + 1));
    layout.rows.emplace_back(words[0]);
  }
  if (!lines.next().empty())
    return lines.error(fmt::format("there is more than its {} rows.", size.y));
  return layout;
}

Result<std::vector<PathScenario>> load_moving_ai_scenarios(const std::filesystem::path& file,
                                                           Int2 size) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(file, most_benchmark_bytes));
  WordLines lines(text, file);
  if (const auto first = lines.next();
      first.size() != 2 || first[0] != "version" || (first[1] != "1" && first[1] != "1.0"))
    return lines.error("a scenario file begins with `version 1`, in ASCII.");
  std::vector<PathScenario> all;
  for (auto words = lines.next(); !words.empty(); words = lines.next()) {
    // The map's name may hold spaces, so the numbers are counted from the end.
    if (words.size() < 9)
      return lines.error(
          "expected a bucket, a map, its width and height, a start's x and y, a goal's, and a "
          "length.");
    std::array<int, 6> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      ORRERY_TRY_ASSIGN(numbers[i], lines.number<int>(words[words.size() - 7 + i],
                                                      i < 2 ? "a size" : "a coordinate"));
    }
    const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
    if (Int2{width, height} != size)
      return lines.error(fmt::format("it is for a map of {} by {}, and the map is {} by {}.", width,
                                     height, size.x, size.y));
    if (std::max(start_x, goal_x) >= width || std::max(start_y, goal_y) >= height)
      return lines.error("its start or its goal is outside the map.");
    ORRERY_TRY_ASSIGN(const double length, lines.number<double>(words.back(), "a length"));
    if (!(length >= -1 && length < 1e18)) return lines.error("its length is out of range.");
    all.push_back({{start_x, height - 1 - start_y}, {goal_x, height - 1 - goal_y}, length});
  }
  return all;
}

}  // namespace orrery
