// `orrery render` beside Tiled's own tmxrasterizer. A pixel differs when a channel, premultiplied
// by alpha, is more than 8 of 255 away. Each case states the share of drawn pixels that may differ.
#include <orrery/core/file.hpp>

#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

bool pixels_differ(Color a, Color b) {
  const auto apart = [&](int x, int y) { return std::abs(x * a.a - y * b.a) > 8 * 255; };
  return apart(a.r, b.r) || apart(a.g, b.g) || apart(a.b, b.b) || apart(255, 255);
}

class Render : public TiledFolder {
 protected:
  void SetUp() override {
    if (run({"sh", "-c", "command -v tmxrasterizer && command -v tiled"}).status != 0) {
      GTEST_SKIP() << "tmxrasterizer is absent; it comes with the package tiled";
    }
  }

  std::vector<std::string> without_display() const {
    return {"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + (folder / "config").string(),
            "XDG_DATA_HOME=" + (folder / "data").string()};
  }

  /// `theirs` is the same map in a form that tmxrasterizer 1.8 understands.
  void expect_alike(const std::filesystem::path& ours, const std::filesystem::path& theirs,
                    double percent, std::string_view label) const {
    Process reference({"tmxrasterizer", theirs, folder / "theirs.png"}, without_display());
    const Outcome outcome = run({program("orrery"), "render", ours, folder / "ours.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    ASSERT_EQ(reference.wait().status, 0) << label;
    const Image expected = *load_image(folder / "theirs.png");
    const Image actual = *load_image(folder / "ours.png");
    ASSERT_EQ(actual.width(), expected.width()) << label;
    ASSERT_EQ(actual.height(), expected.height()) << label;
    int drawn = 0;
    int different = 0;
    const Color* other = actual.pixels().data();
    for (const Color pixel : expected.pixels()) {
      drawn += pixel.a > 0 ? 1 : 0;
      different += pixels_differ(pixel, *other++) ? 1 : 0;
    }
    ASSERT_GT(drawn, 0) << label;
    const double measured = 100.0 * different / drawn;
    fmt::print("{:7.3f}% {}\n", measured, label);
    EXPECT_LE(measured, percent) << label;
  }
  void expect_alike(const std::filesystem::path& map, double percent,
                    std::string_view label) const {
    expect_alike(map, map, percent, label);
  }

  /// tmxrasterizer 1.8 does not read templates, so Tiled itself writes them into the map.
  std::filesystem::path detached(const std::filesystem::path& map) const {
    std::filesystem::path copy = folder / "detached.tmx";
    EXPECT_EQ(
        run({"tiled", "--export-map", "tmx", "--detach-templates", map, copy}, without_display())
            .status,
        0);
    return copy;
  }

  /// Nor does it know tiles that are parts of an image, so these are cut out into files.
  std::filesystem::path forest_in_pieces(const std::filesystem::path& map) const {
    const Image whole = *load_image(map.parent_path() / "squirrel.png");
    std::string tiles;
    for (const auto& [id, area] : {std::pair{0, PixelRect{{1, 1}, {16, 16}}},
                                   {6, {{521, 114}, {160, 208}}},
                                   {8, {{682, 1}, {160, 112}}},
                                   {9, {{521, 1}, {160, 112}}},
                                   {13, {{116, 824}, {25, 25}}}}) {
      write_image(fmt::format("{}.png", id), whole.cropped(area));
      tiles += fmt::format(R"(<tile id="{0}"><image source="{0}.png"/></tile>)", id);
    }
    folder.write("forest.tsx",
                 R"(<tileset tilewidth="160" tileheight="208">)" + tiles + "</tileset>");
    return folder.write("forest.tmx", read_file(map).value());
  }

  /// Tiles 1 to 4, in every combination of the flags that `mask` allows.
  static std::string flagged_cells(int count, std::uint32_t mask) {
    std::string cells;
    for (std::uint32_t at = 0; std::cmp_less(at, count); ++at) {
      cells += fmt::format("{}{}", at == 0 ? "" : ",", (at << 28 & mask) | (at * 3 % 4 + 1));
    }
    return cells;
  }
};

TEST_F(Render, draws_the_25_maps_as_tmxrasterizer_does) {
  ORRERY_NEEDS_DATA("tiled");
  for (const ListedMap& listed : listed_maps) {
    const std::filesystem::path map = listed.path();
    const bool has_objects = listed.facts.find(" 0 (0)") == std::string_view::npos;
    const bool has_templates = listed.facts.find(" (0)") == std::string_view::npos;
    const std::filesystem::path theirs = has_templates            ? detached(map)
                                         : map.stem() == "forest" ? forest_in_pieces(map)
                                                                  : map;
    expect_alike(map, theirs, has_objects ? 1.5 : 0, listed.file);
  }
}

TEST_F(Render, flips_tiles_that_overlap_in_each_render_order) {
  constexpr std::string_view tall =
      R"(<tileset firstgid="1" tilewidth="14" tileheight="24" margin="1"
spacing="2"><tileoffset x="3" y="-2"/><image source="sheet.png"/></tileset>)";
  for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
    const std::string header = fmt::format(
        R"(orientation="orthogonal" renderorder="{}" width="4" height="4" tilewidth="12" tileheight="12")",
        order);
    expect_alike(write_map(csv(flagged_cells(16, 0xe0000000), "", {4, 4}), header, tall), 0, order);
  }
}

TEST_F(Render, lays_out_staggered_and_hexagonal_grids_finite_and_infinite) {
  std::vector<std::string> grids;
  for (const char* kind : {R"("staggered")", R"("hexagonal" hexsidelength="6")"}) {
    for (const char* stagger : {R"("x" staggerindex="odd")", R"("x" staggerindex="even")",
                                R"("y" staggerindex="odd")", R"("y" staggerindex="even")"}) {
      grids.push_back(fmt::format("orientation={} staggeraxis={}", kind, stagger));
    }
  }
  // With an odd side along x, tmxrasterizer 1.8 drifts by half a pixel a column, out of its
  // picture.
  grids.emplace_back(
      R"(orientation="hexagonal" hexsidelength="5" staggeraxis="y" staggerindex="odd")");
  const std::string cells = flagged_cells(20, 0xc0000000);
  const std::string chunk = fmt::format(R"(<layer width="5" height="4"><data encoding="csv">
<chunk x="-3" y="13" width="5" height="4">{}</chunk></data></layer>)",
                                        cells);
  for (const std::string& grid : grids) {
    for (const char* size :
         {R"(tilewidth="14" tileheight="10")", R"(tilewidth="15" tileheight="11")"}) {
      const std::string header = fmt::format(R"({} {} width="5" height="4")", grid, size);
      expect_alike(write_map(csv(cells, "", {5, 4}), header), 0, header);
      expect_alike(write_map(chunk, header + R"( infinite="1")"), 0, header + " infinite");
    }
  }
}

TEST_F(Render, lays_out_isometric_grids) {
  const std::string cells = flagged_cells(20, 0xe0000000);
  const auto header = [](std::string_view sizes) {
    return fmt::format(R"(orientation="isometric" {})", sizes);
  };
  expect_alike(write_map(csv(cells, "", {5, 4}),
                         header(R"(width="5" height="4" tilewidth="14" tileheight="10")")),
               0, "finite");

  // tmxrasterizer 1.8 shows all of an infinite isometric map only if its header's size is its
  // extent. Moving the chunk by whole blocks must not change our picture.
  const auto infinite = [&](int x, int y) {
    return write_map(
        fmt::format(R"(<layer width="16" height="16"><data encoding="csv">
<chunk x="{}" y="{}" width="5" height="4">{}</chunk></data></layer>)",
                    x, y, cells),
        header(R"(width="16" height="16" tilewidth="14" tileheight="10" infinite="1")"));
  };
  rename(infinite(3, 2), folder / "at-origin.tmx");
  expect_alike(infinite(3 - 32, 2 + 16), folder / "at-origin.tmx", 0, "infinite");
}

TEST_F(Render, gives_an_isometric_map_with_odd_cells_tileds_size) {
  const auto map = write_map(
      "", R"(orientation="isometric" width="5" height="4" tilewidth="15" tileheight="11")");
  ASSERT_EQ(run({program("orrery"), "render", map, folder / "ours.png"}).status, 0);
  ASSERT_EQ(run({"tmxrasterizer", map, folder / "theirs.png"}, without_display()).status, 0);
  EXPECT_EQ(*read_image_size(folder / "ours.png"), *read_image_size(folder / "theirs.png"));
}

TEST_F(Render, turns_tiles_on_hexagonal_and_staggered_maps) {
  for (const char* grid : {R"("hexagonal" hexsidelength="16")", R"("staggered")"}) {
    const std::string header = fmt::format(
        R"(orientation={} staggeraxis="y" staggerindex="odd" width="4" height="4" tilewidth="64" tileheight="64")",
        grid);
    write_image("large.png", patterned({96, 80}));
    expect_alike(write_map(csv(flagged_cells(16, 0xf0000000), "", {4, 4}), header, R"(<tileset
firstgid="1" tilewidth="48" tileheight="40"><image source="large.png"/></tileset>)"),
                 0.1, grid);
  }
}

TEST_F(Render, places_tile_objects_by_alignment_on_both_grids) {
  constexpr std::string_view objects = R"(<objectgroup><object gid="1" x="40" y="40"/>
<object gid="2147483650" x="46" y="36"/><object gid="3" x="90" y="50" rotation="90"/>
<object gid="536870916" x="50" y="90" rotation="180"/><object gid="5" x="100" y="100" visible="0"/>
</objectgroup><objectgroup draworder="index"><object gid="6" x="80" y="100"/>
<object gid="7" x="84" y="94"/></objectgroup>)";
  for (const char* grid : {"orthogonal", "isometric"}) {
    for (const char* alignment : {"unspecified", "topleft", "center", "right", "bottom"}) {
      write_sheet(R"(<tileoffset x="2" y="5"/>)",
                  fmt::format(R"(objectalignment="{}")", alignment));
      expect_alike(
          write_map(
              objects,
              fmt::format(R"(orientation="{}" width="8" height="8" tilewidth="32" tileheight="16")",
                          grid)),
          0, fmt::format("{} {}", grid, alignment));
    }
  }
  expect_alike(
      write_map(
          R"(<objectgroup><object gid="1073741825" x="130" y="90" width="120"
height="90" rotation="25"/></objectgroup>)",
          R"(orientation="orthogonal" width="16" height="12" tilewidth="16" tileheight="16")"),
      0.1, "scaled and turned");
}

TEST_F(Render, applies_groups_tints_colour_keys_and_offsets) {
  write_image("keyed.png", patterned({10, 10}).rectangle({{2, 2}, {5, 5}}, colors::magenta));
  expect_alike(
      write_map(R"(<imagelayer offsetx="-3.4" offsety="5.7" repeatx="1">
<image source="keyed.png" trans="ff00ff"/></imagelayer>
<group offsetx="5" offsety="-6" opacity="0.5" tintcolor="#ff8040">)" +
                    csv("1,2,0,4", R"(offsetx="2.25" tintcolor="#80ffff" parallaxx="0.5")") +
                    "</group>" + csv("5,5,5,5", R"(visible="0" offsety="20")"),
                std::string(square) + R"( backgroundcolor="#336699")"),
      0, "groups");
}

}  // namespace
}  // namespace orrery::testing
