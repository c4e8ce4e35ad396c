#include <orrery/plugins/bridges/paint.hpp>

#include <orrery/core/log.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/bridges/detail/paint_spans.hpp>
#include <orrery/plugins/cameras/picking.hpp>
#include <orrery/plugins/text/paint.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

void paint_deck(Frame& frame, const SurveyedDeck& deck, Color color) {
  const Vec2 aside = perpendicular(deck.along) * (deck.deck.width / 2);
  const auto strip = [&](float from, float to, float across, Vec2 shift, Color shade, float z) {
    const Vec2 a = deck.start.xy() + deck.along * from + shift;
    const Vec2 b = deck.start.xy() + deck.along * to + shift;
    frame.polygon(
        std::array{a - aside * across, b - aside * across, b + aside * across, a + aside * across},
        shade, z);
  };
  strip(deck.ramp, deck.length - deck.ramp, 1.1F, Vec2{0.2F, -0.45F} * deck.ramp, rgba(0x0a102850),
        board_depth::ornaments);
  const int planks = static_cast<int>(clamp_number(deck.length / deck.ramp * 1.5F, 2, 400));
  const float plank = deck.length / static_cast<float>(planks);
  const Color dark = mix(color, rgb(0x20140c), 0.5F);
  for (int i = 0; i < planks; ++i) {
    const float from = static_cast<float>(i) * plank;
    // Beneath whoever stands on either of its edges.
    const float z =
        lesser(deck.height_at(from - deck.ramp), deck.height_at(from + plank + deck.ramp)) - 0.05F;
    strip(from, from + plank, 1.12F, {}, dark, z);
    strip(from + plank * 0.06F, from + plank * 0.94F, 0.94F, {},
          mix(color, colors::white, i % 3 == 0 ? 0.12F : 0), z);
    for (const float side : {-1.06F, 1.06F}) {
      if (i % 3 == 0 || i + 1 == planks)
        frame.disc(deck.start.xy() + deck.along * (from + plank / 2) + aside * side, deck.ramp / 5,
                   dark, z + 0.01F);
    }
  }
}

struct BridgeToolState {
  std::string type;  ///< empty while it is put down
  std::optional<Vec2> first;
  std::optional<Vec2> cursor;
};

void paint_tool(Painting& painting, BridgeToolState& tool) {
  if (painting.shared<ToolInHand>().tool != Name("bridge")) tool = {};
  const auto* layout = painting.current.resource<BridgeLayout>();
  if (tool.type.empty() || !tool.cursor || layout == nullptr || !layout->types.contains(tool.type))
    return;
  const Survey survey = survey_of(painting);
  const Grid& grid = survey.grid();
  const BridgeType& type = layout->types.at(tool.type);
  const Int2 to = grid.cell_at(*tool.cursor);
  const Int2 from = tool.first ? grid.cell_at(*tool.first) : to;
  const Result<Deck> deck = plan_bridge(survey, type, from, to);
  const Color color = !tool.first ? colors::white : deck ? rgb(0x8dffa0) : rgb(0xff7a6a);
  outline_cells(painting, std::array{from, to}, color);
  if (tool.first)
    mark_span(painting, to_vec3(grid.center_of(from), survey.at(from).land),
              to_vec3(grid.center_of(to), survey.at(to).land),
              type.width / painting.frame.pixel_size(), color.faded(0.45F), board_depth::fog - 1);
  const std::string words = !tool.first ? "Click one bank"
                            : deck      ? "Click to build"
                                        : "No: " + deck.error().message;
  const Vec2 place = grid.center_of(to) + Vec2{0, grid.side * 0.7F};
  label_in_space(painting, words,
                 to_vec3(place, shown_relief(painting.sharing) ? survey.height(place) : 0),
                 {.color = color, .backing = rgba(0x10141cd8)});
}

bool use_tool(BridgeToolState& tool, Interaction& now) {
  if (now.shared<ToolInHand>().tool != Name("bridge")) tool = {};
  if (tool.type.empty()) return false;
  const Vec2 cursor = ground_under_pointer(now).xy();
  tool.cursor = cursor;
  if (now.pressed(PointerButton::left)) {
    if (tool.first) now.give(command(BuildBridge{tool.type, *tool.first, cursor}, now.player));
    tool.first = tool.first ? std::nullopt : tool.cursor;
    return true;
  }
  if (!now.pressed(PointerButton::right) && !now.pressed(Key::escape)) return false;
  const Survey survey(now.world, now.shared<SurveyMemory>());
  const auto is_under_cursor = [&](const SurveyedDeck& deck) { return deck.holds(cursor); };
  if (tool.first) {
    tool.first.reset();
  } else if (now.is(PointerButton::right) && std::ranges::any_of(survey.decks(), is_under_cursor)) {
    now.give(command(RemoveBridge{cursor}, now.player));
  } else {
    tool = {};
  }
  return true;
}

}  // namespace

void paint_bridges(Painting& painting) {
  const auto* layout = painting.current.resource<BridgeLayout>();
  const Survey survey = survey_of(painting);
  for (const SurveyedDeck& deck : survey.decks()) {
    Color color = BridgeType{}.color;
    const auto* bridge = painting.current.get<Bridge>(deck.entity);
    if (bridge != nullptr && layout != nullptr) {
      for (const auto& [name, type] : layout->types)
        color = bridge->type.spells(name) ? type.color : color;
    }
    shown_relief(painting.sharing) ? detail::paint_span(painting.frame, survey, deck, color)
                                   : paint_deck(painting.frame, deck, color);
  }
}

void bridge_tool(Scenes& scenes) {
  scenes.expect_plugin(plugin_name<Bridges>(), "bridge_tool");
  const auto tool = std::make_shared<BridgeToolState>();
  scenes.on_command<TakeBridgeTool>([tool](const TakeBridgeTool& taken, Situation& now) {
    const auto* layout = now.world.resource<BridgeLayout>();
    if (layout != nullptr && !layout->types.contains(taken.type))
      return notify("there is no type of bridge \"{}\".", taken.type);
    if (std::exchange(now.shared<ToolInHand>().tool, Name("bridge")) != Name("bridge")) *tool = {};
    *tool = {tool->type == taken.type ? "" : taken.type, {}, ground_under_pointer(now).xy()};
  });
  scenes.on_input([tool](Interaction& now) { return use_tool(*tool, now); });
  scenes.add([tool](Painting& painting) { paint_tool(painting, *tool); });
}

}  // namespace orrery
