#include <orrery/saves/detail/world_codec.hpp>

#include <algorithm>

#include <orrery/ecs/detail/hook_records.hpp>
#include <orrery/saves/difference.hpp>

namespace orrery::detail {
namespace {

Neighbours rows_from(const Column& column, std::size_t index) {
  const auto row = static_cast<std::uint32_t>(index);
  return {column.view(row).data(), page_rows - row % page_rows};
}

void write_column(const Column& column, Encoder& out) {
  out.values(column.type(), column.size(), [&](std::size_t row) { return rows_from(column, row); });
}

void write_singles(const Singles& singles, bool are_events, SchemaWriter& schema, Encoder& out) {
  std::vector<ValueView> values;
  for (const auto& column : singles.columns()) {
    if (column->size() == 0 || (are_events && column->view(0)[0].size() == 0)) continue;
    values.push_back(column->view(0));
  }
  out.number(values.size());
  for (const ValueView value : values) {
    out.number(schema.number_of(value.type()));
    out.value(value);
  }
}

/// Whether it has the shape of an EventList, which is all that the World asks of one.
bool is_event_list(ValueView value) {
  const auto is_list = [](const Field& field) { return field.type().kind == TypeKind::list; };
  const Type& type = value.type();
  return type.name.starts_with("events of ") && type.fields.size() == 2 &&
         std::ranges::all_of(type.fields, is_list) && value[0].size() == value[1].size();
}

/// The World knows the records of hooks by their names, and so takes their shape on trust.
bool has_its_shape(const Type& resource) {
  if (!resource.name.starts_with(last_values_prefix) && !resource.name.starts_with(triggers_prefix))
    return true;
  if (resource.fields.size() != 1 || resource.fields[0].type().kind != TypeKind::list) return false;
  const Type& held = resource.fields[0].type().element();
  return held.kind == TypeKind::structure && held.fields.size() == 2 &&
         held.fields[0].type().flat && held.fields[0].type().size == sizeof(Entity) &&
         held.alignment >= alignof(Entity);
}

class WorldReader {
 public:
  WorldReader(Decoder& in, const Schema& schema, TypeFinder& types, Storage& storage)
      : in_(in), schema_(schema), types_(types), storage_(storage) {}

  Result<> read() {
    std::vector<std::uint32_t> retired;
    ORRERY_TRY(in_.value(ValueRef::of(retired)));
    ORRERY_TRY_ASSIGN(const std::uint32_t free, read_row_count());
    ORRERY_TRY(read_column(storage_.free_slots(), free));

    constexpr std::uint64_t most_tables = 65'535;
    ORRERY_TRY_ASSIGN(const std::uint64_t tables, in_.number());
    if (tables > most_tables) return damaged("it has too many tables");
    // Each table has an index of all types, and each type one of all tables.
    ORRERY_TRY(in_.allowance().spend(tables, 4096 + 32 * schema_.size()));
    for (std::uint64_t i = 0; i < tables; ++i) ORRERY_TRY(read_table());
    if (!storage_.index_entities(retired)) return damaged("its entities do not add up");

    ORRERY_TRY(read_singles(storage_.resources, "the resource"));
    ORRERY_TRY(read_singles(storage_.events, "the"));
    ORRERY_TRY(read_singles(storage_.earlier_events, "the"));
    return in_.finish();
  }

  [[nodiscard]] bool kept_foreign_types() const {
    return std::ranges::any_of(matches_,
                               [](const auto& match) { return match.second.present->foreign; });
  }

 private:
  struct Match {
    const Type* stored;
    const Type* present;
    bool unchanged;
  };

  Result<Match> read_match() {
    ORRERY_TRY_ASSIGN(const Type* stored, schema_.read_type(in_));
    if (const auto known = matches_.find(stored); known != matches_.end()) return known->second;
    if (stored->kind != TypeKind::structure && stored->kind != TypeKind::enumeration) {
      return damaged("a component or resource is neither a struct nor an enum");
    }
    ORRERY_TRY_ASSIGN(const Type* present, types_.find(*stored));
    const bool unchanged = present == stored || types_.carrier.is_unchanged(*stored, *present);
    return matches_[stored] = {stored, present, unchanged};
  }

  Result<std::uint32_t> read_row_count() {
    ORRERY_TRY_ASSIGN(const std::size_t rows, in_.count_of(type_of<Entity>()));
    if (rows >= 1U << 31) return damaged("it has too many entities");
    return static_cast<std::uint32_t>(rows);
  }

  /// Adds the rows, with default values unless every byte is about to be written.
  Result<> add_rows(Column& column, std::uint32_t rows, bool to_be_overwritten) {
    const Type& type = column.type();
    ORRERY_TRY(in_.allowance().spend(rows, type.size));
    for (std::uint32_t page = 0; page < pages_for(rows); ++page) {
      std::byte* first = column.append(rows_in_page(rows, page));
      if (type.flat && to_be_overwritten) continue;
      for (std::uint32_t row = 0; row < rows_in_page(rows, page); ++row) {
        type.operations.construct(type, first + row * type.size);
      }
    }
    return {};
  }

  Result<> read_column(Column& column, std::uint32_t rows) {
    ORRERY_TRY(add_rows(column, rows, true));
    return in_.values(column.type(), rows, [&](std::size_t row) { return rows_from(column, row); });
  }

  /// `column` is null for a tag. `owner` names a row in an error.
  Result<> read_matched(const Match& match, Column* column, std::uint32_t rows,
                        FunctionRef<std::string(std::uint32_t row)> owner) {
    if (match.unchanged) return column != nullptr ? read_column(*column, rows) : Result<>();
    Column stored(*match.stored);
    ORRERY_TRY(read_column(stored, rows));
    if (column != nullptr) ORRERY_TRY(add_rows(*column, rows, false));
    Value tag(*match.present);
    for (std::uint32_t row = 0; row < rows; ++row) {
      const ValueRef present =
          column != nullptr ? ValueRef(*match.present, column->write_bytes(row)) : tag.ref();
      if (const Result<> carried = types_.carrier.carry(stored.view(row), present); !carried) {
        return Error{carried.error().code,
                     fmt::format("{} {}", owner(row), carried.error().message)};
      }
    }
    return {};
  }

  static Error both_become(const Type& type) {
    return {ErrorCode::unsupported,
            fmt::format("two of its types would both become {:.80}. Join them in an upgrade of the "
                        "World, in place of a rename.",
                        type.name)};
  }

  Result<> read_table() {
    ORRERY_TRY_ASSIGN(const std::uint64_t count, in_.number());
    if (count > schema_.size()) return damaged("a table has more types than the file");
    ORRERY_TRY(in_.allowance().spend(count, 512));
    std::vector<Match> matches;
    Signature signature;
    for (std::uint64_t i = 0; i < count; ++i) {
      ORRERY_TRY_ASSIGN(const Match match, read_match());
      if (components_.emplace(match.present->name, match.stored).first->second != match.stored) {
        return both_become(*match.present);
      }
      if (std::ranges::count(signature, match.present) != 0)
        return damaged("a table has a type twice");
      matches.push_back(match);
      signature.push_back(match.present);
    }
    Table& table = storage_.table_with(std::move(signature));
    if (table.size() != 0) return damaged("it has a table twice");
    ORRERY_TRY_ASSIGN(const std::uint32_t rows, read_row_count());
    ORRERY_TRY(read_column(table.entities, rows));
    const auto owner = [&](std::uint32_t row) {
      return entity_text(table.entities.read<Entity>(row)) + ",";
    };
    for (const Match& match : matches) {
      Column* column = match.present->is_tag() ? nullptr : table.by_type[match.present->slot];
      ORRERY_TRY(read_matched(match, column, rows, owner));
    }
    return {};
  }

  Result<> read_singles(Singles& singles, std::string_view owner) {
    ORRERY_TRY_ASSIGN(const std::uint64_t count, in_.number());
    std::set<std::string_view> names;
    for (std::uint64_t i = 0; i < count; ++i) {
      ORRERY_TRY_ASSIGN(const Match match, read_match());
      if (!names.insert(match.present->name).second) return both_become(*match.present);
      if (!has_its_shape(*match.present)) return damaged("a record of hooks is none");
      Column& column = singles.column(*match.present);
      ORRERY_TRY(
          read_matched(match, &column, 1, [&](std::uint32_t) { return std::string(owner); }));
      if (&singles != &storage_.resources && !is_event_list(column.view(0))) {
        return damaged("a list of events is none");
      }
    }
    return {};
  }

  Decoder& in_;
  const Schema& schema_;
  TypeFinder& types_;
  Storage& storage_;
  std::map<const Type*, Match> matches_;
  std::map<std::string_view, const Type*> components_;  ///< the stored type behind each name
};

}  // namespace

void write_world(const World& world, SchemaWriter& schema, Encoder& out) {
  const Storage& storage = world.storage();
  std::vector<const Table*> tables;
  std::size_t bytes = storage.free_slots().size() * sizeof(Entity);
  for (const Table* table : storage.tables()) {
    if (table->size() != 0) tables.push_back(table);
    bytes += table->size() * sizeof(Entity);
    for (const auto& column : table->columns) bytes += table->size() * column->type().size;
  }
  out.reserve(bytes + bytes / 8 + 4096);

  const std::vector<std::uint32_t> retired = storage.retired_slots();
  out.value(ValueView::of(retired));
  out.number(storage.free_slots().size());
  write_column(storage.free_slots(), out);
  out.number(tables.size());
  for (const Table* table : tables) {
    out.number(table->signature.size());
    for (const Type* type : table->signature) out.number(schema.number_of(*type));
    out.number(table->size());
    write_column(table->entities, out);
    for (const auto& column : table->columns) write_column(*column, out);
  }
  write_singles(storage.resources, false, schema, out);
  write_singles(storage.events, true, schema, out);
  write_singles(storage.earlier_events, true, schema, out);
}

Result<World> read_world(Decoder& in, const std::shared_ptr<const Schema>& schema,
                         TypeFinder& types) {
  World world;
  WorldReader reader(in, *schema, types, world.storage());
  ORRERY_TRY(reader.read());
  if (reader.kept_foreign_types()) world.storage().foreign_types = schema;
  // Its columns were filled directly, so nothing that a World derives from them is right yet.
  return World(world.snapshot());
}

}  // namespace orrery::detail
