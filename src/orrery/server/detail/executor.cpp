#include <orrery/server/detail/executor.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/saves/save.hpp>
#include <orrery/server/detail/letters.hpp>

namespace orrery::server {

void AccountIndex::follow(const World& world) {
  const auto* serving = world.resource<Serving>();
  const std::size_t count = serving != nullptr ? serving->accounts.size() : 0;
  if (count < players_.size()) players_.clear();
  for (std::size_t player = players_.size(); player < count; ++player)
    players_.emplace(serving->accounts[player].key.hex, static_cast<int>(player));
}

std::optional<int> AccountIndex::player_of(const PlayerKey& key) const {
  const auto found = players_.find(key.hex);
  return found != players_.end() ? std::optional(found->second) : std::nullopt;
}

std::uint64_t AccountIndex::sequence_of(const PlayerKey& key, const World& world) const {
  const std::optional<int> player = player_of(key);
  return player ? world.resource<Serving>()->accounts[*player].sequence : 0;
}

/// One tick on its way.
struct Executor::Making {
  struct Origin {
    std::string shard;
    std::size_t receipt = 0;  ///< unless it is a shard's
  };

  detail::ServedTick served;
  // In step with each other.
  std::vector<EncodedCommand> commands;
  std::vector<PlayerKey> senders;
  std::vector<Origin> origins;
  /// By type, those that were delivered and have had no reply.
  std::map<std::string, std::vector<std::optional<std::size_t>>, std::less<>> unanswered;
  Input input;
  TickOutputs outputs;
};

Result<Executor> Executor::from_save(const Catalog& catalog, std::string_view save,
                                     bool carried_over) {
  ORRERY_TRY_ASSIGN(const SaveFile file, SaveFile::decode(save));
  ORRERY_TRY_ASSIGN(Resumed resumed,
                    resume_game(catalog.game, file, {.asset_folder = catalog.start.asset_folder}));
  if (carried_over) ORRERY_TRY(resumed.game.run_loaded_section());
  Executor executor(catalog, std::move(resumed.game));
  executor.notes = std::move(resumed.loaded.notes);
  return executor;
}

Result<Executor> Executor::from_checkpoint(const Catalog& catalog, const EpochHead& head) {
  if (head.number > 0) return from_save(catalog, head.checkpoint->save, true);
  ORRERY_TRY_ASSIGN(const SaveFile file, SaveFile::decode(head.checkpoint->save));
  ORRERY_TRY_ASSIGN(const StartSettings start,
                    start_in(file, catalog.game, {.asset_folder = catalog.start.asset_folder}));
  ORRERY_TRY_ASSIGN(RunningGame running, RunningGame::start(catalog.game, start));
  return Executor(catalog, std::move(running));
}

const AccountIndex& Executor::accounts() {
  accounts_.follow(game_.world());
  return accounts_;
}

Digest Executor::state_hash() const {
  return hash_of_state(game_.stage().name, game_.world(), catalog_->game.migrations.version());
}

Result<> Executor::take_letters(const TickRecord& record, Making& making) const {
  for (const ShardLetter& letter : record.letters) {
    making.outputs.received[letter.line] = letter.number;
    ORRERY_TRY_ASSIGN(OpenedLetter opened, open_letter(letter, *catalog_));
    if (auto* party = std::get_if<detail::TravellingParty>(&opened)) {
      making.served.parties.push_back(std::move(*party));
      continue;
    }
    making.commands.push_back(std::get<EncodedCommand>(std::move(opened)));
    making.senders.emplace_back();
    making.origins.push_back({letter.from});
  }
  return {};
}

Result<> Executor::take_commands(const TickRecord& record, Making& making) {
  struct Standing {
    int player;
    std::uint64_t sequence;
  };
  const AccountIndex& index = accounts();
  std::unordered_map<std::string_view, Standing> standings;
  for (const SignedCommand& command : record.commands) {
    auto standing = standings.find(command.key.hex);
    if (standing == standings.end()) {
      const std::optional<int> known = index.player_of(command.key);
      const auto fresh = static_cast<int>(index.size() + making.served.newcomers.size());
      if (!known) making.served.newcomers.push_back(command.key);
      const Standing first{known.value_or(fresh), index.sequence_of(command.key, game_.world())};
      standing = standings.emplace(command.key.hex, first).first;
    }
    auto& [player, sequence] = standing->second;
    if (command.sequence != ++sequence)
      return Error{ErrorCode::malformed, "a player's commands are out of sequence."};
    making.served.spent.push_back(static_cast<std::uint32_t>(player));
    CommandReceipt& receipt = making.outputs.receipts.emplace_back(
        CommandReceipt{command.key, sequence, command.digest(), game_.tick(), record.time});
    if (command.faulted) {
      receipt.refusal = "the game failed on this command, so it was left out.";
      continue;
    }
    ORRERY_TRY_ASSIGN(making.commands.emplace_back(), catalog_->read(command));
    making.commands.back().player = player;
    making.senders.push_back(command.key);
    making.origins.push_back({"", making.outputs.receipts.size() - 1});
  }
  return {};
}

void Executor::screen(Making& making) const {
  const std::vector<Result<>> verdicts = game_.screen(making.commands, making.senders);
  making.input.commands.emplace_back();  // for the ServedTick
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    EncodedCommand& one = making.commands[i];
    const auto& [shard, receipt] = making.origins[i];
    if (!verdicts[i] && making.senders[i]) {
      making.outputs.receipts[receipt].refusal = verdicts[i].error().message;
    } else if (!verdicts[i]) {
      making.outputs.notices.push_back(fmt::format("A command from the shard {} is refused: {}",
                                                   shard, verdicts[i].error().message));
    } else {
      if (!making.senders[i]) making.served.sources[one.type].push_back(shard);
      making.unanswered[one.type].push_back(making.senders[i] ? std::optional(receipt)
                                                              : std::nullopt);
      making.input.commands.push_back(std::move(one));
    }
  }
  making.input.commands.front() = command(making.served, no_player);
}

void Executor::gather_cues(Making& making) const {
  const auto render = [&](ValueView value, std::string& json, std::string& protobuf) {
    json = fmt::format("{}: {}", json_string(value.type().name), to_json(value));
    catalog_->protobuf.append_choice(protobuf, value);
  };
  TickOutputs& outputs = making.outputs;
  for (const GivenCue& cue : game_.cues()) {
    const ValueView value = cue.value.view();
    if (cue.key.type.starts_with(announced_prefix)) {
      if (!catalog_->events.contains(value[0].type().name)) continue;
      ToldEvent& event = outputs.events.emplace_back(
          ToldEvent{*value[1].as<std::optional<PlayerKey>>(), cue.key.tick});
      render(value[0], event.json, event.protobuf);
    } else if (cue.key.type.starts_with(posted_prefix)) {
      outputs.letters.push_back(
          {value[1].string(), letter_with_command(value[0], catalog_->game.migrations)});
    } else if (cue.key.type.starts_with(replied_prefix)) {
      const std::string_view type = command_replied_to(cue.key.type);
      const auto waiting = making.unanswered.find(type);
      const auto ordinal = static_cast<std::size_t>(value[0].integer());
      if (waiting == making.unanswered.end() || ordinal >= waiting->second.size()) continue;
      const std::optional<std::size_t> place = std::exchange(waiting->second[ordinal], {});
      if (!place) continue;
      CommandReceipt& receipt = outputs.receipts[*place];
      receipt.refusal = *value[1].as<std::optional<std::string>>();
      const auto answer = catalog_->answers.find(type);
      if (!receipt.refusal && answer != catalog_->answers.end() &&
          answer->second == &value[2].type()) {
        render(value[2], receipt.json, receipt.protobuf);
      }
    }
  }
}

void Executor::gather_leavers(TickOutputs& outputs) const {
  const World& world = game_.world();
  world.query<const detail::LeavingFor>().each([&](Entity entity, const detail::LeavingFor& way) {
    // One whose ancestor leaves goes with that.
    for (Entity above = world.parent(entity); above; above = world.parent(above)) {
      if (world.has<detail::LeavingFor>(above)) return;
    }
    std::vector<Entity> party{entity};
    for (std::size_t i = 0; i < party.size(); ++i) {
      for (const Entity child : world.children(party[i])) party.push_back(child);
    }
    outputs.letters.push_back(
        {way.shard, letter_with_party(world, party, catalog_->game.migrations)});
  });
}

Result<TickOutputs> Executor::run(const TickRecord& record, const BeforeStep& before_step) {
  Making making{{record.time, record.place}};
  ORRERY_TRY(take_letters(record, making));
  ORRERY_TRY(take_commands(record, making));
  screen(making);
  if (before_step) ORRERY_TRY(before_step(making.input));
  try {
    ORRERY_TRY(game_.step(making.input));
  } catch (const std::exception& thrown) {
    return Error{ErrorCode::fault,
                 fmt::format("at tick {}, the game threw: {}", game_.tick(), thrown.what())};
  }
  gather_leavers(making.outputs);
  gather_cues(making);
  return std::move(making.outputs);
}

}  // namespace orrery::server
