#include <orrery/contracts/substance.hpp>

#include <fmt/format.h>

#include <vector>

#include <orrery/core/name.hpp>

namespace orrery {

Result<> Substance::check() const {
  struct Limit {
    const char* field;
    float value;
    float least;
    float most;
  };
  for (const auto& [field, value, least, most] :
       {Limit{"density", density, 0.1F, 1e6F}, Limit{"friction", friction, 0, 100},
        Limit{"toughness", toughness, 0.01F, 1e12F}, Limit{"ignition", ignition, 0, 1e4F},
        Limit{"fuel", fuel, 0, 1000}, Limit{"soot", soot, 0, 1}, Limit{"bounce", bounce, 0, 1}}) {
    if (!(value >= least && value <= most))
      return Error{ErrorCode::malformed,
                   fmt::format("give a `{}` from {} to {}, not {}.", field, least, most, value)};
  }
  return {};
}

std::map<std::string, Substance> Substances::standard() {
  using namespace substances;
  return {{"wood", wood},       {"foliage", foliage}, {"grass", grass},   {"moss", moss},
          {"plastic", plastic}, {"vinyl", vinyl},     {"rubber", rubber}, {"glass", glass},
          {"stone", stone},     {"steel", steel}};
}

Result<Substance> Substances::find(const std::string& name) const {
  if (const auto found = named.find(name); found != named.end()) {
    ORRERY_TRY(found->second.check());
    return found->second;
  }
  std::vector<std::string> known;
  known.reserve(named.size());
  for (const auto& entry : named) known.push_back(entry.first);
  return Error{ErrorCode::malformed, unknown_name("substance", name, known)};
}

}  // namespace orrery
