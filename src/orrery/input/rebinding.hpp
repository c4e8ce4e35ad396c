// A user's own controls: changes that apply over the Bindings of any stage, and the rows of a
// controls screen. It draws nothing and stores nothing.
#pragma once

#include <optional>

#include <orrery/input/bindings.hpp>

namespace orrery {

/// Names a row, in every stage that has it.
struct ControlRowKey {
  static ControlRowKey of(const Binding& binding);

  std::string action;   ///< empty for a command
  std::string command;  ///< its type
  std::string fields;   ///< the command's, as JSON
  int player = 0;
  bool shift = false;  ///< its keys and the mouse count only with Shift

  friend bool operator==(const ControlRowKey&, const ControlRowKey&) = default;
};

/// All the bindings of one action or command of one player.
struct ControlRow {
  ControlRowKey key;
  std::string label;
  std::vector<Control> controls;
  bool changed = false;  ///< from what the stage gives it
};

/// A plain value, to store as JSON. `defaults` are always the bindings as the game gives them.
///
/// A control that is given to a row is taken from the rows that it would set off as well. Those
/// are all rows for a key, and the same player's for a pad or the mouse.
struct Rebinding {
  struct Change {
    ControlRowKey row;
    std::vector<Control> controls;

    friend bool operator==(const Change&, const Change&) = default;
  };

  /// A row that is not changed loses a control that the user has given to another.
  [[nodiscard]] Bindings applied_to(const Bindings& defaults) const;
  /// In the order of the bindings.
  [[nodiscard]] std::vector<ControlRow> rows(const Bindings& defaults) const;

  // Those that give rows give the ones that have lost a control, as they are afterwards. A row that
  // `defaults` lacks is left alone.

  /// An index past the row's last control adds one.
  std::vector<ControlRow> replace(const Bindings& defaults, const ControlRowKey& row,
                                  std::size_t index, Control control);
  std::vector<ControlRow> add(const Bindings& defaults, const ControlRowKey& row, Control control);
  void clear(const Bindings& defaults, const ControlRowKey& row, std::size_t index);
  /// The row takes its own controls back.
  std::vector<ControlRow> reset(const Bindings& defaults, const ControlRowKey& row);
  /// Of all rows, in all stages.
  void reset() { changes.clear(); }

  friend bool operator==(const Rebinding&, const Rebinding&) = default;

  std::vector<Change> changes;
};

}  // namespace orrery
