#include <orrery/server/detail/letters.hpp>

#include <orrery/codec/detail/schema.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/saves/detail/type_finder.hpp>

namespace orrery::server {
namespace {

/// A command is one value of the null entity.
class LetterWriter {
 public:
  LetterWriter(const Migrations& migrations, std::size_t entities)
      : version_(migrations.version()), schema_(version_) {
    values_.number(entities);
  }

  void add(Entity entity, const std::vector<ValueView>& components) {
    values_.value(ValueView::of(entity));
    values_.number(components.size());
    for (const ValueView component : components) {
      values_.number(schema_.number_of(component.type()));
      values_.value(component);
    }
  }

  [[nodiscard]] std::string bytes() const {
    Encoder out;
    out.number(version_);
    schema_.write(out, values_.names());
    out.raw(values_.bytes());
    return std::move(out).bytes();
  }

 private:
  std::uint32_t version_;
  SchemaWriter schema_;
  Encoder values_;
};

Result<detail::EncodedComponent> as_this_build_has_it(ValueView stored, detail::TypeFinder& types) {
  ORRERY_TRY_ASSIGN(const Type* present, types.find(stored.type()));
  if (present->foreign) {
    return Error{ErrorCode::unsupported,
                 fmt::format("this build has no type {:.80}.", present->name)};
  }
  Value value(*present);
  ORRERY_TRY(types.carrier.carry(stored, value.ref()));
  return detail::EncodedComponent{present->name, to_json(value.view())};
}

}  // namespace

std::string letter_with_command(ValueView command, const Migrations& migrations) {
  LetterWriter writer(migrations, 1);
  writer.add({}, {command});
  return writer.bytes();
}

std::string letter_with_party(const World& world, std::span<const Entity> party,
                              const Migrations& migrations) {
  LetterWriter writer(migrations, party.size());
  for (const Entity entity : party) {
    std::vector<ValueView> components = world.components_of(entity);
    std::erase_if(components, [](ValueView one) { return one.as<detail::LeavingFor>(); });
    writer.add(entity, components);
  }
  return writer.bytes();
}

Result<OpenedLetter> open_letter(const ShardLetter& letter, const Catalog& catalog) {
  Allowance allowance;
  Decoder in(letter.bytes, allowance);
  ORRERY_TRY_ASSIGN(const std::uint64_t version, in.number());
  if (version > catalog.game.migrations.version())
    return Error{ErrorCode::unsupported, "it is from a later version of the game."};
  ORRERY_TRY_ASSIGN(const auto schema, Schema::read(in));
  detail::TypeFinder types(catalog.game.migrations, catalog.in_use);
  detail::TravellingParty party{letter.from};
  ORRERY_TRY_ASSIGN(const std::size_t entities, in.count_of(type_of<Entity>()));
  for (std::size_t i = 0; i < entities; ++i) {
    detail::Traveller& traveller = party.travellers.emplace_back();
    ORRERY_TRY(in.value(ValueRef::of(traveller.former)));
    ORRERY_TRY_ASSIGN(std::uint64_t count, in.number());
    for (; count > 0; --count) {
      ORRERY_TRY_ASSIGN(const Value stored, schema->read_value(in));
      ORRERY_TRY_ASSIGN(detail::EncodedComponent one, as_this_build_has_it(stored.view(), types));
      if (!traveller.former) return EncodedCommand{one.type, std::move(one.json), no_player};
      traveller.components.push_back(std::move(one));
    }
  }
  ORRERY_TRY(in.finish());
  return party;
}

}  // namespace orrery::server
