// What a game's systems see of a server: who sent a command and when, answers to it, events for
// clients, and other shards. Without a server they still run: nobody has a key, no clock is
// recorded, and there are no peers. See docs/server.md.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <orrery/core/list.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {

using WallTime = std::chrono::sys_time<std::chrono::microseconds>;

/// A player's public key, which is the same on every shard. As a component, it makes the entity
/// theirs: nobody else can name it in a command's `entity` or `units`.
struct PlayerKey {
  std::string hex;  ///< empty for nobody

  explicit operator bool() const { return !hex.empty(); }
  friend auto operator<=>(const PlayerKey&, const PlayerKey&) = default;
};

struct PlayerAccount {
  PlayerKey key;
  std::uint64_t sequence = 0;  ///< of their latest command
};

/// A resource. It crosses from stage to stage.
struct Serving {
  WallTime time;  ///< by the shard's clock, as this tick began. It never goes back.
  std::string shard;
  std::vector<std::string> peers;
  List<PlayerAccount> accounts;  ///< a player's number on this shard is their place here
  /// For each type of command, the shards that gave the first of this tick's.
  std::map<std::string, std::vector<std::string>> sources;

  /// Nobody's, for a number that has no account.
  [[nodiscard]] const PlayerKey& key_of(int player) const;
  [[nodiscard]] bool has_peer(std::string_view name) const;
};

/// An event: another shard has handed this entity over.
struct HandedOver {
  Entity entity;
  std::string from;
};

/// The result of a command that has none.
struct NoAnswer {};

namespace detail {

template <class T>
struct Announced {
  static std::string stored_name() { return "announced " + type_of<T>().name; }

  T value;
  std::optional<PlayerKey> to;
};

template <class T, class Answer>
struct Replied {
  static std::string stored_name() {
    return "reply of " + type_of<Answer>().name + " to " + type_of<T>().name;
  }

  std::uint32_t ordinal = 0;  ///< among the commands of its type in the tick's input
  std::optional<std::string> refusal;
  Answer answer;
};

template <class T>
struct Posted {
  static std::string stored_name() { return "posted " + type_of<T>().name; }

  T value;
  std::string shard;
};

/// On an entity that is gone when the next tick begins.
struct LeavingFor {
  std::string shard;
};

/// Which of the commands that a system sees came from this tick's input.
struct FromInput {
  std::size_t first = 0;
  std::size_t end = 0;

  static FromInput among(std::size_t seen, const SystemRun& run, const Type& event_list);
};

}  // namespace detail

/// A command, with who sent it. It lasts until the system returns.
template <class T, class Answer = NoAnswer>
class ServedCommand {
  using Reply = detail::Replied<T, Answer>;

 public:
  ServedCommand(const Command<T>& command, const Serving& serving, std::string_view from,
                std::optional<std::uint32_t> ordinal, Cue<Reply> reply)
      : value(command.value),
        player(command.player),
        sender(serving.key_of(command.player)),
        shard(from),
        time(serving.time),
        ordinal_(ordinal),
        reply_(reply) {}

  /// For the receipt. Of several replies, the first counts. Refusing undoes nothing.
  void refuse(std::string reason) const {
    if (ordinal_) reply_(Reply{*ordinal_, std::move(reason)});
  }
  void answer(Answer result) const {
    if (ordinal_) reply_(Reply{*ordinal_, std::nullopt, std::move(result)});
  }
  const T* operator->() const { return &value; }

  const T& value;
  int player;  ///< `no_player` for a shard or a rule
  const PlayerKey& sender;
  std::string_view shard;  ///< that sent it, or empty
  WallTime time;

 private:
  std::optional<std::uint32_t> ordinal_;
  Cue<Reply> reply_;
};

/// A system parameter, in place of Commands<T>: `for (const auto& order : orders)`.
template <class T, class Answer = NoAnswer>
class ServedCommands : public std::vector<ServedCommand<T, Answer>> {
 public:
  class Source {
   public:
    explicit Source(Access& access) : commands_(access), serving_(access), reply_(access) {}

    ServedCommands make(const SystemRun& run) {
      ServedCommands all;
      const Commands<T> commands = commands_.make(run);
      if (commands.empty()) return all;
      const Serving& serving = *serving_.make(run);
      const auto sources = serving.sources.find(type_of<T>().name);
      const auto [first, end] =
          detail::FromInput::among(commands.size(), run, type_of<detail::EventList<Command<T>>>());
      all.reserve(commands.size());
      for (std::size_t i = 0; i < commands.size(); ++i) {
        std::optional<std::uint32_t> ordinal;
        if (i >= first && i < end) ordinal = static_cast<std::uint32_t>(i - first);
        std::string_view shard;
        if (ordinal && sources != serving.sources.end() && *ordinal < sources->second.size())
          shard = sources->second[*ordinal];
        all.emplace_back(commands[i], serving, shard, ordinal, reply_.make(run));
      }
      return all;
    }

   private:
    typename Commands<T>::Source commands_;
    Resource<const Serving>::Source serving_;
    typename Cue<detail::Replied<T, Answer>>::Source reply_;
  };
};

/// A system parameter: tells clients of an event, once its tick is durable.
template <class T>
class Announce {
  using Told = Cue<detail::Announced<T>>;

 public:
  explicit Announce(Told told) : told_(told) {}

  /// To everyone.
  void operator()(const T& event) const { told_({event}); }
  void to(const PlayerKey& player, const T& event) const { told_({event, player}); }

  class Source {
   public:
    explicit Source(Access& access) : told_(access) {}
    Announce make(const SystemRun& run) { return Announce(told_.make(run)); }

   private:
    typename Told::Source told_;
  };

 private:
  Told told_;
};

/// A system parameter: gives another shard a command, exactly once. Those of one type keep their
/// order.
template <class T>
class SendToShard {
  using Post = Cue<detail::Posted<T>>;

 public:
  SendToShard(const Serving& serving, Post post) : serving_(&serving), post_(post) {}

  /// False, and nothing is sent, if there is no such peer.
  bool operator()(std::string_view shard, const T& value) const {
    if (serving_->has_peer(shard)) post_({value, std::string(shard)});
    return serving_->has_peer(shard);
  }

  class Source {
   public:
    explicit Source(Access& access) : serving_(access), post_(access) {}
    SendToShard make(const SystemRun& run) { return {*serving_.make(run), post_.make(run)}; }

   private:
    Resource<const Serving>::Source serving_;
    typename Post::Source post_;
  };

 private:
  const Serving* serving_;
  Post post_;
};

/// A system parameter: moves an entity and its descendants to another shard, as they are when this
/// tick ends. There they have new handles, and those of entities that stayed behind are null.
class HandOver {
 public:
  /// False, and it stays, if there is no such peer.
  bool operator()(Entity entity, std::string_view shard) const;

  class Source {
   public:
    explicit Source(Access& access) : serving_(access) {}
    [[nodiscard]] HandOver make(const SystemRun& run) const {
      return {*serving_.make(run), Changes(run.changes)};
    }

   private:
    Resource<const Serving>::Source serving_;
  };

 private:
  HandOver(const Serving& serving, Changes changes) : serving_(&serving), changes_(changes) {}

  const Serving* serving_;
  Changes changes_;
};

extern template const Type& type_of<PlayerAccount>();
extern template const Type& type_of<PlayerKey>();
extern template const Type& type_of<Serving>();

}  // namespace orrery
