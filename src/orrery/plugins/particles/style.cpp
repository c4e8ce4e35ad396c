#include <orrery/plugins/particles/style.hpp>

namespace orrery {
namespace {

constexpr float longest_life = 3600;

const char* flaw_of(const ParticleStyle& style) {
  const auto finite = [](auto... numbers) { return ((magnitude(numbers) < 1e9F) && ...); };
  for (const Between& range : {style.life, style.speed, style.climb, style.spin, style.scale}) {
    if (!finite(range.low, range.high) || range.low > range.high) {
      return "has a range that is not two numbers with the lower first.";
    }
  }
  if (!finite(length(style.area), length(style.gravity), style.angle, style.spread, style.inherit,
              style.drag)) {
    return "has a number that is not finite.";
  }
  if (style.life.low <= 0 || style.life.high > longest_life) {
    return "needs a life above 0, and of at most 3,600 seconds.";
  }
  if (style.drag < 0) return "has a drag below 0.";
  if (style.count < 0 || style.count > ParticleStyle::most_alive) {
    return "needs a count from 0 to 1,000,000.";
  }
  if (!(style.rate >= 0 && style.rate * greater(1, style.life.high) <= ParticleStyle::most_alive)) {
    return "needs a rate of 0 or more, that gives at most 1,000,000 in a second and in a life.";
  }
  if (style.sizes.empty() || style.colors.empty()) return "needs a size and a colour.";
  return nullptr;
}

}  // namespace

ParticleStyles::ParticleStyles(const Definition& definition, Mistakes& mistakes) {
  definition(*this);
  for (const auto& [name, style] : styles_) {
    const char* flaw = find(name.name) != &style ? "is defined twice." : flaw_of(style);
    if (flaw == nullptr) continue;
    mistakes.add(name.error(fmt::format(R"(the particle style "{}" {})", name.text, flaw)));
  }
}

void ParticleStyles::add(const SourceName& name, ParticleStyle style) {
  styles_.emplace_back(name, std::move(style));
}

const ParticleStyle* ParticleStyles::find(Name name) const {
  for (const auto& [word, style] : styles_) {
    if (word.name == name) return &style;
  }
  return nullptr;
}

Result<> ParticleStyles::check(Name name) const {
  if (find(name) != nullptr) return {};
  std::vector<std::string> known;
  known.reserve(styles_.size());
  for (const auto& [word, style] : styles_) known.push_back(word.text);
  return Error{ErrorCode::fault, unknown_name("particle style", likely_text(name, known), known)};
}

}  // namespace orrery
