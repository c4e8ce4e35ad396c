#include "portability/scene.hpp"

namespace portability {

void Trail::require(const std::map<std::string, std::uint64_t>& least) {
  least_.insert(least.begin(), least.end());
}

void Trail::play(orrery::RunningGame& game, orrery::Tick ticks,
                 const std::function<orrery::Input(orrery::Tick)>& script,
                 const std::function<void(const orrery::World&)>& watch) {
  for (orrery::Tick done = 0; done < ticks; ++done) {
    game.step(script(game.tick())).value();
    mark(game.fingerprint());
    watch(game.world());
  }
}

std::uint64_t Trail::fingerprint() const {
  std::vector<std::uint64_t> all = marks_;
  for (const auto& [what, times] : counts_) all.push_back(times);
  return orrery::hash_bytes(std::as_bytes(std::span(all)));
}

std::vector<std::string> Trail::shortfalls() const {
  std::vector<std::string> found;
  if (marks_.empty()) found.emplace_back("it marks nothing");
  if (least_.empty()) found.emplace_back("it requires nothing to happen");
  for (const auto& [what, least] : least_) {
    const std::uint64_t times = counts_.contains(what) ? counts_.at(what) : 0;
    if (times < least) found.push_back(fmt::format("{}: {}, and it needs {}", what, times, least));
  }
  return found;
}

Scene::Scene(const std::string& name, Play play) {
  if (!all().emplace(name, play).second) orrery::stop("two scenes are called \"{}\".", name);
}

std::map<std::string, Scene::Play>& Scene::all() {
  static std::map<std::string, Play> scenes;
  return scenes;
}

}  // namespace portability
