#include <cstdlib>
#include <sstream>

#include <orrery/core/file.hpp>

#include "height_files.hpp"
#include "map/download.hpp"
#include "played.hpp"
#include "tile_server.hpp"

namespace orrery::maps_test {
namespace {

using testing::contains;

/// At zoom 10, a plane that rises 10 m a pixel eastwards and 2 m southwards. It is at 2,000 m where
/// the equator meets Greenwich and the date line.
std::string tile_at(const std::string& path) {
  std::istringstream words(path);
  char slash = 0;
  int zoom = 0, x = 0, y = 0;
  words >> slash >> zoom >> slash >> x >> slash >> y;
  if (zoom != 10) return http_answer(404, "");
  return http_answer(200, terrarium_tile([&](int column, int row) {
                       return 2000 + 10 * (((x + 256) % 512 - 256) * 64 + column + 0.5) +
                              2 * ((y - 512) * 64 + row + 0.5);
                     }));
}

/// It needs four tiles.
std::string recipe_for(const std::string& url, int longitude = 0) {
  return fmt::format(
      "center: [0, {}]\ncells: [21, 21]\ncell_size: 200\nrivers: {{brook: 999}}\nheights: {}\n",
      longitude, url);
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry);
  }
  return files;
}

TEST(Download, tiles_are_joined_without_a_seam_and_fetched_once) {
  for (const int longitude : {0, 180}) {
    const testing::Scratch scratch;
    const TileServer server([](const std::string& path, int) { return tile_at(path); });
    const std::string recipe = recipe_for(server.url(), longitude);
    const testing::Outcome first = run_map(scratch, recipe);
    EXPECT_TRUE(contains(first.error, "[###############               ] 2/4 tiles\n"));
    EXPECT_TRUE(contains(first.out, "Terrarium tiles from 127.0.0.1"));
    const Played level = play(scratch, recipe);
    EXPECT_EQ(server.requests(), 4);
    // A pixel is 611.5 m wide, and on the ellipsoid 607.4 m high.
    for (int i = 0; i < 21; ++i) {
      EXPECT_NEAR(level.height({i, 20 - i}), 2000 + (i - 10) * 200 * (10 / 611.5 + 2 / 607.4),
                  0.51);
    }
  }
}

TEST(Download, a_busy_server_a_cut_connection_and_a_wrong_body_are_tried_again) {
  const testing::Scratch scratch;
  const TileServer server([](const std::string& path, int number) {
    if (number == 0) return http_answer(503, "");
    if (number == 2) return tile_at(path).substr(0, 200);
    return number == 4 ? http_answer(200, "<html>Log in</html>") : tile_at(path);
  });
  EXPECT_EQ(play(scratch, recipe_for(server.url())).height({10, 10}), 2000);
  EXPECT_EQ(server.requests(), 7);
}

TEST(Download, a_broken_one_leaves_the_old_level_and_the_next_run_goes_on) {
  const testing::Scratch scratch;
  scratch.write("level.yaml", "old");
  const TileServer server([](const std::string& path, int number) {
    return number >= 2 && number < 6 ? tile_at(path).substr(0, 200) : tile_at(path);
  });
  const testing::Outcome outcome = run_map(scratch, recipe_for(server.url()));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.error, "recipe.yaml:5:10: cannot download " +
                                          server.url("/10/511/512.png in 4 tries")));
  EXPECT_EQ(read_file(scratch / "level.yaml").value(), "old");
  const auto kept = files_under(scratch / "cache");
  ASSERT_EQ(kept.size(), 2);
  write_file(kept[0], "damaged").value();
  EXPECT_EQ(play(scratch, recipe_for(server.url())).height({10, 10}), 2000);
  EXPECT_EQ(server.requests(), 9);
}

TEST(Download, a_missing_tile_is_asked_for_once_and_no_key_is_shown) {
  const testing::Scratch scratch;
  const TileServer server([](const std::string&, int) { return http_answer(404, ""); });
  const testing::Outcome outcome =
      run_map(scratch, recipe_for(server.url("/{z}/{x}/{y}.png?key=hidden")));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.error, "/10/511/511.png: the server answered with status 404"));
  EXPECT_FALSE(contains(outcome.error, "hidden"));
  EXPECT_EQ(server.requests(), 1);
  EXPECT_EQ(files_under(scratch / "").size(), 1);
  EXPECT_EQ(maps::without_secrets("https://me:pass@host/a@b?key"), "https://host/a@b");
}

TEST(Download, follows_redirects_to_http_alone_and_has_limits_of_size_and_time) {
  setenv("no_proxy", "*", 1);
  const testing::Scratch scratch;
  const std::string own_file = scratch.write("own", "mine");
  const TileServer server([&](const std::string& path, int) {
    if (path == "/moved") return http_answer(302, "", "Location: /small\r\n");
    if (path == "/file") return http_answer(302, "", "Location: file://" + own_file + "\r\n");
    if (path == "/silent") return std::string();
    return http_answer(200, path == "/small" ? "small" : std::string(1001, 'x'));
  });
  const auto fetch = [&](std::string_view path, int milliseconds = 60'000) {
    maps::Downloader downloader(
        {.tries = 1, .time_out = std::chrono::milliseconds(milliseconds), .most_bytes = 1000});
    return downloader.fetch(server.url(path), [](std::string_view) { return Result<>(); });
  };
  EXPECT_EQ(fetch("/moved").value(), "small");
  EXPECT_EQ(fetch("/file").error().code, ErrorCode::unsupported);
  EXPECT_EQ(fetch("/large").error().code, ErrorCode::too_large);
  EXPECT_TRUE(contains(fetch("/silent", 50).error().message, "Timeout"));
}

}  // namespace
}  // namespace orrery::maps_test
