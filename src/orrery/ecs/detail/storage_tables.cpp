// Storage: making tables, and finding those that match a query.
#include <algorithm>
#include <limits>

#include <orrery/core/hash.hpp>
#include <orrery/core/result.hpp>
#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {
namespace {

bool by_name(const Type* a, const Type* b) { return a->name < b->name; }

bool comes_before(const Table* table, const Signature& signature) {
  return std::ranges::lexicographical_compare(table->signature, signature, by_name);
}

}  // namespace

Table::Table(std::uint16_t own_index, Signature types)
    : index(own_index), entities(type_of<Entity>()), signature(std::move(types)) {
  std::string names;
  for (const Type* type : signature) {
    if (!type->is_tag()) columns.push_back(std::make_unique<Column>(*type));
    by_type.put(type->slot, type->is_tag() ? &entities : columns.back().get());
    names += type->name + '\0';
  }
  readable_by_type = by_type;
  for (const auto& column : columns) {
    const Type* knob = knob_of(column->type());
    if (knob != nullptr && by_type[knob->slot] != nullptr) {
      readable_by_type.put(knob->slot, column.get());
    }
  }
  signature_hash = hash_text(names);
  has_relations = column<Parent>() != nullptr || column<orrery::Named>() != nullptr ||
                  column<Groups>() != nullptr;
}

bool Table::fits(const Pattern& pattern, const Type* added) const {
  const auto holds = [&](const Term& term) {
    const bool present = by_type[term.type().slot] != nullptr || &term.type() == added;
    return term.presence == Presence::optional || present == (term.presence == Presence::required);
  };
  const auto is_named = [&](const Type* type) {
    return std::ranges::any_of(pattern.terms, [&](const Term& t) { return &t.type() == type; });
  };
  return std::ranges::all_of(pattern.terms, holds) &&
         (!pattern.exact || std::ranges::all_of(signature, is_named));
}

Table& Storage::add_bundle(Slot bundle, std::initializer_list<const Type*> types) {
  Table& found = table_with(types);
  table_by_bundle_.put(bundle, &found);
  return found;
}

const Edge& Storage::add_edge(Table& from, const Type& type) {
  Signature signature = from.signature;
  if (std::erase(signature, &type) == 0) signature.push_back(&type);
  Edge& edge = *from.edges.emplace_back(std::make_unique<Edge>());
  edge.to = &table_with(std::move(signature));
  edge.kept.push_back({&from.entities, &edge.to->entities});
  for (const auto& column : from.columns) {
    Column* target = edge.to->by_type[column->type().slot];
    if (target != nullptr) edge.kept.push_back({column.get(), target});
  }
  if (!type.is_tag()) {
    edge.added = edge.to->by_type[type.slot];
    edge.removed = from.by_type[type.slot];
  }
  from.edge_by_type.put(type.slot, &edge);
  return edge;
}

Table& Storage::table_with(Signature signature) {
  std::ranges::sort(signature, by_name);
  const auto found =
      std::lower_bound(tables_in_order_.begin(), tables_in_order_.end(), signature, comes_before);
  if (found != tables_in_order_.end() && (*found)->signature == signature) return **found;
  return add_table(std::move(signature));
}

void Storage::index_columns(const Table& table) {
  for (const Type* type : table.signature) {
    check_distinct_names(*components_.try_emplace(type->name, type).first->second.type, *type);
  }
  for (auto& [name, component] : components_) {
    component.by_table.resize(tables_.size());
    component.by_table[table.index] = table.by_type[component.type->slot];
    columns_by_type_.put(component.type->slot, component.by_table.data());
    component.readable_by_table.resize(tables_.size());
    component.readable_by_table[table.index] = table.readable_by_type[component.type->slot];
    readable_by_type_.put(component.type->slot, component.readable_by_table.data());
  }
}

Table& Storage::add_table(Signature signature) {
  constexpr std::size_t most_tables = std::numeric_limits<std::uint16_t>::max();
  if (tables_.size() > most_tables) {
    stop("more than {} combinations of components in one World. Use fields in place of some tags.",
         most_tables);
  }
  const auto index = static_cast<std::uint16_t>(tables_.size());
  Table& table = *tables_.emplace_back(std::make_unique<Table>(index, std::move(signature)));
  index_columns(table);
  has_relations_ |= table.has_relations;
  // Ordered by name, so that a table first made in a discarded future changes no later order.
  tables_in_order_.insert(std::lower_bound(tables_in_order_.begin(), tables_in_order_.end(),
                                           table.signature, comes_before),
                          &table);
  layout_ = nullptr;
  ++layout_version_;
  return table;
}

void Storage::drop_tables_from(std::size_t first) {
  std::erase_if(tables_in_order_, [&](const Table* table) { return table->index >= first; });
  tables_.resize(first);
  table_by_bundle_.clear();
  components_.clear();
  columns_by_type_.clear();
  readable_by_type_.clear();
  for (const auto& table : tables_) {
    table->edge_by_type.clear();
    table->edges.clear();
    index_columns(*table);
  }
  layout_ = nullptr;
  ++layout_version_;
}

std::span<Table* const> Storage::matches(const Pattern& pattern) const {
  const Slot slot = pattern.slot();
  const std::lock_guard lock(matches_mutex_);
  if (slot >= matches_.size()) matches_.resize(slot + 1);
  Matches& cached = matches_[slot];
  if (cached.layout_version != layout_version_) {
    cached.layout_version = layout_version_;
    cached.tables.clear();
    for (const Term& term : pattern.terms) {
      const auto namesake = components_.find(term.type().name);
      if (namesake != components_.end()) check_distinct_names(*namesake->second.type, term.type());
    }
    for (Table* table : tables_in_order_) {
      if (table->fits(pattern)) cached.tables.push_back(table);
    }
  }
  return cached.tables;
}

}  // namespace orrery::detail
