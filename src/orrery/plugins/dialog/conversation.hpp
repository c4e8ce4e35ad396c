// What the Dialog plugin keeps in the World, takes and tells. A host has a script, and a visitor
// comes to talk with it. To read scripts, see dialog.hpp, and for the window paint.hpp.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/core/name.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// Makes an entity a host. It is a knob, so an effect can change the script of later conversations.
struct Talker {
  Name script;
};

// Commands. One that does not fit the conversation as it stands does nothing. In the last three, a
// null `entity` means the conversation of the player who gave it.

/// Nothing happens if the visitor is in a conversation already.
struct StartTalk {
  static constexpr bool for_players = true;
  Entity entity;  ///< the visitor
  Entity host;
  std::optional<int> player;  ///< who answers, if no player gave it; empty for the visitor's owner
};

/// Goes on from a line that has no answer to give.
struct NextLine {
  static constexpr bool for_players = true;
  Entity entity;
};

struct GiveAnswer {
  static constexpr bool for_players = true;
  std::string answer;  ///< its name, which is its text unless the script gives it another
  int number = 0;      ///< in place of the name: its place among those shown, from 1
  Entity entity;
};

/// A player cannot end a conversation at a node that is `forced`. A rule can.
struct EndTalk {
  static constexpr bool for_players = true;
  Entity entity;
};

// Moments. They happen to the host, and `other` is the visitor.

struct TalkBegan {
  Entity entity;
  Entity other;
};

struct NodeReached {
  Entity entity;
  Entity other;
  Name node;
};

struct Answered {
  Entity entity;
  Entity other;
  Name node;
  Name answer;
};

struct TalkEnded {
  Entity entity;
  Entity other;
  Name node;  ///< the last
};

/// A fact of both parties.
struct Talking {};

// Resources. Read them, and do not write them.

/// What a player is shown, in the source language. It follows from the script in every tick.
struct DialogExchange {
  struct Answer {
    std::string name;
    std::string text;
    bool enabled = true;
  };
  struct Argument {
    std::string name;
    std::string text;
    std::optional<std::int64_t> number;
  };

  /// Or else it waits for NextLine.
  [[nodiscard]] bool wants_answer() const;

  std::string speaker;
  Name portrait;
  std::string text;
  std::vector<Answer> answers;
  std::vector<Argument> arguments;  ///< for the `{name}` parts of all these texts
  bool forced = false;
  Tick since = 0;  ///< when this line began
};

struct Conversation {
  /// Changes show from the next tick, so all but `speaking` wait for that before they test
  /// anything.
  enum class Step : std::uint8_t { starting, entering, speaking, answered };

  Entity host;
  Entity visitor;
  int player = 0;
  Name script;
  Name node;
  Step step = Step::starting;
  DialogExchange shown;

  // For the engine.
  std::vector<std::uint32_t> lines;  ///< of the node: the one that is shown, and those to come
  Name answer;                       ///< the last that was given
  std::uint32_t silent_nodes = 0;    ///< passed in a row with no line and no answer to give
};

struct Conversations {
  /// The oldest of that player's, or null.
  [[nodiscard]] const Conversation* of_player(int player) const;

  std::vector<Conversation> all;
};

/// For each host, the nodes that it has been through and the `once` answers that it has heard.
struct DialogMemory {
  std::map<Entity, std::vector<Name>> by_host;
};

}  // namespace orrery
