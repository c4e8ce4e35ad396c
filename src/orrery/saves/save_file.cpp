#include <orrery/saves/save_file.hpp>

#include <orrery/codec/node.hpp>
#include <orrery/core/file.hpp>
#include <orrery/saves/detail/container.hpp>
#include <orrery/saves/detail/disk.hpp>
#include <orrery/saves/detail/world_codec.hpp>

namespace orrery {
namespace {

namespace save_tag {
constexpr char info = 'I';
constexpr char stage = 'G';
constexpr char options = 'O';
constexpr char view = 'V';
constexpr char schema = 'S';
constexpr char world = 'W';
}  // namespace save_tag

template <class T>
Result<> read_described_record(detail::RecordReader& records, char tag, T& value,
                               Allowance& allowance) {
  ORRERY_TRY_ASSIGN(const std::string content, records.next(tag));
  return decode_described(content, ValueRef::of(value), allowance);
}

Result<SaveInfo> info_in(const std::filesystem::path& path) {
  constexpr std::size_t enough = 64 << 10;
  ORRERY_TRY_ASSIGN(const std::string start, detail::read_start_of_file(path, enough));
  ORRERY_TRY_ASSIGN(const auto header, detail::FileHeader::read(start, FileKind::save));
  std::error_code ignored;
  if (std::filesystem::file_size(path, ignored) != header.length)
    return damaged("its length is wrong");
  Allowance allowance(16 * enough);
  detail::RecordReader records(start, allowance);
  SaveInfo info;
  ORRERY_TRY(read_described_record(records, save_tag::info, info, allowance));
  return info;
}

}  // namespace

Result<std::string> SaveFile::encode(const World& world, const SaveParts& parts) {
  SchemaWriter schema(parts.info.migrations);
  Encoder values;
  detail::write_world(world, schema, values);
  ORRERY_TRY(values.outcome());
  Encoder types;
  schema.write(types, values.names());

  std::string file(detail::FileHeader::size, '\0');
  const auto add = [&](char tag, std::string_view content) {
    file += detail::encode_record(tag, content, file.size());
  };
  const auto described = [&](std::optional<ValueView> value) {
    return value ? describe_and_encode(*value, parts.info.migrations) : "";
  };
  add(save_tag::info, described(ValueView::of(parts.info)));
  add(save_tag::stage, described(ValueView::of(parts.stage)));
  add(save_tag::options, described(parts.options));
  add(save_tag::view, described(parts.view));
  add(save_tag::schema, types.bytes());
  add(save_tag::world, values.bytes());
  file.replace(0, detail::FileHeader::size,
               detail::FileHeader{FileKind::save, file.size()}.bytes());
  return file;
}

Result<SaveFile> SaveFile::decode(std::string_view bytes, std::size_t memory) {
  ORRERY_TRY_ASSIGN(const auto header, detail::FileHeader::read(bytes, FileKind::save));
  ORRERY_TRY(detail::whole_part(bytes, header));
  SaveFile save;
  Allowance& allowance = save.allowance_ = Allowance(memory);
  detail::RecordReader records(bytes, allowance);
  ORRERY_TRY(read_described_record(records, save_tag::info, save.parts_.info, allowance));
  ORRERY_TRY(read_described_record(records, save_tag::stage, save.parts_.stage, allowance));
  const auto read_beside = [&](char tag, std::optional<ValueView>& view) -> Result<> {
    ORRERY_TRY_ASSIGN(const std::string content, records.next(tag));
    if (content.empty()) return {};
    ORRERY_TRY_ASSIGN(DescribedValue value, DescribedValue::read(content, allowance));
    view =
        save.beside_.emplace_back(std::make_shared<DescribedValue>(std::move(value)))->value.view();
    return {};
  };
  ORRERY_TRY(read_beside(save_tag::options, save.parts_.options));
  ORRERY_TRY(read_beside(save_tag::view, save.parts_.view));

  ORRERY_TRY_ASSIGN(const std::string types, records.next(save_tag::schema));
  Decoder in(types, allowance);
  ORRERY_TRY_ASSIGN(save.schema_, Schema::read(in));
  ORRERY_TRY(in.finish());
  ORRERY_TRY_ASSIGN(save.world_, records.next(save_tag::world));
  if (!records.at_end()) return damaged("it has a record too many");
  return save;
}

Result<SaveFile> SaveFile::read(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path, most_file_bytes));
  return in_file(path.string(), decode(bytes));
}

Result<SaveInfo> SaveFile::read_info(const std::filesystem::path& path) {
  return in_file(path.string(), info_in(path));
}

Result<World> SaveFile::world(detail::TypeFinder& types) const {
  Allowance allowance = allowance_;
  Decoder in(world_, allowance);
  return detail::read_world(in, schema_, types);
}

Result<GameState> SaveFile::state_as_stored() const {
  detail::TypeFinder none;
  ORRERY_TRY_ASSIGN(const World stored, world(none));
  return GameState{info().tick, info().stage, stored.snapshot()};
}

}  // namespace orrery
