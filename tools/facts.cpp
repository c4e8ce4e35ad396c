#include "facts.hpp"

#include <fmt/core.h>

namespace orrery::tool {
namespace {

/// A JSON string. Having no control characters, it is safe in a terminal too.
std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

}  // namespace

void Facts::number(std::string_view name, std::int64_t value) {
  facts_.push_back({std::string(name), std::to_string(value), std::to_string(value)});
}

void Facts::real(std::string_view name, float value, int digits) {
  facts_.push_back(
      {std::string(name), fmt::format("{}", value), fmt::format("{:.{}g}", value, digits)});
}

void Facts::point(std::string_view name, Vec3 value) {
  const auto [x, y, z] = value;
  facts_.push_back({std::string(name), fmt::format("[{}, {}, {}]", x, y, z),
                    fmt::format("{:.6g}, {:.6g}, {:.6g}", x, y, z)});
}

void Facts::flag(std::string_view name, bool value) {
  facts_.push_back({std::string(name), value ? "true" : "false", value ? "yes" : "no"});
}

void Facts::text(std::string_view name, std::string_view value) {
  facts_.push_back({std::string(name), in_quotes(value), in_quotes(value)});
}

void Facts::list(std::string_view name, const std::vector<Facts>& items) {
  std::string json;
  std::string plain = std::to_string(items.size());
  for (const Facts& item : items) {
    json += fmt::format("{}\n    {{{}}}", json.empty() ? "" : ",", item.joined_json(", "));
    const char* separator = "\n  ";
    for (const Fact& fact : item.facts_) {
      plain += fmt::format("{}{} {}", separator, fact.name, fact.plain);
      separator = ", ";
    }
  }
  facts_.push_back({std::string(name), json.empty() ? "[]" : "[" + json + "\n  ]", plain});
}

std::string Facts::as_lines() const {
  std::string lines;
  for (const Fact& fact : facts_) lines += fmt::format("{:<24}{}\n", fact.name, fact.plain);
  return lines;
}

std::string Facts::as_json() const { return "{\n  " + joined_json(",\n  ") + "\n}\n"; }

std::string Facts::joined_json(std::string_view separator) const {
  std::string json;
  for (const Fact& fact : facts_) {
    json += fmt::format("{}\"{}\": {}", json.empty() ? "" : separator, fact.name, fact.json);
  }
  return json;
}

}  // namespace orrery::tool
