#include <orrery/rules/detail/knob_keeper.hpp>

#include <set>

#include <orrery/ecs/detail/values.hpp>
#include <orrery/rules/detail/records.hpp>

namespace orrery::detail::rules {

std::size_t Knobs::add(Name effect, const Alteration& alteration) {
  auto knob = std::ranges::find(knobs_, alteration.knob, &Knob::type);
  if (knob == knobs_.end()) knob = knobs_.insert(knob, {alteration.knob, alteration.effective});
  knob->steps.push_back({effect, alteration.alter});
  return static_cast<std::size_t>(knob - knobs_.begin());
}

void Knobs::attend(Access& access) {
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    const bool component = access.writes(Realm::component, *knobs_[index].type);
    const bool resource = access.writes(Realm::resource, *knobs_[index].type);
    if (!component && !resource) continue;
    access.claim(Realm::component, type_of<Effects>(), false);
    access.first_afterwards([this, index, component, resource](const SystemRun& run) {
      if (component) derive_components(run.storage, knobs_[index]);
      if (resource) derive_resource(run.storage, knobs_[index], false);
    });
  }
}

void Knobs::forget() {
  for (Knob& knob : knobs_) knob.epoch = 0;
  epoch_ = 0;
}

void Knobs::settle(Storage& storage) {
  if (std::exchange(epoch_, storage.epoch()) != storage.epoch()) remove_strays(storage);
  if (knobs_.empty()) return;
  fit_components(storage);
  for (Knob& knob : knobs_) {
    derive_components(storage, knob);
    derive_resource(storage, knob, true);
  }
}

void Knobs::remove_strays(Storage& storage) const {
  const auto is_stray = [&](const Type& type) {
    return knob_of(type) != nullptr && std::ranges::count(knobs_, &type, &Knob::effective) == 0;
  };
  for (const auto& column : storage.resources.columns()) {
    if (is_stray(column->type())) column->clear();
  }
  std::vector<std::pair<Entity, const Type*>> strays;
  for (const Table* table : storage.tables()) {
    for (const Type* type : table->signature) {
      if (!is_stray(*type)) continue;
      for (std::uint32_t row = 0; row < table->size(); ++row) {
        strays.emplace_back(table->entities.read<Entity>(row), type);
      }
    }
  }
  for (const auto& [entity, type] : strays) storage.remove(entity, *type);
}

void Knobs::fit_components(Storage& storage) {
  std::vector<Entity> moving;
  for (Knob& knob : knobs_) {
    moving.clear();
    for (const Table* table : storage.tables()) {
      const bool wanted = table->by_type[knob.type->slot] != nullptr && table->column<Effects>();
      if (wanted == (table->by_type[knob.effective->slot] != nullptr)) continue;
      for (std::uint32_t row = 0; row < table->size(); ++row) {
        moving.push_back(table->entities.read<Entity>(row));
      }
    }
    for (const Entity entity : moving) {
      if (storage.table(storage.record(entity)->table).by_type[knob.effective->slot] != nullptr) {
        storage.remove(entity, *knob.effective);
      } else {
        knob.effective->operations.construct(*knob.effective, storage.add(entity, *knob.effective));
        knob.marked.push_back(entity);
      }
    }
  }
}

void Knobs::derive_rows(const Knob& knob, const Table& table, std::uint32_t first,
                        std::uint32_t end) {
  std::byte* value = table.by_type[knob.effective->slot]->write_bytes(first);
  overwrite({*knob.type, value}, table.by_type[knob.type->slot]->view(first).data(), end - first);
  const Effects* effects = &table.column<Effects>()->read<Effects>(first);
  for (std::uint32_t row = first; row < end; ++row, ++effects, value += knob.type->size) {
    if (effects->running.empty()) continue;
    for (const Knob::Step& step : knob.steps) {
      for (const RunningEffect& running : effects->running) {
        if (running.effect == step.effect) step.alter(value, running);
      }
    }
  }
}

void Knobs::derive_components(Storage& storage, Knob& knob) const {
  if (std::exchange(knob.epoch, storage.epoch()) != storage.epoch()) knob.seen.clear();
  const auto has_all = [&](const Table& table) {
    return table.by_type[knob.effective->slot] != nullptr &&
           table.by_type[knob.type->slot] != nullptr && table.column<Effects>() != nullptr;
  };
  const auto revisions_of = [&](const Table& table) {
    Knob::Revisions now{1 + table.entities.revision()};
    now.values = !has_all(table)
                     ? now.rows  // what passes through here has been replaced
                     : 1 + table.by_type[knob.type->slot]->revision() +
                           table.column<Effects>()->revision() -
                           (table.index < own_writes_.size() ? own_writes_[table.index] : 0);
    return now;
  };
  // A row that has only moved keeps its value, so new rows count only if something was written.
  bool written = false;
  for (const Table* table : storage.tables()) {
    if (table->by_type[knob.effective->slot] == nullptr) continue;
    if (table->index >= knob.seen.size()) knob.seen.resize(table->index + 1);
    written |= knob.seen[table->index].values != revisions_of(*table).values;
  }
  for (const Table* table : storage.tables()) {
    if (table->by_type[knob.effective->slot] == nullptr) continue;
    const Knob::Revisions now = revisions_of(*table);
    if (std::exchange(knob.seen[table->index], now) == now || !written || !has_all(*table))
      continue;
    for (std::uint32_t first = 0; first < table->size(); first += page_rows) {
      derive_rows(knob, *table, first, std::min(first + page_rows, table->size()));
    }
  }
  // The marked rows are far apart, so each is fetched some turns before it is needed.
  constexpr std::size_t ahead = 12;
  std::array<Record, ahead> coming{};
  std::set<std::pair<std::uint16_t, std::uint32_t>> deep;  // a stack is marked once for each put
  for (std::size_t i = 0; !knob.marked.empty() && i < knob.marked.size() + ahead; ++i) {
    const Record due = std::exchange(coming[i % ahead], {});
    if (due.table != 0) {
      const Table& table = storage.table(due.table);
      const bool is_deep = table.column<Effects>()->read<Effects>(due.row).running.size() > 16;
      if (!is_deep || deep.emplace(due.table, due.row).second)
        derive_rows(knob, table, due.row, due.row + 1);
    }
    const Record* place = i < knob.marked.size() ? storage.record(knob.marked[i]) : nullptr;
    if (place == nullptr || !has_all(storage.table(place->table))) continue;
    coming[i % ahead] = *place;
    for (const Slot slot : {knob.type->slot, knob.effective->slot, slot_of<Effects>()}) {
      __builtin_prefetch(storage.table(place->table).by_type[slot]->view(place->row).data());
    }
  }
  knob.marked.clear();
}

void Knobs::derive_resource(Storage& storage, const Knob& knob, bool may_add) {
  const auto* hosts = storage.resources.find<Hosts>();
  const Column* base = storage.resources.find(*knob.type);
  Column* effective = storage.resources.find(*knob.effective);
  std::optional<Value> value;
  for (const Knob::Step& step : knob.steps) {
    if (hosts == nullptr || base == nullptr) break;
    for (const Hosts::Host& host : hosts->all) {
      const auto* effects = storage.get<Effects>(host.entity);
      if (effects == nullptr) continue;
      for (const RunningEffect& running : effects->running) {
        if (running.effect != step.effect) continue;
        if (!value) value.emplace(base->view(0));
        step.alter(const_cast<std::byte*>(value->view().data()), running);
      }
    }
  }
  if (may_add && value) effective = &storage.resources.filled_column(*knob.effective);
  if (effective == nullptr) return;
  if (!value && (may_add || base == nullptr)) return effective->clear();
  const ValueView wanted = value ? value->view() : base->view(0);
  if (same_value(wanted, {*knob.type, effective->view(0).data()})) return;
  overwrite({*knob.type, effective->write_bytes(0)}, wanted.data(), 1);
}

}  // namespace orrery::detail::rules
