#include <orrery/plugins/bridges/bridges.hpp>

#include <orrery/codec/node.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

class BridgeBuilder {
 public:
  BridgeBuilder(const Survey& survey, const BridgeLayout& layout, const Spawner& spawner)
      : survey_(&survey), layout_(&layout), spawner_(&spawner) {}

  void remove(Entity bridge) {
    spawner_->despawn(bridge);
    works_.removed.push_back(bridge);
  }

  Result<Entity> build(const BridgeSite& site) {
    const auto type = layout_->types.find(site.type);
    if (type == layout_->types.end()) {
      std::vector<std::string> known;
      known.reserve(layout_->types.size());
      for (const auto& [name, other] : layout_->types) known.push_back(name);
      return Error{ErrorCode::not_found, unknown_name("type of bridge", site.type, known)};
    }
    ORRERY_TRY_ASSIGN(const Deck deck,
                      plan_bridge(*survey_, type->second, site.from, site.to, works_));
    works_.built.push_back(deck);
    const Grid& grid = survey_->grid();
    const Position middle =
        Position::at((grid.center_of(site.from) + grid.center_of(site.to)) / 2,
                     (survey_->at(site.from).land + survey_->at(site.to).land) / 2 + deck.rise);
    const EntityRef bridge = spawner_->create(Bridge{site.type}, deck, middle);
    if (!site.name.empty()) bridge.name(Name(site.name));
    return Entity(bridge);
  }

 private:
  const Survey* survey_;
  const BridgeLayout* layout_;
  const Spawner* spawner_;
  BridgeWorks works_;
};

void work_on_bridges(Commands<BuildBridge> builds, Commands<RemoveBridge> removals, Survey survey,
                     Resource<const BridgeLayout> layout, Spawner spawner,
                     Notice<BridgeBuilt> built, Notice<BridgeRefused> refused) {
  BridgeBuilder builder(survey, *layout, spawner);
  for (const auto& [removal, player] : removals) {
    const auto found =
        std::ranges::find_if(survey.decks(), [&asked = removal](const SurveyedDeck& deck) {
          return asked.at ? deck.holds(*asked.at) : deck.entity == asked.entity;
        });
    found != survey.decks().end() ? builder.remove(found->entity)
                                  : refused({"there is no bridge to remove.", player});
  }
  for (const auto& [build, player] : builds) {
    const Result<Entity> bridge = builder.build(
        {build.type, survey.grid().cell_at(build.from), survey.grid().cell_at(build.to)});
    bridge ? built({*bridge, player}) : refused({bridge.error().message, player});
  }
}

void tell_crossings(Query<const Stance, Optional<const OnBridge>> units, Tell<OnBridge> on_bridge) {
  units.each([&](Entity unit, const Stance& stance, const OnBridge* told) {
    if (stance.deck == (told != nullptr ? told->bridge : Entity{})) return;
    stance.deck ? on_bridge(unit, {stance.deck}) : on_bridge.retract(unit);
  });
}

std::vector<Error> mistakes_in_bridges(const BridgeLayout& layout, const Node& section) {
  const auto within = [](const Node* node, std::string_view key) {
    const Node* child = child_called(*node, key);
    return child != nullptr ? child : node;
  };
  std::vector<Error> errors;
  for (const auto& [name, type] : layout.types) {
    if (const Result<> fit = check_bridge_type(type); !fit)
      errors.push_back(within(within(&section, "types"), name)->error(fit.error().message));
  }
  std::set<std::string> names;
  for (const BridgeSite& site : layout.built) {
    if (!site.name.empty() && !names.insert(site.name).second)
      errors.push_back(within(&section, "built")
                           ->error(fmt::format("two bridges are called \"{}\".", site.name)));
  }
  return errors;
}

}  // namespace

void Bridges::install(Setup& setup) {
  layout_.types.insert(
      {{"footbridge", {}},
       {"stone", {.width = 3, .longest = 16, .steepest = 0.15F, .color = rgb(0xb4aea6)}}});
  setup.world().set_resource(layout_);
  setup.kinds().section<BridgeLayout>("bridges", mistakes_in_bridges);
  setup.on_entry({"first bridges", [](Resource<BridgeLayout> layout, Survey survey, Spawner spawner,
                                      Service<Mistakes> mistakes) {
                    BridgeBuilder builder(survey, *layout, spawner);
                    for (const BridgeSite& site : std::exchange(layout->built, {})) {
                      const Result<Entity> bridge = builder.build(site);
                      if (bridge && !site.name.empty()) mistakes->allow(Noun::entity, site.name);
                      if (bridge) continue;
                      mistakes->add_about_entities(fmt::format(
                          "the bridge from [{}, {}] to [{}, {}] cannot stand: {}", site.from.x,
                          site.from.y, site.to.x, site.to.y, bridge.error().message));
                    }
                  }});
  setup.add(at_end_of(Phase::pre_update, System("work on bridges", work_on_bridges)));
  setup.add_helper(during(Phase::post_update, System("units on bridges", tell_crossings)));
}

}  // namespace orrery
