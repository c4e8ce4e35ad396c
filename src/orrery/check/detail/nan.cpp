#include <orrery/check/detail/trials.hpp>

namespace orrery::detail {
namespace {

std::optional<Difference> nan_in(const World& world) {
  const auto found = [](Entity entity, ValueView value) -> std::optional<Difference> {
    const std::optional<std::string> path = find_nan(value);
    if (!path) return std::nullopt;
    return Difference{entity, value.type().name, path->substr(path->starts_with('.') ? 1 : 0),
                      "nothing", "\"nan\""};
  };
  const Storage& storage = world.storage();
  for (const Table* table : storage.tables()) {
    for (const auto& column : table->columns) {
      for (std::uint32_t row = 0; row < table->size(); ++row) {
        if (auto nan = found(table->entities.read<Entity>(row), column->view(row))) return nan;
      }
    }
  }
  for (const Singles* singles : {&storage.resources, &storage.events}) {
    for (const auto& column : singles->columns()) {
      if (auto nan = column->size() != 0 ? found({}, column->view(0)) : std::nullopt) return nan;
    }
  }
  return std::nullopt;
}

/// Finds the system after which a certain value first holds a NaN.
class NanHunt {
 public:
  NanHunt(const Reference& reference, const Snapshot& before)
      : taker(reference.system_names,
              [this](const Imprint& imprint, const World& world) { look(imprint, world); }),
        before_(before) {}

  ImprintTaker taker;
  CheckFailure failure;

 private:
  void look(const Imprint& imprint, const World& world) {
    if (failure.difference) return;
    const std::optional<Difference> nan = nan_in(world);
    // Another system of the same wave may have made it.
    if (!nan || (imprint.type != nullptr && imprint.type->name != nan->type)) return;
    failure.system = *imprint.system;
    failure.difference = nan;
    const Comparison all{std::numeric_limits<std::size_t>::max()};
    for (const Difference& change : differences(before_, world, all, nan->type)) {
      if (change.entity == nan->entity && change.field == nan->field) failure.difference = change;
    }
  }

  World before_;
};

}  // namespace

std::optional<CheckFailure> try_for_nan(const Reference& reference) {
  Result<RunningGame> game = reference.start(nullptr);
  if (!game) return CheckFailure{.advice = "The game stopped: " + game.error().text()};
  std::optional<GameState> before;
  std::optional<Difference> nan = nan_in(game->world());
  while (!nan && game->tick() < reference.last()) {
    before = game->state();
    if (const Result<> stepped = game->step(reference.input().at(game->tick())); !stepped) {
      return CheckFailure{.tick = before->tick,
                          .advice = "The game stopped: " + stepped.error().text()};
    }
    nan = nan_in(game->world());
  }
  if (!nan) return std::nullopt;

  NanHunt hunt(reference, before ? before->world : Snapshot());
  if (before) {
    hunt.failure.tick = before->tick;
    game->observe(&hunt.taker);
    if (game->restore(*before)) (void)game->step(reference.input().at(before->tick));
  } else {
    (void)reference.start(&hunt.taker);
  }
  if (!hunt.failure.difference) hunt.failure.difference = nan;
  hunt.failure.advice =
      "Look for 0 / 0, the root of a negative number, or the direction of a vector of length 0.";
  return hunt.failure;
}

}  // namespace orrery::detail
