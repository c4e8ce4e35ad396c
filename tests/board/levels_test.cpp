#include <orrery/contracts/side.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/plugins/board/board_files.hpp>

#include "field.hpp"

namespace orrery::board_test {

Stage level_from(const System& load) {
  return Field{}
      .stage()
      .rules([](Rules& rules) {
        rules.role("hot");
        rules.effect("glowing");
      })
      .kinds([](Kinds& kinds) {
        kinds.add("scout", Mobility{});
        kinds.add("tree", Fixture{});
      })
      .spawn(load);
}

TEST(BoardLevel, has_rows_a_legend_relief_ways_things_bridges_and_units_by_side) {
  RunningGame game =
      start(level_from(from_file(testing::source_path("tests/board/fixtures/level-1.yaml"))));
  EXPECT_EQ(picture_of(game),
            (std::vector<std::string>{"#==~==?", "...~...", ".==-==.", ",..~..."}));
  const World& world = game.world();
  EXPECT_EQ(world.resource<Space>()->size, (Vec2{14, 8}));
  EXPECT_TRUE(world.get<Roles>(cell_of(game, {6, 3}))->has("hot"));
  EXPECT_TRUE(bears(world, cell_of(game, {6, 3}), "glowing"));
  EXPECT_EQ(world.get<OnSide>(world.named("anna"))->side, Name("red"));
  EXPECT_EQ((world.query<With<Mobility>, With<OnSide>>().count()), 2U);
  EXPECT_EQ(world.get<Deck>(world.named("crossing"))->to, (Int2{4, 3}));
  SurveyMemory memory;
  const Survey survey(world, memory);
  EXPECT_TRUE(survey.at({6, 1}).solid);
  EXPECT_FLOAT_EQ(survey.height({13, 1}), 0.6F);
  EXPECT_FLOAT_EQ(survey.height({8, 1}), 0.35F);
  EXPECT_FLOAT_EQ(survey.height({13, 5}), 0.2F);
}

TEST(BoardLevel, tells_each_mistake_at_its_line) {
  const testing::Scratch scratch;
  const auto told = [&](std::string_view text) {
    return why_refused(level_from(from_file(scratch.write("bad.yaml", text))));
  };
  const std::string all = told(R"(board:
  kinds: {mud: {cost: 0, roles: hto}}
  legend: {ab: grass, x: watre, y: {thing: tre}}
  rows: |
    ....
    ..q.
    ...
  relief: [[1, 2], [3]]
  ways: [{kind: rode, path: [[1, 1]]}]
)");
  for (const char* part :
       {R"(bad.yaml:2:23: the cost of "mud" is 0)", R"(Did you mean "hot"?)",
        R"(the legend has "ab")",
        R"(bad.yaml:3:26: unknown kind of cell "watre". Did you mean "water"?)",
        R"(Did you mean "tree"?)", R"(bad.yaml:6: cell 3 of row 2 from the top is "q")",
        "bad.yaml:7: row 3 from the top has 3 cells", "bad.yaml:8:20: row 2 of the relief",
        R"(Did you mean "road"?)", "a path of two cells or more"}) {
    EXPECT_TRUE(contains(all, part));
  }
  EXPECT_EQ(std::ranges::count(all, '\n'), 9) << all;
  EXPECT_TRUE(contains(
      told("board: {rows: ['...']}\nbridges: {built: [{type: stone, from: [0, 0], to: [2, 0]}]}"),
      "bad.yaml: the bridge from [0, 0] to [2, 0] cannot stand: there is no water"));
  EXPECT_TRUE(contains(told("board: {rows: ['...']}\nunits: [{kind: scout}]"),
                       "bad.yaml:2:8: expected a list of entities for each side"));
}

TEST(BoardLevel, a_tiled_map_gives_cells_by_class_and_keeps_objects_in_theirs) {
  const testing::Scratch scratch;
  save_png(scratch / "tiles.png", Image({96, 24})).value();
  struct Case {
    const char* attributes;
    Tiling tiling;
    Vec2 object;  // the pixel at the middle of Tiled's cell (2, 1)
  };
  for (const auto& [attributes, tiling, object] :
       {Case{R"(orientation="orthogonal")", Tiling::square, {80, 36}},
        Case{R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd")",
             Tiling::pointy_odd,
             {96, 28}},
        Case{R"(orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even")",
             Tiling::flat_even,
             {56, 48}}}) {
    const RunningGame game = start(level_from(
        from_board_file(scratch.write("map.tmx", fmt::format(R"(
<map {} width="3" height="2" tilewidth="32" tileheight="24">
 <tileset firstgid="1" name="t" tilewidth="32" tileheight="24" tilecount="3" columns="3">
  <image source="tiles.png" width="96" height="24"/>
  <tile id="0" type="water"/>
  <tile id="1" type="sand"><properties><property name="height" type="float" value="2.5"/></properties></tile>
  <tile id="2"/>
 </tileset>
 <layer name="land" width="3" height="2"><data encoding="csv">1,2,0,1,3,2</data></layer>
 <layer name="wall" width="3" height="2"><data encoding="csv">0,0,0,3,0,0</data></layer>
 <objectgroup><object id="1" name="oak" type="tree" x="{}" y="{}"><point/></object></objectgroup>
</map>)",
                                                             attributes, object.x, object.y)))));
    EXPECT_EQ(grid_of(game).tiling, tiling);
    EXPECT_EQ(picture_of(game), (std::vector<std::string>{"~,.", "#.,"}));
    EXPECT_EQ(game.world().get<Position>(cell_of(game, {1, 1}))->z, 2.5F);
    EXPECT_LT(length(place_of(game, game.world().named("oak")) - grid_of(game).center_of({2, 0})),
              1e-3F);
  }
}

TEST(BoardLevel, a_tiled_map_whose_objects_would_miss_their_cells_is_refused) {
  const testing::Scratch scratch;
  save_png(scratch / "tiles.png", Image({8, 8})).value();
  const auto told = [&](std::string_view properties, int offset) {
    return why_refused(
        level_from(from_board_file(scratch.write("map.tmx", fmt::format(R"(
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <properties>{}</properties>
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="tiles.png" width="8" height="8"/>
 </tileset>
 <layer name="water" offsetx="{}" width="1" height="1"><data encoding="csv">1</data></layer>
</map>)",
                                                                        properties, offset)))));
  };
  EXPECT_EQ(told("", 1), "it started");
  EXPECT_TRUE(contains(told("", 8), "Clear its offset."));
  EXPECT_TRUE(
      contains(told(R"(<property name="board" value="{side: 2}"/>)", 0), "the property `board`"));
}

TEST(BoardLevel, changes_only_the_fields_that_it_gives_of_a_kind_or_a_type_of_bridge) {
  const testing::Scratch scratch;
  const RunningGame game = start(level_from(from_file(scratch.write("vale.yaml", R"(
board: {kinds: {water: {color: "#0000ff"}}, rows: ['.~~.']}
bridges: {types: {stone: {longest: 30}}}
)"))));
  const CellKind& water = game.world().resource<CellMap>()->kinds.at("water");
  EXPECT_EQ(std::tuple(water.land, water.water, water.color),
            std::tuple(false, true, rgb(0x0000ff)));
  const BridgeType& stone = game.world().resource<BridgeLayout>()->types.at("stone");
  EXPECT_EQ(std::pair(stone.width, stone.longest), std::pair(3.0F, 30.0F));
}

TEST(BoardLevel, refuses_what_would_have_no_effect) {
  const testing::Scratch scratch;
  for (const auto& [text, part] :
       {std::pair{"board: {rows: ['..'], patches: [{kind: wall}]}", "give a patch an `area`"},
        {"board: {rows: ['..'], legend: {s: {side: red}}}", "only a `thing` has a side"},
        {"board: {rows: ['..'], ways: [{kind: road, path: [[9, 9], [9, 12]]}]}",
         "misses the board"},
        {"board: {rows: ['..'], kinds: {a: {}, a: {}}}", "twice"},
        {"board: {rows: ['..']}\nbridges: {types: {rope: {width: -1}}}",
         "bad.yaml:2:19: a type of bridge needs"}}) {
    EXPECT_TRUE(
        contains(why_refused(level_from(from_file(scratch.write("bad.yaml", text)))), part));
  }
}

}  // namespace orrery::board_test
