#include <orrery/server/detail/owner.hpp>

#include <orrery/core/log.hpp>
#include <orrery/saves/save.hpp>
#include <orrery/server/detail/anchor.hpp>
#include <orrery/server/detail/heartbeat.hpp>
#include <orrery/server/detail/post.hpp>
#include <orrery/server/detail/ticker.hpp>

namespace orrery::server {
namespace {

/// Gives a new world its first state, or carries one over from another build.
Result<std::optional<Checkpoint>> prepare_world(const ShardSetup& setup, Replica& replica) {
  const Catalog& catalog = setup.catalog;
  Checkpoint checkpoint{setup.place.shard, setup.key.public_key(), random_bytes(16), catalog.build};
  if (!replica.has_world()) {
    ORRERY_TRY_ASSIGN(RunningGame running, RunningGame::start(catalog.game, catalog.start));
    ORRERY_TRY_ASSIGN(checkpoint.save, encode_game(running));
    replica.executor.emplace(catalog, std::move(running));
    return checkpoint;
  }
  if (!replica.is_foreign()) return std::nullopt;
  checkpoint.recomputed = !replica.exact_save;
  ORRERY_TRY_ASSIGN(checkpoint.save, replica.exact_save ? Result<std::string>(*replica.exact_save)
                                                        : encode_game(replica.executor->game()));
  ORRERY_TRY_ASSIGN(replica.executor, Executor::from_save(catalog, checkpoint.save, true));
  notify("The world is carried over to this build at tick {}.", replica.executor->game().tick());
  for (const std::string& note : replica.executor->notes) notify("{}", note);
  return checkpoint;
}

/// With assets of its own, for another thread.
Result<RunningGame> twin_of(const RunningGame& game) {
  StartSettings start = game.beginning();
  start.stage = game.stage().name;
  start.assets = nullptr;
  return RunningGame::start_empty(game.game(), std::move(start), game.entered());
}

Result<> run_ticks(const ShardSetup& setup, Executor& executor, Scribe& scribe, Desk& desk,
                   const std::atomic<bool>& ending) {
  const std::uint32_t rate = setup.catalog.game.settings.tick_rate;
  const Clock::duration period = Clock::duration(std::chrono::seconds(1)) / rate;
  WorkLine<SteppedTick> writing(
      [&](std::vector<SteppedTick> ticks) { return scribe.write(std::move(ticks)); });
  Ticker ticker(setup, executor, desk);
  for (Clock::time_point due = Clock::now();; due += period) {
    std::this_thread::sleep_until(due);
    // Ticks that are over a second late are not made up for.
    if (Clock::now() - due > std::chrono::seconds(1)) due = Clock::now();
    ORRERY_TRY(writing.outcome());
    const bool is_last = ending;
    if (is_last) {
      const std::lock_guard lock(desk.mutex);
      desk.is_ending = true;
    } else if (writing.unfinished() > rate) {
      continue;  // the world waits for its log
    }
    Result<SteppedTick> tick = ticker.step();
    if (tick) writing.add(std::move(*tick));
    if (tick && !is_last) continue;
    ORRERY_TRY(writing.finish());
    // Also after a fault, so that a mended build finds a clean end.
    ORRERY_TRY(scribe.close(executor.game().state()));
    return tick ? Result<>() : Error{ErrorCode::fault, tick.error().text()};
  }
}

}  // namespace

Result<TermEnd> own_shard(ClaimedShard shard, Desk& desk, const std::optional<ChainSettings>& chain,
                          const std::atomic<bool>& ending, FunctionRef<void()> began) {
  const ShardSetup& setup = *shard.setup;
  Replica& replica = shard.replica;
  std::optional<Heartbeat> heartbeat(setup);
  ORRERY_TRY_ASSIGN(std::optional<Checkpoint> checkpoint, prepare_world(setup, replica));
  Executor& executor = *replica.executor;
  ORRERY_TRY_ASSIGN(RunningGame twin, twin_of(executor.game()));
  {
    const std::lock_guard lock(desk.mutex);
    desk.ledger = std::move(replica.ledger);
    desk.figures.epochs = replica.state.tip.epochs;
    desk.figures.anchored_epochs = 0;
  }
  Scribe scribe(setup, *shard.tail, std::move(replica.state), desk, std::move(twin));

  std::optional<Anchor> anchor;
  const Result<> outcome = [&]() -> Result<> {
    if (checkpoint)
      ORRERY_TRY(scribe.write_checkpoint(std::move(*checkpoint), executor.game().state()));
    const std::string world = scribe.tip().world;
    {
      const std::lock_guard lock(desk.mutex);
      ++desk.term;
      ++desk.figures.takeovers;
      desk.owns_shard = true;
      desk.shard = setup.place.shard;
      desk.world = world;
      desk.durable = executor.game().state();
      desk.durable_at = Clock::now();
    }
    std::optional<Post> post;
    if (setup.broker) {
      ORRERY_TRY_ASSIGN(
          auto inbox, setup.broker->subscribe(Post::subject_of(*setup.broker, setup.place.shard)));
      post.emplace(setup, desk, world, std::move(inbox));
    }
    if (chain) anchor.emplace(setup, *chain, desk, world);
    began();
    return run_ticks(setup, executor, scribe, desk, ending);
  }();

  {
    const std::lock_guard lock(desk.mutex);
    ++desk.term;
    desk.owns_shard = false;
    desk.submissions.clear();
    desk.letters.clear();
  }
  desk.wake();
  heartbeat.reset();
  if (scribe.is_fenced()) return TermEnd::fenced;
  ORRERY_TRY(outcome);
  if (anchor) anchor->finish();
  return TermEnd::asked;
}

}  // namespace orrery::server
