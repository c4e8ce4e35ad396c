// Scripted input, in YAML. A script is a list of entries in any order:
//
//     - {tick: 0, hold: right, until: 90}     # held on ticks 0 to 89
//     - {tick: 30, tap: [jump, fire]}         # held on that tick alone
//     - {tick: 40, hold: left, player: 1}     # held until it is released
//     - {tick: 70, release: left, player: 1}
//     - {tick: 50, hold: up, amount: 40}      # as a stick that is pushed 40 hundredths of the way
//     - {tick: 60, command: Order, with: {x: 3}}
#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include <orrery/core/function_ref.hpp>
#include <orrery/timeline/input_log.hpp>

namespace orrery {

struct Node;

class Script {
 public:
  /// Gives no input.
  Script() = default;
  /// `actions` are the names that it may use. The error has a line for each mistake.
  static Result<Script> load(const std::filesystem::path& path,
                             std::span<const std::string> actions);

  /// It depends on the tick alone, so a script follows a rewind.
  [[nodiscard]] const Input& at(Tick tick) const { return input_.at(tick); }
  /// Whether any entry is that player's.
  [[nodiscard]] bool has_player(int player) const { return players_.contains(player); }
  /// The tick by which everything in it has happened.
  [[nodiscard]] Tick end() const { return end_; }
  /// Puts the commands of ticks [first, last] to `check`, in order. Each error gets its place in
  /// the file: that of a field, if `check` gives a place in the command's JSON.
  Result<> check_commands(Tick first, Tick last,
                          FunctionRef<Result<>(const EncodedCommand&)> check) const;

 private:
  struct Given {
    Tick tick;
    EncodedCommand command;
    Place place;                         ///< of its name
    std::shared_ptr<const Node> fields;  ///< as the file has them
  };
  friend class ScriptReader;

  InputLog input_;
  Tick end_ = 0;
  std::set<int> players_;
  std::vector<Given> commands_;  ///< by tick
};

}  // namespace orrery
