// `orrery map`.
#include <unistd.h>

#include <cstdio>

#include "commands.hpp"
#include "map/map_maker.hpp"

namespace orrery::tool {
namespace {

/// On a terminal it is redrawn in place. A log gets a line for each quarter.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (is_open_) std::fputs("\n", stderr);
  }

  void show(int done, int all) {
    constexpr int width = 30;
    const bool is_terminal = isatty(STDERR_FILENO) != 0;
    if (std::exchange(quarter_, done * 4 / all) == done * 4 / all && !is_terminal) return;
    is_open_ = is_terminal && done < all;
    const std::string line =
        fmt::format("{}Downloading [{:<{}}] {}/{} tiles{}", is_terminal ? "\r" : "",
                    std::string(done * width / all, '#'), width, done, all, is_open_ ? "" : "\n");
    std::fputs(line.c_str(), stderr);
  }

 private:
  int quarter_ = -1;
  bool is_open_ = false;
};

}  // namespace

Result<> make_map(const MapOptions& options) {
  ProgressBar bar;
  maps::MapOrder order{options.recipe, options.output, options.preview, options.flat,
                       [&](int done, int all) { bar.show(done, all); }};
  if (options.preview.empty() && !options.no_preview)
    order.preview = std::filesystem::path(options.output).replace_extension(".png");
  ORRERY_TRY_ASSIGN(const std::vector<std::string> lines, maps::make_map(order));
  for (const std::string& line : lines) ORRERY_TRY(print(line + '\n'));
  return {};
}

}  // namespace orrery::tool
