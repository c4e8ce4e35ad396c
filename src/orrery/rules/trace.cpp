#include <orrery/rules/trace.hpp>

#include <algorithm>
#include <array>

namespace orrery {

const RuleTrace::Line* RuleTrace::find(std::string_view name) const {
  const auto found = std::ranges::find(lines, name, &Line::name);
  return found != lines.end() ? &*found : nullptr;
}

std::string RuleTrace::text() const {
  constexpr std::array verdicts{"fired", "held back", "no moment", "began", "goes on", "ended"};
  std::string all;
  for (const Line& line : lines) {
    all += fmt::format("  {:<9}  \"{}\" ({})", verdicts[static_cast<std::size_t>(line.verdict)],
                       line.name, line.owner);
    if (!line.detail.empty()) all += fmt::format(": {}", line.detail);
    if (!line.moment.empty()) all += fmt::format("\n{:13}on {}", "", line.moment);
    all += '\n';
  }
  return all;
}

}  // namespace orrery
