#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

using tiled::Gid;
using tiled::Shape;
using TiledReading = TiledFolder;

TEST_F(TiledReading, chunk_at_negative_coordinates_keeps_its_place) {
  const TiledMap map = *load_tiled(write_map(
      R"(<layer><data encoding="csv"><chunk x="-17" y="-1" width="2" height="2">1,2,3,4</chunk>
<chunk x="900000" y="-1" width="1" height="1">5</chunk></data></layer>)",
      R"(infinite="1" tilewidth="16" tileheight="16")"));
  std::string seen;
  map.layers[0].cells.each(
      [&](Int2 cell, Gid gid) { seen += fmt::format("{},{}={} ", cell.x, cell.y, gid.id()); });
  EXPECT_EQ(seen, "-17,-1=1 -16,-1=2 900000,-1=5 -17,0=3 -16,0=4 ");
  EXPECT_EQ(map.layers[0].cells.at({-16, 0}), Gid{4});
  EXPECT_EQ(map.layers[0].cells.at({-15, 0}), Gid{});
  EXPECT_EQ(map.extent(), (tiled::CellRange{{-32, -16}, {900016, 16}}));
}

TEST_F(TiledReading, template_gid_is_renumbered_for_the_map) {
  folder.write("parts/t.tx", R"(<template><tileset firstgid="5" source="../sheet.tsx"/>
<object gid="2147483655" name="crate" width="8" height="8"/></template>)");
  const TiledMap map = *load_tiled(
      write_map(R"(<objectgroup><object template="parts/t.tx" x="3" width="20"/></objectgroup>)",
                square, R"(<tileset firstgid="100" source="./sheet.tsx"/>)"));
  const tiled::Object& crate = *map.find_object("crate");
  EXPECT_EQ(map.tilesets.size(), 1U);
  EXPECT_EQ(crate.gid, Gid{Gid::flip_x_bit | 102});
  EXPECT_EQ(crate.size, (Vec2{20, 8}));
  EXPECT_EQ(crate.position, (Vec2{3, 0}));
}

TEST_F(TiledReading, template_brings_a_tileset_that_the_map_lacks) {
  folder.write("other.tsj", R"({"type":"tileset","name":"other","tilewidth":32,"tileheight":32,
"image":"sheet.png"})");
  folder.write("t.tj", R"({"type":"template","tileset":{"firstgid":1,"source":"other.tsj"},
"object":{"gid":2}})");
  const std::string objects =
      R"(<objectgroup><object template="t.tj"/><object template="t.tj" gid="2"/></objectgroup>)";
  const TiledMap map = *load_tiled(write_map(objects));
  EXPECT_EQ(map.layers[0].objects[0].gid, Gid{10});
  EXPECT_EQ(map.layers[0].objects[0].size, (Vec2{32, 32}));
  EXPECT_EQ(map.tileset_of({10})->name, "other");
  EXPECT_EQ(map.tileset_of(map.layers[0].objects[1].gid)->name, "s");
  EXPECT_FALSE(load_tiled(write_map(objects + csv("10,0,0,0"))));
}

TEST_F(TiledReading, paths_start_from_the_file_that_names_them_and_may_have_backslashes) {
  write_image("art/grün.png", patterned({16, 16}));
  folder.write("sets/deep/a.tsx", R"(<tileset tilewidth="16" tileheight="16">
<properties><property name="sound" type="file" value="..\step.ogg"/></properties>
<image source="..\..\art\grün.png"/></tileset>)");
  const TiledMap map =
      *load_tiled(write_map("", square, R"(<tileset firstgid="1" source="sets\deep\a.tsx"/>)"));
  EXPECT_EQ(map.images[0].path, folder / "art/grün.png");
  EXPECT_EQ(*map.tilesets[0].properties.get<std::filesystem::path>("sound"),
            folder / "sets/step.ogg");
}

TEST_F(TiledReading, object_inherits_from_its_template_and_then_its_tile) {
  write_sheet(R"(<tile id="0" class="coin"><properties><property name="a" value="tile"/>
<property name="b" value="tile"/><property name="c" value="tile"/></properties></tile>)");
  folder.write("t.tx", fmt::format(R"(<template>{}<object gid="1"><properties>
<property name="a" value="template"/><property name="b" value="template"/></properties></object>
</template>)",
                                   sheet));
  const TiledMap map = *load_tiled(write_map(R"(<objectgroup><object template="t.tx"><properties>
<property name="a" value="own"/></properties></object><object gid="1" type="gem"/></objectgroup>)"));
  const tiled::Object& object = map.layers[0].objects[0];
  EXPECT_EQ(object.class_name, "coin");
  EXPECT_EQ(object.properties.text("a"), "own");
  EXPECT_EQ(object.properties.text("b"), "template");
  EXPECT_EQ(object.properties.text("c"), "tile");
  EXPECT_EQ(map.layers[0].objects[1].class_name, "gem");
}

TEST_F(TiledReading, properties_are_typed_alike_in_xml_and_json) {
  const auto xml = write_map(R"(<properties><property name="i" type="int" value="-3"/>
<property name="f" type="float" value="1.5e1"/><property name="b" type="bool" value="true"/>
<property name="c" type="color" value="#80102030"/><property name="s">two
lines</property><property name="o" type="object" value="7"/>
<property name="k" type="class" propertytype="Door"><properties>
<property name="n" type="int" value="2"/><property name="x" type="float" value="2"/></properties>
</property><property name="l" type="list"><item type="int" value="4"/></property></properties>
<objectgroup><object id="7" name="exit"/></objectgroup>)");
  const auto json = write_json(R"("properties":[{"name":"i","type":"int","value":-3},
{"name":"f","type":"float","value":15},{"name":"b","type":"bool","value":true},
{"name":"c","type":"color","value":"#80102030"},{"name":"s","value":"two\nlines"},
{"name":"o","type":"object","value":7},
{"name":"k","type":"class","propertytype":"Door","value":{"n":2,"x":2.0}},
{"name":"l","type":"list","value":[{"type":"int","value":4}]}],
"layers":[{"type":"objectgroup","objects":[{"id":7,"name":"exit"}]}])");
  for (const auto& file : {xml, json}) {
    const TiledMap map = *load_tiled(file);
    const tiled::Properties& properties = map.properties;
    EXPECT_EQ(*properties.get<std::int64_t>("i"), -3);
    EXPECT_EQ(*properties.get<double>("f"), 15);
    EXPECT_TRUE(properties.flag("b"));
    EXPECT_EQ(*properties.get<Color>("c"), rgba(0x10203080));
    EXPECT_EQ(properties.text("s"), "two\nlines");
    EXPECT_EQ(map.find_object(*properties.get<tiled::ObjectId>("o"))->name, "exit");
    EXPECT_EQ(properties.find("k")->custom_type, "Door");
    EXPECT_NE(properties.members("k").get<std::int64_t>("n"), nullptr);
    EXPECT_NE(properties.members("k").get<double>("x"), nullptr);
    EXPECT_EQ(
        std::get<std::int64_t>(properties.get<std::vector<tiled::Property>>("l")->at(0).value), 4);
    EXPECT_EQ(properties.number("s", 9), 9);
  }
}

TEST_F(TiledReading, json_from_before_tiled_1_2_is_read) {
  const TiledMap map = *load_tiled(folder.write("old.json", R"({"width":1,"height":1,"layers":[],
"tilewidth":16,"tileheight":16,"properties":{"g":"9.5"},"propertytypes":{"g":"float"},
"tilesets":[{"firstgid":1,"image":"sheet.png","tilewidth":16,"tileheight":16,
"tiles":{"2":{"type":"lava"}},"tileproperties":{"2":{"hot":true}}}]})"));
  EXPECT_EQ(map.properties.number("g"), 9.5F);
  EXPECT_EQ(map.tile({3}).class_name, "lava");
  EXPECT_TRUE(map.tile({3}).properties.flag("hot"));
}

TEST_F(TiledReading, groups_pass_their_looks_down) {
  const TiledMap map = *load_tiled(write_map(
      R"(<group offsetx="3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
<group offsetx="4" offsety="-1" parallaxx="0.5">)" +
      csv("0,0,0,1", R"(opacity="0.5" tintcolor="#80ffff" parallaxy="2")") + "</group></group>"));
  const tiled::Layer& layer = map.layers.at(2);
  EXPECT_EQ(layer.group, 1U);
  EXPECT_EQ(layer.offset, (Vec2{7, -1}));
  EXPECT_EQ(layer.opacity, 0.25F);
  EXPECT_EQ(layer.tint, rgb(0x808000));
  EXPECT_EQ(layer.parallax, (Vec2{0.25F, 2}));
  EXPECT_FALSE(layer.visible);
}

TEST_F(TiledReading, objects_of_every_shape_are_read) {
  const auto xml = write_map(R"(<objectgroup><object/><object><ellipse/></object>
<object><capsule/></object><object><point/></object><object><polygon points="0,0 4,-1.5 1,2"/>
</object><object><polyline points="0,0 1,1"/></object>
<object><text bold="1" halign="right" pixelsize="9">a &amp; b</text></object><object gid="1"/>
</objectgroup>)");
  const auto json = write_json(R"("layers":[{"type":"objectgroup","objects":[{},{"ellipse":true},
{"capsule":true},{"point":true},{"polygon":[{"x":0,"y":0},{"x":4,"y":-1.5},{"x":1,"y":2}]},
{"polyline":[{"x":0,"y":0},{"x":1,"y":1}]},
{"text":{"text":"a & b","bold":true,"halign":"right","pixelsize":9}},{"gid":1}]}])");
  for (const auto& file : {xml, json}) {
    const std::vector<tiled::Object> objects = load_tiled(file)->layers[0].objects;
    ASSERT_EQ(objects.size(), 8U);
    for (int index = 0; index < 8; ++index) EXPECT_EQ(objects[index].shape, Shape(index));
    EXPECT_EQ(objects[4].points.at(1), (Vec2{4, -1.5F}));
    EXPECT_EQ(objects[6].text->text, "a & b");
    EXPECT_TRUE(objects[6].text->bold);
    EXPECT_EQ(objects[6].text->align_x, tiled::TextAlignX::right);
    EXPECT_EQ(objects[6].text->pixel_size, 9);
  }
}

TEST_F(TiledReading, text_may_come_from_any_editor) {
  const std::string latin1 = fmt::format("<map {}>\r\n<group name=\"\xe9\"/></map>", square);
  std::string utf16 = "\xff\xfe";
  for (const char letter : latin1) utf16 += {letter, '\0'};
  for (const std::string& text :
       {utf16, R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin1,
        fmt::format("\xef\xbb\xbf<map {}><group name=\"é\"/></map>", square)}) {
    EXPECT_EQ(load_tiled(folder.write("map.tmx", text))->layers.at(0).name, "é");
  }
  EXPECT_TRUE(contains(load_tiled(folder.write("map.tmx", latin1)).error().text(),
                       "map.tmx:2:14: this is not UTF-8"));
}

}  // namespace
}  // namespace orrery::testing
