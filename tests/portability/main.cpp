// Plays every scene on one and several threads, with and without vector instructions, and compares
// the fingerprints with the pinned ones. See docs/portability.md.
#include <hwy/targets.h>

#include <sstream>

#include <orrery/core/file.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/simd.hpp>

#include "portability/scene.hpp"

namespace portability {
namespace {

using orrery::Simd;
/// Fingerprints in hexadecimal, by scene.
using Pins = std::map<std::string, std::string>;

class Faults {
 public:
  void add(std::string_view scene, std::string_view fault) {
    fmt::print("FAILED {}: {}\n", scene, fault);
    any_ = true;
  }
  [[nodiscard]] bool any() const { return any_; }

 private:
  bool any_ = false;
};

Trail play_with(Scene::Play play, int threads, Simd simd) {
  Trail trail;
  orrery::set_simd(simd);
  orrery::Workers(threads).run([&] { play(trail); });
  return trail;
}

std::string fingerprint_of(const std::string& scene, Scene::Play play, Faults& faults) {
  const Trail plain = play_with(play, 1, Simd::none);
  for (const std::string& shortfall : plain.shortfalls()) faults.add(scene, shortfall);
  for (const auto& [threads, simd] :
       {std::pair{1, Simd::native}, {3, Simd::none}, {4, Simd::native}}) {
    const Trail other = play_with(play, threads, simd);
    if (other.fingerprint() == plain.fingerprint()) continue;
    const auto at = std::ranges::mismatch(plain.marks(), other.marks()).in1 - plain.marks().begin();
    faults.add(scene, fmt::format("with {} threads and SIMD {} it departs at mark {}", threads,
                                  simd == Simd::none ? "none" : "native", at));
  }
  return fmt::format("{:016x}", plain.fingerprint());
}

Pins play_all(Faults& faults) {
  for (const std::string plugin : {ORRERY_LIGHT_PLUGINS}) {
    if (Scene::all().contains(plugin)) continue;
    faults.add(plugin, fmt::format("no scene. Write tests/portability/scenes/{}.cpp", plugin));
  }
  Pins found;
  for (const auto& [scene, play] : Scene::all()) {
    found[scene] = fingerprint_of(scene, play, faults);
    fmt::print("{:<16} {}\n", scene, found[scene]);
    std::fflush(stdout);
  }
  return found;
}

std::string text_of(const Pins& pins) {
  std::string text = "# Each scene's fingerprint on every platform. Written by `./run pin`.\n";
  for (const auto& [scene, pin] : pins) text += fmt::format("{:<16} {}\n", scene, pin);
  return text;
}

Pins pins_in(const std::string& text) {
  Pins pins;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    if (std::string scene; words >> scene && !scene.starts_with('#')) words >> pins[scene];
  }
  return pins;
}

const char* vector_instructions() {
#if defined(HWY_COMPILE_ONLY_STATIC)
  return hwy::TargetName(HWY_STATIC_TARGET);
#else
  return "chosen at run time";
#endif
}

int check(const std::string& file) {
  const Pins pinned = pins_in(orrery::read_file(file).value());
  Faults faults;
  const Pins found = play_all(faults);
  for (const auto& [scene, fingerprint] : found) {
    const std::string pin = pinned.contains(scene) ? pinned.at(scene) : "nothing";
    if (pin == fingerprint) continue;
    faults.add(scene, fmt::format("{} is pinned. If the change is meant: ./run pin", pin));
  }
  for (const auto& [scene, pin] : pinned) {
    if (!found.contains(scene)) faults.add(scene, "pinned, but there is no such scene");
  }
  fmt::print("vectors: {}\nall scenes: {:016x}\n", vector_instructions(),
             orrery::hash_text(text_of(found)));
  return faults.any() ? 1 : 0;
}

int pin(const std::string& file) {
  Faults faults;
  const Pins found = play_all(faults);
  if (faults.any()) return 1;
  orrery::write_file(file, text_of(found)).value();
  return 0;
}

int show_trail(const std::string& scene) {
  if (!Scene::all().contains(scene)) {
    fmt::print(stderr, "There is no scene \"{}\".\n", scene);
    return 2;
  }
  const Trail trail = play_with(Scene::all().at(scene), 1, Simd::native);
  for (std::size_t i = 0; i < trail.marks().size(); ++i) {
    fmt::print("mark {} {:016x}\n", i, trail.marks()[i]);
  }
  for (const auto& [what, times] : trail.counts()) fmt::print("{}: {}\n", what, times);
  return 0;
}

}  // namespace
}  // namespace portability

int main(int count, char** arguments) {
  const std::string_view verb = count == 3 ? arguments[1] : "";
  if (verb == "check") return portability::check(arguments[2]);
  if (verb == "pin") return portability::pin(arguments[2]);
  if (verb == "trail") return portability::show_trail(arguments[2]);
  fmt::print(stderr, "Usage: test-portability check FILE | pin FILE | trail SCENE\n");
  return 2;
}
