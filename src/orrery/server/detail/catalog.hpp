// A game as its clients see it: the types that travel, from all its stages.
#pragma once

#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/server/detail/records.hpp>

namespace orrery::server {

using TypesByName = std::map<std::string, const Type*, std::less<>>;

/// It never changes, so every thread may read it.
class Catalog {
 public:
  /// Starts each stage once, to see what it has. Of `start`, a world that is there uses only the
  /// asset folder.
  static Result<Catalog> of(const Game& game, const StartSettings& start);

  /// Fails unless players may give that type and the body fits it.
  [[nodiscard]] Result<> check(const SignedCommand& command) const;
  /// As a command for the game, which reads JSON by itself.
  [[nodiscard]] Result<EncodedCommand> read(const SignedCommand& command) const;

  Game game;
  StartSettings start;
  ShardBuild build;
  TypesByName commands;
  TypesByName answers;  ///< by the name of their command
  TypesByName events;
  TypesByName components;
  TypesByName resources;
  std::vector<const Type*> in_use;
  Protobuf protobuf;

 private:
  Catalog(const Game& definition, StartSettings how)
      : game(definition), start(std::move(how)), protobuf(definition.migrations) {}

  void survey(const RunningGame& running);
  Result<> describe();
  [[nodiscard]] Result<Value> value_of(const SignedCommand& command) const;
};

/// Where the ways of game/served.hpp show among a tick's cues.
inline constexpr std::string_view announced_prefix = "announced ";
inline constexpr std::string_view replied_prefix = "reply of ";
inline constexpr std::string_view posted_prefix = "posted ";

/// The command that a reply of that type is to.
inline std::string_view command_replied_to(std::string_view reply) {
  return reply.substr(reply.rfind(" to ") + 4);
}

}  // namespace orrery::server
