// Each reader of outside bytes that the engine has of its own, with a sample that it takes. Saves,
// replays and packets have fuzzers of their own, which mend checksums.
#pragma once

#include <functional>
#include <span>

#include <orrery/core/result.hpp>

#include "support/files.hpp"

namespace orrery::testing {

struct Reader {
  std::string name;
  /// A file, whose neighbours the reader may open; or, with `sample`, only the name that it needs.
  std::filesystem::path file;
  std::string sample;
  std::function<Result<>(const std::string& bytes, const std::filesystem::path& file)> read;
};

std::span<const Reader> all_readers();

/// A folder in which other bytes can take the sample's place.
class Feeder {
 public:
  explicit Feeder(const Reader& reader);

  /// Empty if its file is absent.
  [[nodiscard]] const std::string& sample() const { return sample_; }
  [[nodiscard]] Result<> feed(const std::string& bytes) const;

 private:
  const Reader& reader_;
  Scratch scratch_;
  std::string sample_;
};

}  // namespace orrery::testing
