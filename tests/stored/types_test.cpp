// Files match types and fields by name, so a private type that is renamed would be lost from a
// player's save. types.txt records each one that the engine reflects. With ORRERY_WRITE_TYPES set,
// new lines are added to it. Take a line out by hand, once no file can hold it or a migration
// covers it.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include <orrery/core/file.hpp>
#include <orrery/ecs/detail/hook_records.hpp>
#include <orrery/ecs/detail/knobs.hpp>
#include <orrery/ecs/detail/watch.hpp>
#include <orrery/game/served.hpp>
#include <orrery/rules/messages.hpp>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

using Lines = std::set<std::string>;

/// Stands for a game's own type, in the wrappers that the engine itself may not use.
struct Sample {
  static constexpr std::string_view stored_name = "Sample";
  int value = 0;
};

std::string spelling_of(const Type& type) {
  std::string parts;
  const auto add = [&](const Type& part) {
    parts += (parts.empty() ? "" : ", ") + spelling_of(part);
  };
  for (const TypeRef part : {type.key, type.element}) {
    if (part && type.kind != TypeKind::string) add(part());
  }
  if (type.kind == TypeKind::variant) {
    for (const Field& alternative : type.fields) add(alternative.type());
  }
  if (type.kind == TypeKind::array) parts += fmt::format(", {}", type.length);
  return parts.empty() ? type.name : fmt::format("{}<{}>", type.name, parts);
}

Lines lines_of_the_engine() {
  Lines lines;
  std::vector<const Type*> types = program_types();
  types.insert(types.end(),
               {&type_of<detail::Held<Sample>>(), &type_of<detail::LastValues<Sample>>(),
                &type_of<detail::Triggers<Sample>>(), &type_of<detail::SeenRows<Sample>>(),
                &type_of<detail::Seen<Sample>>(), &type_of<detail::Effective<Sample>>(),
                &type_of<detail::Announced<Sample>>(), &type_of<detail::Posted<Sample>>(),
                &type_of<detail::Replied<Sample, Sample>>(), &type_of<Received<Sample>>(),
                &type_of<Inbox<Sample>>()});
  for (const Type* type : types) {
    if (type->kind == TypeKind::array) continue;
    lines.insert(type->name);
    for (const Field& field : type->fields)
      lines.insert(fmt::format("{}.{}: {}", type->name, field.name, spelling_of(field.type())));
    for (const Enumerator& one : type->enumerators)
      lines.insert(fmt::format("{}.{}", type->name, one.name));
  }
  return lines;
}

Lines recorded_lines() {
  Lines lines;
  std::istringstream text(read_file(source_path("tests/stored/types.txt")).value());
  for (std::string line; std::getline(text, line);) lines.insert(line);
  return lines;
}

std::string lines_only_in(const Lines& some, const Lines& others = {}) {
  std::string text;
  for (const std::string& line : some) {
    if (!others.contains(line)) text += line + '\n';
  }
  return text;
}

TEST(StoredTypes, all_that_were_recorded_are_still_there) {
  EXPECT_EQ(lines_only_in(recorded_lines(), lines_of_the_engine()), "");
}

TEST(StoredTypes, all_are_recorded) {
  Lines lines = lines_of_the_engine();
  if (std::getenv("ORRERY_WRITE_TYPES") != nullptr) {
    lines.merge(recorded_lines());
    write_file(source_path("tests/stored/types.txt"), lines_only_in(lines)).value();
  }
  EXPECT_EQ(lines_only_in(lines, recorded_lines()), "") << "Run it with ORRERY_WRITE_TYPES=1.";
}

}  // namespace
}  // namespace orrery::testing
