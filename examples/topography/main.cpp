// A real landscape under a real sky: send the walkers, build a bridge and shape the ground.
#include <orrery/app/app.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/board/board_files.hpp>
#include <orrery/plugins/bridges/paint.hpp>
#include <orrery/plugins/ice/ice.hpp>
#include <orrery/plugins/meshes/mesh_look.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/relief/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/rules/commands.hpp>

#include "land.hpp"

namespace land {

/// It goes from place to place by itself.
struct Carrier {
  std::size_t next = 0;
};

struct Ordered {
  std::size_t spell = 0;
};

namespace {

void add_plugins(Plugins& plugins) {
  const Options& options = *plugins.world().resource<Options>();
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>(BoardLayout{}, slope_mobility(3, 1));
  plugins.add<Bridges>(board);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  auto& calendar = plugins.add<Calendar>(
      CalendarSettings{{2026, options.month, options.day}, options.hour, 240});
  plugins.add<Ice>(board, plugins.add<Weather>(calendar, Climate{.mean = 8, .gust_size = 400}));
}

Result<> read_level(Resource<const Options> options, Resource<const Climate> climate,
                    BoardFiles files) {
  ORRERY_TRY(files.set_up(options->level));
  if (options->weather.empty() || climate->spells.contains(options->weather)) return {};
  std::vector<std::string> known;
  known.reserve(climate->spells.size());
  for (const auto& [name, spell] : climate->spells) known.push_back(name);
  return Error{ErrorCode::not_found, unknown_name("weather", options->weather, known), {"--set"}};
}

/// The sky is that of the level's site, and the weather is worked out for its heights.
void fit_to_level(Resource<const Options> options, Resource<BoardLayout> layout,
                  Resource<CalendarSettings> calendar, Resource<Climate> climate) {
  if (options->flat) layout->relief.clear();
  calendar->site = layout->site.value_or(calendar->site);
  float lowest = layout->relief.empty() ? 0 : 1e6F;
  float highest = 0;
  for (const std::vector<float>& row : layout->relief) {
    for (const float height : row) {
      lowest = lesser(lowest, height);
      highest = greater(highest, height);
    }
  }
  climate->lowest = lowest;
  climate->highest = greater(highest, lowest + 1);
  climate->mean += (45 - magnitude(static_cast<float>(calendar->site.latitude))) / 4;
}

std::vector<Int2> places_of(const BoardLayout& layout, const Survey& survey) {
  std::vector<Int2> places;
  for (const auto& [name, cell] : layout.places) {
    if (survey.grid().holds(cell)) places.push_back(cell);
  }

  return places;
}

/// They are as large as pieces on a map, whatever its scale.
void set_out(Resource<const Options> options, Resource<const BoardLayout> layout, Survey survey,
             Resource<BridgeLayout> bridges, Spawner spawner) {
  // A flattened gorge needs no bridge.
  std::erase_if(bridges->built, [&](const BridgeSite& site) {
    const auto type = bridges->types.find(site.type);
    return options->flat && type != bridges->types.end() &&
           !plan_bridge(survey, type->second, site.from, site.to);
  });
  const Grid& grid = survey.grid();
  const float side = grid.side;
  const auto unit = [&](Vec2 at, Name mesh, Color color, float speed) {
    return spawner.create(Position::at(at, survey.height(at)), Rotation{}, Velocity{}, Course{},
                          Mobility{.width = 0.45F * side, .height = 0.05F * side},
                          Steering{speed * side, 14 * side, 6}, TravelPatience{1, 0.1F * side},
                          MeshLook{mesh, Vec3{1, 1, 1} * (0.75F * side), color},
                          Shading{Casts::patch},
                          LampLook{rgb(0xffc880), 1, 1.8F * side, {0, 0, 0.9F * side}, false, true},
                          MinimapMark{color, 6});
  };
  const std::vector<Int2> places = places_of(*layout, survey);
  for (std::size_t i = 0; i < places.size() && i < 8 && places.size() > 1; ++i)
    unit(grid.center_of(places[i]), "wagon", rgb(0xfff0d0), 1.1F).set(Carrier{i});
  const Int2 home = home_in(*layout, grid);
  for (const std::string_view name : {"ann", "bo", "cy", "di"}) {
    const Vec2 at =
        grid.center_of(home) + direction(static_cast<float>(name[0]) * 1.4F) * (1.7F * side);
    unit(at, "walker", rgb(0xf0503c), 1.8F)
        .set(Selectable{0.45F * side, {0, 0, side}})
        .name(Name(name));
  }
}

void send_carriers(Resource<const BoardLayout> layout, Survey survey,
                   Query<Carrier, Optional<const TravelState>> carriers, Emit<Command<GoTo>> go) {
  carriers.each([&](Entity entity, Carrier& carrier, const TravelState* state) {
    if (state != nullptr && state->goal != TravelState::Goal::none) return;
    const std::vector<Int2> places = places_of(*layout, survey);
    if (places.empty()) return;
    carrier.next = (carrier.next + 1) % places.size();
    go({{.place = survey.grid().center_of(places[carrier.next]),
         .radius = survey.grid().side,
         .entity = entity},
        no_player});
  });
}

/// Whoever a flood or a thaw has caught is put on the nearest bank.
void rescue(Survey survey, Query<Position, Stance, With<Stranded>> caught, Emit<Teleported> moved) {
  const Grid& grid = survey.grid();
  caught.each([&](Entity entity, Position& at, Stance& stance) {
    std::optional<Vec2> bank;
    grid.each_near(Rect::around(at.xy(), Vec2{40, 40} * grid.side), [&](Int2 cell) {
      const Vec2 place = grid.center_of(cell);
      if (survey.at(cell).admits(Medium::land) &&
          (!bank || length(place - at.xy()) < length(*bank - at.xy())))
        bank = place;
    });
    if (!bank) return;
    at.set_xy(*bank);
    stance.placed = false;
    moved({entity});
  });
}

void order_weather(Time time, Resource<const Options> options, Commands<NextWeather> asked,
                   Resource<Ordered> ordered, Emit<Command<SetWeather>> order) {
  constexpr std::array spells{"", "clear", "fair", "fog", "rain", "storm", "snow"};
  if (time.tick == 0 && !options->weather.empty()) order({{options->weather, 0}, no_player});
  for ([[maybe_unused]] const auto& one : asked)
    order({{spells[++ordered->spell % spells.size()]}, no_player});
}

std::vector<Binding> controls() {
  return {{command(March{.units = {the_selected}, .place = the_cursor}),
           {PointerButton::right},
           "send"},
          {command(SelectAll{}), {Key::a}, "all"},
          {command(TakeBridgeTool{"stone"}), {Key::b}, "bridge"},
          {command(TakeShovel{Shaping::raise}), {Key::z}, "raise"},
          {command(TakeShovel{Shaping::lower}), {Key::x}, "lower"},
          {command(TakeShovel{Shaping::level}), {Key::c}, "level"},
          {command(SetCalendar{.hours_on = 2}), {Key::t}, "later"},
          {command(SetCalendar{.years_on = 0.25F}), {Key::y}, "season"},
          {command(NextWeather{}), {Key::w}, "weather"},
          {command(SwitchProjection{}), {Key::o}, "lens"}};
}

}  // namespace

Int2 home_in(const BoardLayout& layout, const Grid& grid) {
  if (layout.places.empty()) return grid.cell_at(grid.bounds().center());
  return grid.clamped(layout.places.contains("Lakeside") ? layout.places.at("Lakeside")
                                                         : layout.places.begin()->second);
}

}  // namespace land

ORRERY_GAME {
  using namespace land;
  return Game{{.title = "Topography", .demo = "demo.yaml"},
              Options{},
              stage("land")
                  .plugins(add_plugins)
                  .spawn(read_level, fit_to_level, lay_cells(), set_out)
                  .systems(before<Weather>(order_weather), before<Travel>(send_carriers), rescue)
                  .controls(controls())
                  .scenes(add_picture)};
}
