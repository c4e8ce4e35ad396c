// Files match types and fields by name, so a private type that is renamed would be lost from a
// player's save. types.txt records each one that the engine reflects. With ORRERY_WRITE_TYPES set,
// new lines are added to it. Take a line out by hand, once no file can hold it or a migration
// covers it.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include <orrery/core/file.hpp>
#include <orrery/core/type.hpp>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

using Lines = std::set<std::string>;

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
  for (const Type* type : program_types()) {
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
