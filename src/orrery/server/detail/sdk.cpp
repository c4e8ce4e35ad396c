#include <orrery/server/detail/sdk.hpp>

#include <fmt/format.h>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

struct SharedFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array shared_files = std::to_array<SharedFile>({
#include "typescript.text"
});

std::string typescript_name(const std::string& type) {
  if (type == "bool") return "boolean";
  if (type == "string") return type;
  if (type.ends_with("int64")) return "bigint";
  return type[0] >= 'a' ? "number" : type;
}

std::string typescript_type(const ProtoField& field) {
  const std::string name = typescript_name(field.type);
  return field.label == ProtoField::Label::repeated   ? name + "[]"
         : field.label == ProtoField::Label::nullable ? name + " | null"
                                                      : name;
}

std::string declaration_of(const std::string& name, const ProtoMessage& message, bool is_choice) {
  using Shape = ProtoMessage::Shape;
  std::vector<std::string> parts;
  parts.reserve(message.fields.size() + 1);
  for (const ProtoField& field : message.fields) {
    parts.push_back(
        message.shape == Shape::enumeration ? json_string(field.name)
        : message.shape == Shape::one_of
            ? fmt::format("{{ {}: {} }}", field.name, typescript_type(field))
        : message.shape == Shape::record
            ? fmt::format("\n  {}{}: {};", field.name, is_choice ? "?" : "", typescript_type(field))
            : typescript_type(field));
  }
  switch (message.shape) {
    case Shape::record:
      return fmt::format("export type {} = {{{}{}}};\n", name, fmt::join(parts, ""),
                         parts.empty() ? "" : "\n");
    case Shape::pair: return fmt::format("export type {} = [{}];\n", name, fmt::join(parts, ", "));
    case Shape::enumeration: parts.emplace_back("number"); break;  // one that has no name
    default: break;
  }
  return fmt::format("export type {} = {};\n", name, fmt::join(parts, " | "));
}

std::string typescript_file(const Catalog& catalog) {
  std::string text =
      "// Written by the game's --sdk, which replaces it.\n"
      "import * as orrery_client from \"./orrery_client.js\";\n"
      "import * as orrery_wire from \"./orrery_wire.js\";\n\n";
  for (const auto& [name, message] : catalog.protobuf.messages()) {
    const bool is_choice = name == "OrreryAnswer" || name == "OrreryAnnouncement" ||
                           name == "OrreryComponents" || name == "OrreryResources";
    text += declaration_of(name, message, is_choice);
  }
  std::string commands;
  for (const auto& [name, type] : catalog.commands) {
    const auto answer = catalog.answers.find(name);
    commands += fmt::format(
        "    {}: {{ fields: {}; answer: {} }};\n", json_string(name), Protobuf::name_of(*type),
        answer != catalog.answers.end() ? typescript_name(Protobuf::name_of(*answer->second))
                                        : "undefined");
  }
  return text + fmt::format(R"(
export type OrreryGame = {{
  commands: {{
{}  }};
  events: OrreryAnnouncement;
  components: OrreryComponents;
  resources: OrreryResources;
}};
export type OrreryClient = orrery_client.Client<OrreryGame>;

export const schema: orrery_wire.Schema = {};
/** Finds the server that has the shard. */
export function connect(settings: orrery_client.ClientSettings): globalThis.Promise<OrreryClient> {{
  return orrery_client.Client.connect<OrreryGame>(schema, settings);
}}
)",
                            commands, schema_json(catalog));
}

std::string json_of_names(const TypesByName& types) {
  std::vector<std::string> pairs;
  for (const auto& [name, type] : types)
    pairs.push_back(fmt::format("{}: \"{}\"", json_string(name), Protobuf::name_of(*type)));
  return fmt::format("{{{}}}", fmt::join(pairs, ", "));
}

}  // namespace

std::string proto_file(const Catalog& catalog) {
  return "// Written by the game's --sdk, which replaces it.\n" +
         catalog.protobuf.schema(slug_of(catalog.game.settings.title));
}

std::string schema_json(const Catalog& catalog) {
  std::vector<std::string> messages;
  for (const auto& [name, message] : catalog.protobuf.messages())
    messages.push_back(fmt::format("\n    \"{}\": {}", name, to_json(ValueView::of(message))));
  return fmt::format(
      "{{\n  \"game\": {},\n  \"commands\": {},\n  \"answers\": {},\n  \"events\": {},\n"
      "  \"components\": {},\n  \"resources\": {},\n  \"messages\": {{{}\n  }}\n}}\n",
      json_string(catalog.game.settings.title), json_of_names(catalog.commands),
      json_of_names(catalog.answers), json_of_names(catalog.events),
      json_of_names(catalog.components), json_of_names(catalog.resources),
      fmt::join(messages, ","));
}

Result<> write_sdk(const Catalog& catalog, const std::filesystem::path& folder) {
  std::error_code ignored;  // writing says what is wrong
  std::filesystem::create_directories(folder, ignored);
  const std::string name = slug_of(catalog.game.settings.title);
  ORRERY_TRY(write_file(folder / (name + ".proto"), proto_file(catalog)));
  ORRERY_TRY(write_file(folder / (name + ".ts"), typescript_file(catalog)));
  for (const SharedFile& file : shared_files) ORRERY_TRY(write_file(folder / file.name, file.text));
  return {};
}

}  // namespace orrery::server
