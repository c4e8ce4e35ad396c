#include <orrery/plugins/dialog/dialog.hpp>

#include <algorithm>

#include <orrery/core/log.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/plugins/dialog/detail/talk.hpp>
#include <orrery/rules/facts.hpp>

namespace orrery {
namespace detail::dialog {
namespace {

/// Between two nodes, the next may be a forced one.
bool may_be_left(const Conversation& one) {
  return one.step == Conversation::Step::speaking && !one.shown.forced;
}

/// The system that carries out the commands and moves all conversations on.
class Usher {
 public:
  Usher(std::shared_ptr<const Library> library, Access& access)
      : library_(std::move(library)),
        time_(access),
        starts_(access),
        lines_(access),
        answers_(access),
        ends_(access),
        talkers_(access),
        owners_(access),
        conversations_(access),
        memory_(access),
        began_(access),
        reached_(access),
        answered_(access),
        ended_(access),
        talking_(access) {}

  Result<> operator()(const SystemRun& run) {
    // First, so that what a change or a rule gives from here on is left for the next tick.
    const auto starts = starts_.make(run);
    const auto lines = lines_.make(run);
    const auto answers = answers_.make(run);
    const auto ends = ends_.make(run);
    const Round round{
        *library_,          run, time_.make(run).tick, *memory_.make(run), reached_.make(run),
        answered_.make(run)};
    const Lookup<const Talker> talkers = talkers_.make(run);

    for (std::size_t at = 0; at < all(run).size();) {
      Conversation& one = all(run)[at];
      if (talkers.alive(one.host) && talkers.alive(one.visitor) && Talk(round, one).resume()) {
        ++at;
      } else {
        end(round, one);
      }
    }
    // Answers first, or the commands of one tick could answer a line that nobody has seen.
    for (const auto& [given, player] : answers) {
      if (Conversation* one = find(run, given.entity, player)) Talk(round, *one).answer(given);
    }
    for (const auto& [next, player] : lines) {
      Conversation* one = find(run, next.entity, player);
      if (one != nullptr && !Talk(round, *one).next_line()) end(round, *one);
    }
    for (const auto& [order, player] : ends) {
      Conversation* one = find(run, order.entity, player);
      if (one != nullptr && (player == no_player || may_be_left(*one))) end(round, *one);
    }
    for (const auto& [order, player] : starts) start(run, order, player);
    return {};
  }

 private:
  std::vector<Conversation>& all(const SystemRun& run) { return conversations_.make(run)->all; }

  /// A rule may name either party. A player reaches only their own conversations.
  Conversation* find(const SystemRun& run, Entity party, int player) {
    const auto found = std::ranges::find_if(all(run), [&](const Conversation& one) {
      const bool named = one.visitor == party || one.host == party;
      return player == no_player ? named : one.player == player && (named || !party);
    });
    return found == all(run).end() ? nullptr : &*found;
  }

  void start(const SystemRun& run, const StartTalk& order, int player) {
    const Lookup<const Talker> talkers = talkers_.make(run);
    const Talker* talker = talkers.get(order.host);
    if (talker == nullptr || !talker->script || !talkers.alive(order.entity) ||
        order.entity == order.host ||
        std::ranges::count(all(run), order.entity, &Conversation::visitor) != 0) {
      return;
    }
    if (!library_->scripts.contains(talker->script)) {
      return notify_once("A host has an {}", library_->unknown_script(talker->script));
    }
    if (player == no_player)
      player = order.player.value_or(owners_.make(run).of(order.entity).value_or(0));
    all(run).push_back({order.host, order.entity, player, talker->script});
    for (const Entity party : {order.host, order.entity}) talking_.make(run)(party);
    began_.make(run)({order.host, order.entity});
  }

  void end(const Round& round, Conversation& ending) {
    const SystemRun& run = round.run;
    Talk(round, ending).remember_node();
    const TalkEnded moment{ending.host, ending.visitor, ending.node};
    all(run).erase(all(run).begin() + (&ending - all(run).data()));
    for (const Entity party : {moment.entity, moment.other}) {
      if (find(run, party, no_player) == nullptr) talking_.make(run).retract(party);
    }
    std::erase_if(round.memory.by_host,
                  [&](const auto& entry) { return !talkers_.make(run).alive(entry.first); });
    ended_.make(run)(moment);
  }

  std::shared_ptr<const Library> library_;
  SourceOf<Time>::Source time_;
  Commands<StartTalk>::Source starts_;
  Commands<NextLine>::Source lines_;
  Commands<GiveAnswer>::Source answers_;
  Commands<EndTalk>::Source ends_;
  Lookup<const Talker>::Source talkers_;
  Owners::Source owners_;
  Resource<Conversations>::Source conversations_;
  Resource<DialogMemory>::Source memory_;
  Notice<TalkBegan>::Source began_;
  Notice<NodeReached>::Source reached_;
  Notice<Answered>::Source answered_;
  Notice<TalkEnded>::Source ended_;
  Tell<Talking>::Source talking_;
};

using SharedLibrary = std::shared_ptr<std::optional<Library>>;

/// Its access is known only once the game has defined its terms.
class DialogSystem : public System {
 public:
  DialogSystem(const Vocabulary& vocabulary, const SharedLibrary& library)
      : System("dialog", [] {}) {
    definition_.each = [&vocabulary, library](Access& access) -> RunSystem {
      return Usher({library, &library->emplace(vocabulary, access)}, access);
    };
  }
};

System check_of_hosts(const SharedLibrary& shared) {
  const auto check = [shared](Time time, Resource<const StageEntry> entry,
                              Query<const Talker, Optional<const orrery::Named>> hosts,
                              Service<Mistakes> mistakes) {
    const Library& library = **shared;
    // In a save, a script that is gone leaves its host silent.
    if (time.tick != entry->tick || !library.is_whole) return;
    hosts.each([&](const Talker& host, const orrery::Named* named) {
      if (!host.script || library.scripts.contains(host.script)) return;
      const std::string who =
          named != nullptr ? fmt::format(R"(the host "{}")", named->name.text()) : "a host";
      mistakes->add({library.first_file.empty() ? ErrorCode::fault : ErrorCode::not_found,
                     fmt::format("{} has an {}", who, library.unknown_script(host.script)),
                     {library.first_file}});
    });
  };
  return {"scripts of hosts", check};
}

}  // namespace
}  // namespace detail::dialog

Dialog& Dialog::read(std::filesystem::path file) {
  vocabulary_.files.push_back(std::move(file));
  return *this;
}

Dialog& Dialog::condition(const SourceName& name, const language::Condition& meaning) {
  vocabulary_.conditions.push_back({name, meaning});
  return *this;
}

Dialog& Dialog::change(const SourceName& name, const language::Step& meaning) {
  vocabulary_.changes.push_back({name, meaning});
  return *this;
}

void Dialog::install(Setup& setup) {
  const auto library = std::make_shared<std::optional<detail::dialog::Library>>();
  setup.add(during(Phase::pre_update, detail::dialog::DialogSystem(vocabulary_, library)));
  setup.on_entry(detail::dialog::check_of_hosts(library));
}

}  // namespace orrery
