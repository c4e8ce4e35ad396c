#include <orrery/assets/detail/encodings.hpp>

#include <orrery/assets/tiled/picture.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/frame.hpp>

#include <random>

#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

class TiledErrors : public TiledFolder {
 protected:
  static void expect_error(const std::filesystem::path& map, std::string_view text,
                           ErrorCode code = ErrorCode::malformed,
                           const tiled::Limits& limits = {}) {
    const Result<TiledMap> loaded = load_tiled_within(map, limits);
    ASSERT_FALSE(loaded) << text;
    EXPECT_TRUE(contains(loaded.error().text(), text));
    EXPECT_EQ(loaded.error().code, code) << text;
  }
  static std::string base64(std::string_view compression, std::string_view text) {
    return fmt::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)",
                       compression, text);
  }
  /// The files of a real map, where they may be damaged.
  std::filesystem::path scratch_copy(std::string_view file) const {
    const std::string_view source = file.substr(0, file.find('/'));
    if (!exists(folder / source)) {
      // File by file, since a copy of a read-only folder could not be filled.
      const std::filesystem::path from = data_path("tiled");
      for (const auto& entry : std::filesystem::recursive_directory_iterator(from / source)) {
        const auto to = folder / entry.path().lexically_relative(from).string();
        create_directories(to.parent_path());
        if (entry.is_regular_file()) copy_file(entry, to);
      }
    }
    return folder / file;
  }
  void replace(const std::filesystem::path& file, std::string_view text) const {
    remove(file);
    folder.write(file.string(), text);
  }
};

TEST(ImportedText, ends_at_a_surrogate_an_overlong_form_or_what_is_beyond_unicode) {
  for (const std::string bad : {"\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"})
    EXPECT_EQ(orrery::detail::utf8_length("\u00e9" + bad), 2U);
}

TEST_F(TiledErrors, name_the_line_and_column) {
  expect_error(write_map("<group>\n  <group offsetx=\"1,5\"/></group>"),
               R"(map.tmx:4:10: "offsetx" is "1,5"; write a finite number)");
  expect_error(write_map(csv("\n1,2,\n3,x")), R"(map.tmx:5:3: "x" is not a cell)");
  expect_error(write_json(R"("layers":[{"type":"group", "opacity": "half"}])"), "map.tmj:3:39:");
  expect_error(write_json(R"("layers":[{"type":"tilelayer","data":[1,-2,3,4]}])"), "map.tmj:3:41:");
  expect_error(write_json(R"("layers":[}])"), "map.tmj:3:11: this is not valid JSON");
  expect_error(write_json(R"("layers":[],"orientation":"isometrc")"), R"(Did you mean "isometric")",
               ErrorCode::unsupported);
  expect_error(write_map("", square, R"(<tileset firstgid="1" source="gone.tsx"/>)"),
               "map.tmx:2:23: the tileset", ErrorCode::not_found);
}

TEST_F(TiledErrors, numbers_must_be_finite_and_within_reach) {
  expect_error(write_map(R"(<objectgroup><object x="nan"/></objectgroup>)"), "finite");
  expect_error(write_map(R"(<objectgroup><object x="1e30"/></objectgroup>)"), "16777216",
               ErrorCode::too_large);
  expect_error(write_map(R"(<objectgroup><object><polygon points="0,0 inf,1"/></object>
</objectgroup>)"),
               "is not a point");
  expect_error(write_json(R"("layers":[],"parallaxoriginx":1e999)"), "overflow");
  expect_error(write_map("", R"(width="2" height="2" tilewidth="0" tileheight="1")"), "tilewidth");
}

TEST_F(TiledErrors, cells_must_fill_the_layer_with_known_tiles) {
  expect_error(write_map(csv("1,2,3")), "has 3 cells here, and its size of 2 by 2 needs 4");
  expect_error(write_map(csv("1,2,3,9")), "column 1, row 1: no tileset has gid 9");
  expect_error(write_map(R"(<objectgroup><object gid="9"/></objectgroup>)"),
               "no tileset has gid 9");
  expect_error(write_map(base64("", "AQAA*AAA")), "not base64");
  expect_error(write_map(base64("zlib", "eJxjYA==")), "cut short");
  expect_error(write_map(base64("zstd", "AAAAAAAAAAAAAAAA")), "damaged");
  // This is 1000 zero bytes.
  expect_error(write_map(base64("zlib", "eJxjYBgFo2AUDHcAAAPoAAE=")), "more than the 16 bytes");
  write_sheet(R"(<tile id="0"><animation><frame tileid="8" duration="1"/></animation></tile>)");
  expect_error(write_map(""), "the animation shows tile 8");
}

TEST_F(TiledErrors, limits_count_over_the_whole_map) {
  const auto map = write_map(csv("1,2,3,4") + csv("1,2,3,4") +
                             "<objectgroup><object/><object/><object/></objectgroup>");
  expect_error(map, "7 cells", ErrorCode::too_large, {.cells = 7});
  expect_error(map, "values", ErrorCode::too_large, {.values = 30});
  expect_error(map, "bytes", ErrorCode::too_large, {.text_bytes = file_size(map) + 10});
  expect_error(map, "objects", ErrorCode::too_large, {.object_bytes = 2 * sizeof(tiled::Object)});
  expect_error(map, "7 tiles", ErrorCode::too_large, {.tiles = 7});
  expect_error(map, "2047 pixels", ErrorCode::too_large, {.image_pixels = 2047});
  EXPECT_TRUE(load_tiled_within(map, {.cells = 8, .tiles = 8, .image_pixels = 2048}));
}

TEST_F(TiledErrors, deep_nesting_does_not_overflow_the_stack) {
  std::string groups;
  for (const char* tag : {"<group>", "</group>"}) {
    for (int level = 0; level < 100'000; ++level) groups += tag;
  }
  expect_error(write_map(groups), "100 levels", ErrorCode::too_large);
  expect_error(write_json("\"layers\":" + std::string(100'000, '[')), "100 levels",
               ErrorCode::too_large);
}

TEST_F(TiledErrors, files_cannot_name_each_other_in_a_circle) {
  const auto map = write_map(R"(<objectgroup><object template="t.tx"/></objectgroup>)");
  folder.write("t.tx", R"(<template><object template="t.tx"/></template>)");
  expect_error(map, "a template cannot use another template");
  folder.write("t.tx", fmt::format(R"(<template>{}<object gid="1"/></template>)", sheet));
  write_sheet(R"(<tile id="0"><objectgroup><object template="t.tx"/></objectgroup></tile>)");
  expect_error(map, "cannot be a tile object", ErrorCode::unsupported);
  folder.write("sheet.tsx", sheet);
  expect_error(map, "cannot name another tileset");
  folder.write("sheet.tsx", fmt::format("<map {}>{}</map>", square, sheet));
  expect_error(map, "this is a Tiled map, and a tileset is needed");
}

TEST_F(TiledErrors, real_files_cut_short_are_refused) {
  ORRERY_NEEDS_DATA("tiled");
  const auto cut = [&](const std::filesystem::path& file, const std::filesystem::path& map) {
    const std::string whole = read_file(file).value();
    const std::size_t last = whole.find_last_of(">}");
    for (std::size_t step = 0; step <= 60; ++step) {
      replace(file, std::string_view(whole).substr(0, last * step / 60));
      const Result<TiledMap> loaded = load_tiled(map);
      ASSERT_FALSE(loaded) << file << " at " << last * step / 60;
      EXPECT_EQ(loaded.error().place.file, file.string());
      EXPECT_EQ(loaded.error().code, ErrorCode::malformed);
    }
    replace(file, whole);
    EXPECT_TRUE(load_tiled(map)) << map;
  };
  for (const ListedMap& map : listed_maps) cut(scratch_copy(map.file), folder / map.file);
  cut(folder / "rs-tiled/tilesheet.tsx", folder / "rs-tiled/tiled_object_template.tmx");
  cut(folder / "rs-tiled/tiled_object_template.tx", folder / "rs-tiled/tiled_object_template.tmx");
  cut(folder / "arcade/tiled_maps/standard_tileset.json",
      folder / "arcade/tiled_maps/level_1.json");
}

TEST_F(TiledErrors, real_maps_with_a_wrong_number_are_drawn_or_refused) {
  ORRERY_NEEDS_DATA("tiled");
  constexpr std::array wrong{"0", "-1", "1", "7", "16384", "1048576", "4294967295", "1e-40", "0.5"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases in every run
  int drawn = 0;
  int refused = 0;
  for (const char* name : {"rs-tiled/tiled_object_template.tmx", "tileson/test-maps/infinite.json",
                           "tiled-examples/hexagonal-mini.tmx"}) {
    const std::filesystem::path file = scratch_copy(name);
    const std::string whole = read_file(file).value();
    for (int round = 0; round < 200; ++round) {
      const std::size_t start = whole.find_first_of("0123456789", random() % whole.size());
      if (start == std::string::npos) continue;
      const std::size_t length = whole.find_first_not_of("0123456789", start) - start;
      replace(file, std::string(whole).replace(start, length, wrong[random() % wrong.size()]));
      const Result<TiledMap> map = load_tiled(file);
      if (!map) {
        EXPECT_EQ(map.error().exit_status(), 2);
        EXPECT_GT(map.error().place.line, 0) << map.error().text();
        ++refused;
        continue;
      }
      Atlas atlas;
      const MapPicture picture = *MapPicture::make(*map, atlas, {.shapes = true});
      Frame frame;
      frame.begin(atlas, {64, 64});
      picture.draw(frame);
      ++drawn;
    }
  }
  EXPECT_GT(drawn, 50);
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace orrery::testing
