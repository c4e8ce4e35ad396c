#include <orrery/input/rebinding.hpp>

#include <algorithm>

#include <orrery/input/labels.hpp>

namespace orrery {
namespace {

using ControlRows = std::vector<ControlRow>;

bool lists(const std::vector<Control>& controls, Control control) {
  return std::ranges::find(controls, control) != controls.end();
}

/// Whether one press of the control would set off both rows.
bool would_share(const ControlRowKey& a, const ControlRowKey& b, Control control) {
  if (a.shift != b.shift && !std::holds_alternative<Pad>(control)) return false;
  return std::holds_alternative<Key>(control) || a.player == b.player || a.player == each_player ||
         b.player == each_player;
}

ControlRows default_rows(const Bindings& defaults) {
  ControlRows rows;
  for (const Binding& binding : defaults.all) {
    if (binding.action == online_action) continue;  // no control gives it
    const ControlRowKey key = ControlRowKey::of(binding);
    auto row = std::ranges::find(rows, key, &ControlRow::key);
    if (row == rows.end()) row = rows.insert(row, {key, label_of(binding)});
    if (!binding.label.empty()) row->label = binding.label;
    for (const Control control : binding.controls) {
      if (!lists(row->controls, control)) row->controls.push_back(control);
    }
  }
  return rows;
}

void note_change(Rebinding& rebinding, const ControlRow& row, const ControlRow& original) {
  std::erase_if(rebinding.changes,
                [&](const Rebinding::Change& change) { return change.row == row.key; });
  if (row.controls != original.controls) rebinding.changes.push_back({row.key, row.controls});
}

/// Lets `edit(controls, their defaults)` change one row, and takes what it gained from the others.
template <class Edit>
ControlRows edit_row(Rebinding& rebinding, const Bindings& defaults, const ControlRowKey& key,
                     Edit edit) {
  const ControlRows originals = default_rows(defaults);
  const ControlRows before = rebinding.rows(defaults);
  const auto found = std::ranges::find(before, key, &ControlRow::key);
  if (found == before.end()) return {};
  const auto index = static_cast<std::size_t>(found - before.begin());
  ControlRows after = before;
  edit(after[index].controls, originals[index].controls);

  ControlRows losers;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto is_taken = [&](Control control) {
      // What the game itself gives to both is meant to do both.
      const bool meant =
          lists(originals[i].controls, control) && lists(originals[index].controls, control);
      return lists(after[index].controls, control) && !lists(before[index].controls, control) &&
             !meant && would_share(key, after[i].key, control);
    };
    const bool loses = i != index && std::erase_if(after[i].controls, is_taken) > 0;
    if (loses || i == index) note_change(rebinding, after[i], originals[i]);
    after[i].changed = after[i].controls != originals[i].controls;
    if (loses) losers.push_back(after[i]);
  }
  return losers;
}

}  // namespace

ControlRowKey ControlRowKey::of(const Binding& binding) {
  return {binding.action, binding.command.type, binding.command.json, binding.player,
          binding.shift};
}

std::vector<ControlRow> Rebinding::rows(const Bindings& defaults) const {
  const ControlRows originals = default_rows(defaults);
  ControlRows all = originals;
  for (ControlRow& row : all) {
    const auto change = std::ranges::find(changes, row.key, &Change::row);
    if (change != changes.end()) row.controls = change->controls;
  }
  // A change that was made in another stage may have taken a control that this one gives away.
  for (std::size_t taker = 0; taker < all.size(); ++taker) {
    for (const Control control : all[taker].controls) {
      if (lists(originals[taker].controls, control)) continue;
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (lists(originals[i].controls, control) &&
            would_share(all[taker].key, all[i].key, control)) {
          std::erase(all[i].controls, control);
        }
      }
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].changed = all[i].controls != originals[i].controls;
  }
  return all;
}

Bindings Rebinding::applied_to(const Bindings& defaults) const {
  Bindings applied = defaults;
  if (changes.empty()) return applied;
  for (ControlRow& row : rows(defaults)) {
    if (!row.changed) continue;
    for (Binding& binding : applied.all) {
      if (ControlRowKey::of(binding) == row.key) binding.controls = std::exchange(row.controls, {});
    }
  }
  return applied;
}

std::vector<ControlRow> Rebinding::replace(const Bindings& defaults, const ControlRowKey& row,
                                           std::size_t index, Control control) {
  return edit_row(*this, defaults, row, [&](std::vector<Control>& controls, const auto&) {
    const auto had = std::ranges::find(controls, control);
    if (index >= controls.size()) {
      if (had == controls.end()) controls.push_back(control);
    } else if (controls[index] != control) {
      controls[index] = control;
      if (had != controls.end()) controls.erase(had);
    }
  });
}

std::vector<ControlRow> Rebinding::add(const Bindings& defaults, const ControlRowKey& row,
                                       Control control) {
  return replace(defaults, row, SIZE_MAX, control);
}

void Rebinding::clear(const Bindings& defaults, const ControlRowKey& row, std::size_t index) {
  edit_row(*this, defaults, row, [&](std::vector<Control>& controls, const auto&) {
    if (index < controls.size()) {
      controls.erase(controls.begin() + static_cast<std::ptrdiff_t>(index));
    }
  });
}

std::vector<ControlRow> Rebinding::reset(const Bindings& defaults, const ControlRowKey& row) {
  return edit_row(*this, defaults, row,
                  [](std::vector<Control>& controls, const std::vector<Control>& originals) {
                    controls = originals;
                  });
}

}  // namespace orrery
