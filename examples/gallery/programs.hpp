// The examples beside this program: starting them, and a picture of each.
#pragma once

#include <filesystem>
#include <vector>

#include <orrery/frame/atlas.hpp>

namespace gallery {

struct Example {
  std::string name;
  std::string summary;
};

const std::vector<Example>& examples();

class Programs {
 public:
  Programs();
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  /// The examples that it has started go on.
  ~Programs();

  orrery::Result<> start(const std::string& name);
  [[nodiscard]] bool is_running(const std::string& name) const;
  /// Has the examples draw their own pictures, one at a time, and adds each under its name.
  void look_after(orrery::Atlas& atlas);

 private:
  struct Running {
    std::string name;
    int process = 0;
  };

  [[nodiscard]] std::filesystem::path picture_of(const std::string& name) const;

  std::filesystem::path folder_;
  std::vector<Running> running_;
  std::size_t pictured_ = 0;
  int photographer_ = 0;
};

}  // namespace gallery
