#include <numbers>
#include <set>

#include <orrery/check/gtest.hpp>

#include "game/yard.hpp"
#include "support/ldtk.hpp"

namespace orrery::testing::yard {
namespace {

class LevelFile : public ::testing::Test {
 protected:
  Result<RunningGame> load(const std::string& name, std::string_view text,
                           const MapReading& reading = {}) {
    scratch.write(name, text);
    return start(stage_so_far().spawn(from_file(name, reading)), {.asset_folder = scratch / ""});
  }
  /// Without the folder.
  std::string complaints(const std::string& name, std::string_view text) {
    const Result<RunningGame> game = load(name, text);
    if (game) return "it started";
    EXPECT_EQ(game.error().exit_status(), 2) << game.error().text();
    std::string all = game.error().text();
    const std::string folder = (scratch / "").string();
    for (auto at = all.find(folder); at != std::string::npos; at = all.find(folder)) {
      all.erase(at, folder.size());
    }
    return all;
  }

  Scratch scratch;
};

TEST_F(LevelFile, yaml_gives_rows_names_and_links_in_either_direction) {
  const RunningGame game =
      load("a.yaml", read_file(source_path("tests/game/fixtures/level-1.yaml")).value()).value();
  const World& world = game.world();
  const Entity north = world.named("north");
  const Entity plate = world.named("plate");
  const Entity sam = world.named("sam");
  EXPECT_EQ(spawned_in(world), (std::vector{north, plate, sam}));
  EXPECT_EQ(*world.get<Position>(north), (Position{3, 4, 1}));
  EXPECT_EQ(*world.get<Position>(plate), (Position{1, 2, 5}));
  EXPECT_FALSE(world.has<Position>(sam));
  EXPECT_EQ(world.get<Opener>(north)->entity, plate);
  EXPECT_EQ(world.get<Toughness>(north)->points, 99);
  EXPECT_EQ(world.get<Groups>(north)->names, (std::vector<Name>{"gates", "a", "b"}));
  EXPECT_EQ(world.get<OnSide>(plate)->side, Name("blue"));
  EXPECT_EQ(world.children(sam), std::vector{plate});
  EXPECT_TRUE(world.get<Roles>(sam)->has("hunter"));
  const Guard& guard = *world.get<Guard>(sam);
  EXPECT_EQ(guard.temper, Temper::angry);
  EXPECT_EQ(guard.friends, (std::vector{north, sam}));
  EXPECT_EQ(guard.foe, plate);
  EXPECT_EQ(guard.leg.to, north);
  EXPECT_EQ(*world.resource<Space>(), (Space{{64, 48}, Edges::wrap}));
  const YardWeather& weather = *world.resource<YardWeather>();
  EXPECT_EQ(std::tuple(weather.rain, weather.wind, weather.vane), std::tuple(2.F, 7.F, sam));
  EXPECT_TRUE(game.assets().content().contains("a.yaml"));
}

TEST_F(LevelFile, all_mistakes_are_told_at_once_and_none_follows_from_another) {
  const std::string text = complaints("meadow.yaml", R"(entities:
  - {kind: scuot, name: sam, speed: 2}
  - {kind: gate, name: north, opener: sam, sise: [1, 1]}
  - {kind: gate, name: north, opener: nort}
  - {kind: gate, size: [0, 1]}
  - {kind: scout, speed: fast, roles: [prey, huntr], at: [1]}
  - {kind: plate, name: a, parent: b}
  - {kind: plate, name: b, parent: a}
  - {name: c}
  - {kind: plate, parent: a, at: [1, inf]}
wether: {}
)");
  const std::vector<std::string> expected{
      R"(2:12: unknown kind "scuot". Did you mean "scout"? Kinds in this stage: gate, plate, scout.)",
      R"(3:44: unknown field "sise". Did you mean)",
      R"(4:24: the entity "north" is defined twice, first at meadow.yaml:3.)",
      R"(4:39: unknown entity "nort". Did you mean "north"?)",
      R"(5:5: this "gate" is refused: a gate needs a width.)",
      R"(6:26: expected a number)",
      R"(6:46: unknown role "huntr". Did you mean "hunter"?)",
      "6:58: `at` takes 2 or 3 finite numbers",
      "7:36: this entity is its own ancestor.",
      "9:5: an entity needs one kind",
      "10:34: `at` takes 2 or 3 finite numbers",
      R"(11:1: unknown section "wether". Did you mean "weather"?)"};
  for (const std::string& one : expected) EXPECT_TRUE(contains(text, "meadow.yaml:" + one));
  EXPECT_EQ(std::ranges::count(text, '\n') + 1, expected.size()) << text;
}

TEST_F(LevelFile, a_slip_of_the_pen_hides_no_other_mistake) {
  const std::string text = complaints("a.yaml", R"(- {kind: scout, speed: 1,5, armed: maybe}
- {kind: plate, name: a, name: b}
- kind: plate
  side: #red
- {kind: scuot})");
  for (const char* one :
       {"1:24: the comma in 1,5", "1:36: expected true", "2:26: \"name\" is given",
        "4:9: YAML takes \"#red\"", "5:10: unknown kind"}) {
    EXPECT_TRUE(contains(text, std::string("a.yaml:") + one));
  }
  EXPECT_EQ(std::ranges::count(text, '\n'), 4) << text;
}

TEST_F(LevelFile, a_requirement_that_depends_on_the_entry_is_judged_for_each) {
  struct LampRow {
    std::optional<Rotation> rotation;
  };
  const auto define = [](Kinds& kinds) {
    kinds.require<Rotation, Position>();
    kinds.add<LampRow>("lamp", &LampRow::rotation);
  };
  const std::string sound = "- {kind: lamp}\n- {kind: lamp, name: a, rotation: 1.5, at: [1, 2]}\n";
  const auto with = [&](const std::string& text) {
    return start(stage("s").kinds(define).spawn(from_file(scratch.write("a.yaml", text))));
  };
  const RunningGame game = with(sound).value();
  EXPECT_NEAR(game.world().get<Rotation>(game.world().named("a"))->angle(), 1.5, 1e-5);
  EXPECT_TRUE(
      contains(with(sound + "- {kind: lamp, rotation: 0}").error().text(),
               "a.yaml:3:3: this \"lamp\" is refused: it has Rotation and so needs Position"));
}

TEST_F(LevelFile, one_that_cannot_be_read_is_bad_input) {
  EXPECT_TRUE(contains(complaints("a.yaml", "entities: [\n"), "not valid YAML"));
  EXPECT_TRUE(contains(complaints("b.yaml", ""), "b.yaml: it is empty."));
  EXPECT_TRUE(contains(complaints("c.yaml", "entities: {kind: gate}"), "expected a list"));
  EXPECT_TRUE(contains(complaints("d.yaml", "space: {size: [-1, 2]}"), "a size of 0 or more"));
  EXPECT_TRUE(contains(complaints("e.txt", "[]"), "e.txt: a level's name ends in .yaml"));
  EXPECT_TRUE(contains(complaints("f.yaml", "[gate]"), "f.yaml:1:2: an entity needs one kind"));
  EXPECT_EQ(mistakes_of(stage_so_far().spawn(from_file("absent.yaml"))).exit_status(), 2);
}

TEST_F(LevelFile, limits_are_stated_when_they_are_passed) {
  std::string many = "[";
  for (int i = 0; i < 100'000; ++i) many += "a,";
  EXPECT_TRUE(contains(complaints("many.yaml", many + "a]"), "100001 entities"));
  std::string deep = "- {kind: plate, name: e0}\n";
  for (int i = 1; i <= 1000; ++i) {
    deep += fmt::format("- {{kind: plate, name: e{}, parent: e{}}}\n", i, i - 1);
  }
  EXPECT_TRUE(load("deep.yaml", deep));
  EXPECT_EQ(complaints("deeper.yaml", deep + "- {kind: plate, parent: e1000}"),
            "deeper.yaml:1002:25: this entity has more than 1000 ancestors.");
}

TEST_F(LevelFile, the_manuals_example_loads) {
  const std::string page = read_file(source_path("docs/kinds.md")).value();
  constexpr std::string_view opening = "```yaml\n";
  const std::size_t first = page.find(opening) + opening.size();
  const RunningGame game =
      load("meadow.yaml", page.substr(first, page.find("```", first) - first)).value();
  const World& world = game.world();
  EXPECT_EQ(spawned_in(world).size(), 3);
  EXPECT_EQ(world.get<Opener>(world.named("north"))->entity, world.named("plate"));
  EXPECT_EQ(world.get<Toughness>(world.named("north"))->points, 50);
  EXPECT_EQ(world.get<Guard>(world.group("patrol").at(0))->speed, 3);
}

TEST_F(LevelFile, a_game_that_spawns_in_every_way_passes_the_checks) {
  const auto level = scratch.write("a.yaml", R"(
weather: {vane: p}
entities: [{kind: gate, name: g, opener: p, parent: p, effects: armour}, {kind: plate, name: p, at: [1, 2]}]
)");
  const auto waves = [level](Time time, const LevelFiles& files, const KindSpawner& spawns) {
    if (time.tick % 9 == 4) files.spawn(level).value();
    if (time.tick % 7 == 3) spawns.spawn("scout", Guard{.motto = "a text that is on the heap"});
  };
  const auto input = [](Tick tick) {
    if (tick % 5 != 2) return Input{};
    return Input{.commands = {command(Spawn{.kind = "gate", .row = {R"({"opener": "p"})"}})}};
  };
  EXPECT_TRUE(passes_checks(Game{{}, stage_so_far().spawn(from_file(level)).systems(waves)},
                            {.ticks = 40, .input = input, .wait_for_clock = false}));
}

struct YardOptions {
  std::string level;
};

TEST_F(LevelFile, the_options_choose_it_and_it_links_to_what_was_spawned_before) {
  const auto first = scratch.write("first.yml", "- {kind: plate, name: plate}");
  const auto second = scratch.write("second.yaml", "- {kind: gate, name: gate, opener: plate}");
  const Stage yard = stage_so_far().spawn(
      from_file(first), from_file([](const YardOptions& options) { return options.level; }));
  const RunningGame game = RunningGame::start(Game{{}, YardOptions{second}, yard}, {}).value();
  const World& world = game.world();
  EXPECT_EQ(world.get<Opener>(world.named("gate"))->entity, world.named("plate"));
}

TEST_F(LevelFile, a_system_spawns_all_of_a_file_or_none) {
  const auto good = scratch.write("good.yaml", "[{kind: gate, opener: p}, {kind: plate, name: p}]");
  const auto bad = scratch.write("bad.yaml", "[{kind: plate}, {kind: gat}]");
  const auto wave = [&](const LevelFiles& files) {
    EXPECT_TRUE(contains(files.spawn(bad).error().text(), "bad.yaml:1:24: unknown kind"));
    EXPECT_EQ(files.spawn(good).value().size(), 2);
  };
  RunningGame game = start(stage_so_far().systems(wave)).value();
  game.run(2).value();
  EXPECT_EQ(spawned_in(game.world()).size(), 4);
  std::set<Entity> openers;
  game.world().query<const Opener>().each([&](const Opener& by) { openers.insert(by.entity); });
  EXPECT_EQ(openers.size(), 2);
}

/// 10 by 8 cells of 16 pixels.
std::string map_with(std::string_view objects) {
  return fmt::format(R"(<map orientation="orthogonal" width="10" height="8" tilewidth="16"
      tileheight="16"><properties><property name="music" value="x"/></properties>
      <objectgroup name="Things">{}</objectgroup></map>)",
                     objects);
}

TEST_F(LevelFile, tiled_objects_become_kinds_by_class) {
  scratch.write("maps/plate.tx", R"(<template><object type="plate" name="pad"/></template>)");
  const RunningGame game = load("maps/a.tmx", map_with(R"(
      <object id="1" class="Gate" name="north" x="16" y="32" width="32" height="16"><properties>
        <property name="opener" type="object" value="3"/><property name="group" value="a, b"/>
        <property name="toughness" type="class"><properties>
          <property name="points" type="int" value="4"/></properties></property>
      </properties></object>
      <object id="2" template="plate.tx" x="0" y="0"/>
      <object id="3" template="plate.tx" x="48" y="128"/>
      <object id="4" name="note" x="1" y="1"/>
      <object id="5" type="scout" name="sam" x="32" y="64" rotation="90"><properties>
        <property name="temper" value="angry"/><property name="armed" type="bool" value="true"/>
        <property name="speed" type="float" value="2.5"/><property name="motto" value="a, b"/>
        <property name="portrait" type="file" value="../art/sam.png"/>
        <property name="tint" type="color" value="#80102030"/><property name="gaze" value="1, -2"/>
        <property name="foe" type="object" value="0"/><property name="friends" value="north"/>
        <property name="roles" value="prey"/><property name="side" value="blue"/>
      </properties><polyline points="0,0 32,0"/></object>)"))
                               .value();
  const World& world = game.world();
  ASSERT_EQ(spawned_in(world).size(), 4);
  const Entity north = world.named("north");
  EXPECT_EQ(*world.get<Position>(north), (Position{2, 5.5F}));
  EXPECT_EQ(world.get<Box>(north)->size, (Vec2{2, 1}));
  EXPECT_EQ(world.get<Toughness>(north)->points, 4);
  EXPECT_EQ(world.get<Groups>(north)->names, (std::vector<Name>{"gates", "a", "b"}));
  EXPECT_EQ(*world.get<Position>(world.get<Opener>(north)->entity), (Position{3, 0, 5}));
  EXPECT_EQ(*world.get<Position>(world.named("pad")), (Position{0, 8, 5}));
  EXPECT_EQ(world.resource<Space>()->size, (Vec2{10, 8}));

  const Entity sam = world.named("sam");
  const Guard& guard = *world.get<Guard>(sam);
  EXPECT_EQ(std::tuple(guard.temper, guard.armed, guard.speed, guard.motto, guard.portrait),
            std::tuple(Temper::angry, true, 2.5F, "a, b", "art/sam.png"));
  EXPECT_EQ(guard.tint, (Color{0x10, 0x20, 0x30, 0x80}));
  EXPECT_EQ(guard.gaze, (Vec2{1, -2}));
  EXPECT_FALSE(guard.foe);
  EXPECT_EQ(guard.friends, std::vector{north});
  EXPECT_NEAR(guard.rotation, -std::numbers::pi / 2, 1e-6);
  ASSERT_EQ(guard.points.size(), 2);
  EXPECT_NEAR(length(guard.points[1] - Vec2{2, 2}), 0, 1e-5);
  EXPECT_TRUE(world.get<Roles>(sam)->has("prey"));
  EXPECT_EQ(world.get<OnSide>(sam)->side, Name("blue"));
}

TEST_F(LevelFile, tiled_mistakes_name_the_object_and_can_be_ignored) {
  const std::string map = map_with(R"(
      <object id="1" class="tree"/>
      <object id="2" class="gate" name="north"><properties><property name="editor" value="x"/>
      </properties></object>)");
  const std::string text = complaints("a.tmx", map);
  EXPECT_TRUE(contains(text, R"(a.tmx: object 1 in the layer "Things": unknown kind "tree".)"));
  EXPECT_TRUE(
      contains(text, R"(object 2 "north" in the layer "Things": unknown property "editor")"));
  EXPECT_EQ(spawned_in(load("a.tmx", map, {{}, {"tree"}, {"editor"}})->world()).size(), 1);
  EXPECT_EQ(spawned_in(load("a.tmx", map, {{}, {"*"}, {"*"}})->world()).size(), 1);

  const std::string links = complaints("b.tmx", map_with(R"(
      <object id="1"/><object id="2" class="plate" name="p"/><object id="3" class="plate" name="p"/>
      <object id="4" class="scout"><properties><property name="foe" type="object" value="1"/>
        <property name="friends" value="p"/></properties></object>)"));
  EXPECT_TRUE(contains(links, "\"foe\" refers to object #1, which is not in the map or is of no"));
  EXPECT_TRUE(contains(links, "2 objects are named \"p\"."));
}

struct Paint {
  Color text;
  Color unset{1, 2, 3};
  std::optional<Color> none;
  std::vector<std::string> words;
  std::vector<Color> flags;
};
struct PaintRow {
  Paint paint;
};

TEST_F(LevelFile, tiled_colours_are_in_tileds_order_only_where_tiled_wrote_them) {
  const auto paint_in = [&](const std::string& name, const std::string& map) {
    const auto define = [](Kinds& kinds) { kinds.add<PaintRow>("pot", &PaintRow::paint); };
    const RunningGame game =
        start(stage("s").kinds(define).spawn(from_file(scratch.write(name, map)))).value();
    return *game.world().get<Paint>(game.world().named("p"));
  };
  const Paint typed = paint_in("a.tmx", map_with(R"(<object id="1" class="pot" name="p"><properties>
      <property name="paint" type="class"><properties><property name="text" value="#00cc0080"/>
        <property name="unset" type="color" value=""/><property name="none" type="color" value=""/>
        <property name="words" value="a #1, b"/><property name="flags" value="#f00, #0000ff80"/>
      </properties></property></properties></object>)"));
  EXPECT_EQ(typed.text, (Color{0, 0xcc, 0, 0x80}));
  EXPECT_EQ(typed.words, (std::vector<std::string>{"a #1", "b"}));
  EXPECT_EQ(typed.flags, (std::vector<Color>{{255, 0, 0}, {0, 0, 255, 0x80}}));
  const Paint untyped = paint_in("a.tmj", R"({"orientation": "orthogonal", "width": 4, "height": 4,
      "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "name": "o", "objects": [
        {"id": 1, "type": "pot", "name": "p", "properties": [{"name": "paint", "type": "class",
         "value": {"text": "#8000cc00", "unset": "", "none": ""}}]}]}]})");
  EXPECT_EQ(untyped.text, (Color{0, 0xcc, 0, 0x80}));
  for (const Paint& paint : {typed, untyped}) {
    EXPECT_EQ(paint.unset, (Color{1, 2, 3}));
    EXPECT_FALSE(paint.none);
  }
}

TEST_F(LevelFile, a_tile_object_has_its_tiles_class_and_properties) {
  scratch.write("gate.tga", std::string("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0\377", 19));
  const RunningGame game = load("a.tmx", R"(<map orientation="orthogonal" width="4" height="4"
      tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="1" tileheight="1">
      <tile id="0" type="gate"><properties><property name="side" value="green"/></properties>
      <image source="gate.tga"/></tile></tileset><objectgroup name="o">
      <object id="1" name="g" gid="1" x="0" y="64" width="32" height="16"/></objectgroup></map>)")
                               .value();
  const World& world = game.world();
  EXPECT_EQ(*world.get<Position>(world.named("g")), (Position{1, 0.5F}));
  EXPECT_EQ(world.get<Box>(world.named("g"))->size, (Vec2{2, 1}));
  EXPECT_EQ(world.get<OnSide>(world.named("g"))->side, Name("green"));
}

/// A gate in the level West, and in East, which lies 4 cells right and 1 up, a scout with fields.
std::string ldtk_yard(std::string_view fields) {
  using namespace ldtk_text;
  return project(
      level("West", things(R"({"__identifier":"Gate","iid":"g","px":[16,48],"__pivot":[0.5,1],
"width":32,"height":16,"fieldInstances":[{"__identifier":"Name","__type":"String","__value":"north"}]})")) +
      "," +
      level("East",
            things(fmt::format(R"({{"__identifier":"Scout","iid":"s","px":[0,0],
"fieldInstances":[{{"__identifier":"name","__type":"String","__value":"sam"}},{}]}})",
                               fields)),
            R"("worldX":64,"worldY":-16,)"));
}

TEST_F(LevelFile, ldtk_entities_become_kinds_at_their_places_in_the_world) {
  const std::string text = ldtk_yard(R"(
{"__identifier":"temper","__type":"LocalEnum.Temper","__value":"Angry"},
{"__identifier":"armed","__type":"Bool","__value":true},
{"__identifier":"speed","__type":"Float","__value":null},
{"__identifier":"motto","__type":"EntityRef","__value":{"entityIid":"g"}},
{"__identifier":"portrait","__type":"FilePath","__value":"../art/sam.png"},
{"__identifier":"tint","__type":"Color","__value":"#102030"},
{"__identifier":"gaze","__type":"Point","__value":{"cx":1,"cy":2}},
{"__identifier":"points","__type":"Array<Point>","__value":[{"cx":0,"cy":0},null,{"cx":3,"cy":0}]},
{"__identifier":"friends","__type":"Array<EntityRef>","__value":[{"entityIid":"g"},{"entityIid":"s"}]},
{"__identifier":"roles","__type":"Array<String>","__value":["prey"]})");
  const RunningGame game = load("maps/a.ldtk", text).value();
  const World& world = game.world();
  const Entity north = world.named("north");
  const Entity sam = world.named("sam");
  EXPECT_EQ(*world.get<Position>(north), (Position{1, 0.5F}));
  EXPECT_EQ(world.get<Box>(north)->size, (Vec2{2, 1}));
  EXPECT_EQ(*world.get<Position>(sam), (Position{4.5F, 3.5F}));
  EXPECT_EQ(world.resource<Space>()->size, (Vec2{8, 4}));
  const Guard& guard = *world.get<Guard>(sam);
  EXPECT_EQ(std::tuple(guard.temper, guard.armed, guard.speed, guard.motto, guard.portrait),
            std::tuple(Temper::angry, true, 1.0F, "g", "art/sam.png"));
  EXPECT_EQ(guard.tint, rgb(0x102030));
  EXPECT_EQ(guard.gaze, (Vec2{5.5F, 1.5F}));
  EXPECT_EQ(guard.points, (std::vector<Vec2>{{4.5F, 3.5F}, {7.5F, 3.5F}}));
  EXPECT_EQ(guard.friends, (std::vector{north, sam}));
  EXPECT_TRUE(world.get<Roles>(sam)->has("prey"));

  // Alone, the level starts at the origin, and what it refers to in another is no entity.
  const RunningGame alone = load("maps/a.ldtk", text, {.choice = {.levels = {"East"}}}).value();
  const Entity only = alone.world().named("sam");
  EXPECT_EQ(spawned_in(alone.world()), std::vector{only});
  EXPECT_EQ(*alone.world().get<Position>(only), (Position{0.5F, 2.5F}));
  EXPECT_EQ(alone.world().get<Guard>(only)->friends, (std::vector{Entity{}, only}));
}

TEST_F(LevelFile, ldtk_mistakes_name_the_entity_and_its_level) {
  const std::string text = complaints("a.ldtk", ldtk_yard(R"(
{"__identifier":"sped","__type":"Int","__value":3},
{"__identifier":"foe","__type":"EntityRef","__value":{"entityIid":"deleted"}})"));
  EXPECT_TRUE(contains(
      text, R"(a.ldtk: the Scout at pixel (0, 0) of the level "East": unknown property "sped")"));
  EXPECT_TRUE(contains(text, R"(unknown entity "deleted")"));
}

struct Button {
  std::vector<Entity> targets;
  std::vector<std::string> tags;
  std::string level;
};

TEST(PublishedMap, ldtk_buttons_refer_to_their_doors) {
  ORRERY_NEEDS_DATA("ldtk");
  const auto define = [](Kinds& kinds) {
    kinds.add<Button>("button", std::identity());
    kinds.add("door", Shiny{});
  };
  const RunningGame game =
      start(stage("maze").kinds(define).spawn(
                from_file(data_path("ldtk/Typical_TopDown_example.ldtk"), {{}, {"*"}, {"*"}})))
          .value();
  std::string buttons;
  game.world().query<const Button>().each([&](const Button& button) {
    const auto is_door = [&](Entity target) { return game.world().has<Shiny>(target); };
    buttons += fmt::format("{} {} {};", button.level, button.tags.at(0),
                           std::ranges::count_if(button.targets, is_door));
  });
  EXPECT_EQ(buttons,
            "World_Level_0 environment 1;World_Level_1 environment 0;World_Level_2 environment 2;");
}

TEST(PublishedMap, sticker_knight_has_its_hero_and_coins_where_the_editor_shows_them) {
  ORRERY_NEEDS_DATA("tiled/tiled-examples");
  const auto define = [](Kinds& kinds) {
    kinds.add("hero");
    kinds.add("coin").in("coins");
    kinds.add<GateRow>("exit", [](const GateRow& row) { return Box{row.size}; }).in("exits");
  };
  const auto map = data_path("tiled/tiled-examples/sticker-knight/map/sandbox.tmx");
  const RunningGame game =
      start(stage("s").kinds(define).spawn(from_file(map, {.ignored_properties = {"*"}}))).value();
  const World& world = game.world();
  EXPECT_EQ(world.group("coins").size(), 6);
  // Its 128 by 160 pixels stand on (45, 979.5), in 45 rows of 32 pixels.
  EXPECT_EQ(*world.get<Position>(world.named("hero")),
            (Position{(45 + 64) / 32.F, 45 - (979.5F - 80) / 32}));
  EXPECT_EQ(world.get<Box>(world.group("exits").at(0))->size, (Vec2{5, 6}));
}

TEST_F(LevelFile, tiled_json_gives_lists_and_colours_in_classes) {
  const RunningGame game = load("a.tmj", R"({"orientation": "orthogonal", "width": 4, "height": 4,
      "tilewidth": 8, "tileheight": 8, "tilesets": [],
      "properties": [{"name": "weather", "type": "class", "value": {"rain": 4}}],
      "layers": [{"type": "objectgroup", "name": "o", "objects": [
        {"id": 7, "type": "scout", "name": "sam", "x": 8, "y": 8, "point": true, "properties": [
          {"name": "tint", "type": "string", "value": "#ff0000ff"},
          {"name": "friends", "type": "list", "value": [{"type": "object", "value": 7}]}]}]}]})",
                                {.placement = {.pixels_per_metre = 4}})
                               .value();
  const World& world = game.world();
  const Entity sam = world.named("sam");
  EXPECT_EQ(*world.get<Position>(sam), (Position{2, 6}));
  EXPECT_EQ(world.get<Guard>(sam)->tint, (Color{255, 0, 0, 255}));
  EXPECT_EQ(world.get<Guard>(sam)->friends, std::vector{sam});
  EXPECT_EQ(world.resource<YardWeather>()->rain, 4);
}

}  // namespace
}  // namespace orrery::testing::yard
