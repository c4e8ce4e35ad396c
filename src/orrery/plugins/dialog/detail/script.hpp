// Scripts as they are after reading, with every name checked.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <orrery/codec/node.hpp>
#include <orrery/core/name.hpp>

namespace orrery::detail::dialog {

/// The default one always holds.
struct Clause {
  enum class Kind : std::uint8_t { all, any, defined, visited };

  Kind kind = Kind::all;
  bool negated = false;
  std::size_t condition = 0;  ///< among the game's
  Name memory;                ///< of the node
  std::vector<Clause> parts;
};

/// Of a list of them, the first that holds is taken. With none, the conversation ends.
struct Way {
  Clause when;
  Name node;  ///< empty for the end
};

struct Voice {
  std::string speaker;
  Name portrait;
};

struct Line {
  Voice voice;
  std::string text;
  Clause when;
};

struct Reply {
  std::string name;
  std::string text;
  Name memory;  ///< empty unless it may be given only once
  Clause when;
  Clause needs;
  std::vector<std::size_t> changes;
  std::vector<Way> ways;
};

struct Passage {
  Name memory;
  Voice voice;
  bool forced = false;
  std::vector<std::size_t> changes;
  std::vector<Line> lines;
  std::vector<Reply> replies;
  std::vector<Way> ways;
};

struct Script {
  Place place;
  std::vector<Way> start;
  std::map<Name, Passage> nodes;
};

using Scripts = std::map<Name, Script>;

/// What the game has defined.
struct TermNames {
  std::vector<std::string> conditions;
  std::vector<std::string> changes;
  std::vector<std::string> arguments;
};

/// Adds a document's scripts, and gives its mistakes. A script that has some is not fit to run.
std::vector<Error> read_scripts(const Node& root, const std::string& file, const TermNames& terms,
                                Scripts& scripts);

}  // namespace orrery::detail::dialog
